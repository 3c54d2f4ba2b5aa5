"""Draws the larger parts of a file or a stream one below the other, with arrows from those that point to others."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tools.pages.field_words import byte_count
from tools.pages.places import Part
from tools.pages.svg import Figure

_GUTTER, _WIDTH, _ROW, _LANE = 48, 216, 30, 14
_TONES = {"header": 0, "trailer": 0, "descriptor": 2, "head": 5, "buffer": 1, "metadata": 3, "index": 4}


class Block(NamedTuple):
    label: str
    tone: int | None
    # What the left margin says of it.
    margin: str = ""


def draw(title: str, blocks: list[Block], arrows: Iterable[tuple[int, int]]) -> Figure:
    """An arrow joins two blocks, by their positions. Those from one block share a lane."""
    figure, right = Figure(title), _GUTTER + _WIDTH
    for row, block in enumerate(blocks):
        figure.box(_GUTTER, row * _ROW, (_WIDTH, _ROW), block.tone, block.label)
        figure.text(_GUTTER - 6, (row + 0.5) * _ROW, block.margin, "end")
    for lane, (source, own) in enumerate(groupby(sorted(arrows), lambda arrow: arrow[0]), 1):
        x, start = right + 6 + lane * _LANE, (source + 0.75) * _ROW
        figure.dot(right, start)
        figure.text(x + 2, start, "")
        for _, target in own:
            stop = (target + 0.35) * _ROW
            figure.line((right, start), (x, start), (x, stop), (right, stop))
            figure.line((right + 7, stop - 4), (right, stop), (right + 7, stop + 4))
    return figure


def _name(part: Part) -> str:
    """Such as "index", "#0 descriptor" or "#0 buffer 1"."""
    if not part.path.startswith("#"):
        return part.path.partition(".")[0] or "padding"
    return f"{part.path.split()[0]} descriptor" if part.place else part.path


def _member_arrows(runs: list[list[Part]]) -> Iterable[tuple[int, int]]:
    # For each member that is still to come, its head. The last is the next.
    awaited = list[int]()
    for position, run in enumerate(runs):
        if _name(run[0]).endswith("descriptor"):
            if awaited:
                yield awaited.pop(), position
            awaited += [position] * sum(part.value for part in run if part.path.endswith("member_count"))


def _offset_arrows(runs: list[list[Part]]) -> Iterable[tuple[int, int]]:
    starts = {run[0].start: position for position, run in enumerate(runs) if run[0].path}
    for position, run in enumerate(runs):
        if _name(run[0]) in ("trailer", "index"):
            yield from ((position, starts[part.value]) for part in run if part.path.endswith("_offset"))


def outline(title: str, parts: list[Part]) -> Figure:
    """The arrows go from each head to its members. Without heads, they show the offsets of the trailer and index."""
    runs = [list(run) for _, run in groupby(parts, _name)]
    members, blocks = list(_member_arrows(runs)), []
    names = {f"#{row}": f'"{name}"' for row, name in enumerate(p.value for p in parts if p.path.endswith("].name"))}
    for position, run in enumerate(runs):
        words = _name(run[0]).split()
        if any(head == position for head, _ in members):
            words[-1] = "head"
        tone = next((_TONES[word] for word in words if word in _TONES), None)
        label = " ".join(names.get(word, word) for word in words)
        blocks.append(Block(f"{label}, {byte_count(run[-1].stop - run[0].start)}", tone, str(run[0].start)))
    return draw(title, blocks, members or _offset_arrows(runs))
