"""The causes of a run, at the lengths that the reports have room for."""

from conformance.runner.reports.failure import failure_sections, render
from conformance.runner.reports.text import one_line
from conformance.runner.results import Cause, Verdict

_BRIEF_LABELS = ("Rule", "See", "Point", "Spec", "Ruling", "Erratum", "Problem", "Rerun")
# Characters of a line about an example. A command is never cut.
_WIDTH = 240


def heading(number: int, verdict: Verdict) -> str:
    return f"Cause {number} of {len(verdict.causes)}: {verdict.causes[number - 1].summary}"


def example_of(cause: Cause, verdict: Verdict, *, is_brief: bool = False, is_portable: bool = False) -> list[str]:
    example = cause.example
    name = f"{example.vector.id} ({example.vector.level})"
    account = failure_sections(example, verdict, is_portable=is_portable)
    sections = [("Smallest", [f"{name}: {dict(account)['Case'][0]}" if is_brief else name])]
    for label, lines in account:
        if not is_brief:
            sections.append((label, lines))
        elif label in _BRIEF_LABELS and lines:
            sections.append((label, [" ".join(lines)]))
    return render([(label, lines if label == "Rerun" else _clipped(lines)) for label, lines in sections])


def _clipped(lines: list[str]) -> list[str]:
    return [one_line(line, _WIDTH) for line in lines]


def within(room: int, verdict: Verdict, missing: list[str]) -> list[str]:
    """At most so many lines. The operations in `missing` need no example, as the port has yet to implement them."""
    causes = verdict.causes
    # Up to a third of the room goes to causes. The rest is for their examples, brief ones first.
    blocks = [[heading(number, verdict)] for number in range(1, min(len(causes), room // 3) + 1)]
    rest = causes[len(blocks) :]
    count = sum(len(cause.results) for cause in rest)
    ending = [f"{len(rest)} more causes, with {count} failures, are not shown. See --verbose."] if rest else []
    spare = room - len(blocks) - len(ending) - 1
    for is_brief in (True, False):
        for block, cause in zip(blocks, causes, strict=False):
            if cause.example.vector.operation in missing:
                continue
            example = [*example_of(cause, verdict, is_brief=is_brief), ""]
            growth = len(example) - len(block[1:])
            if growth > spare:
                break
            block[1:], spare = example, spare - growth
    lines = [*(line for block in blocks for line in block), *ending]
    return [*lines, ""] if lines and lines[-1] else lines
