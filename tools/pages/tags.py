"""Maps of the tag spaces, and which tags go together."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, get_args

import hurray_ref as hr
from tools.generator.model import Grammar, Member
from tools.pages.markdown import Files, names, page, table
from tools.pages.places import structures
from tools.pages.structures import structure_link
from tools.pages.svg import Figure

_TONES = {"assigned": 2, "unassigned": None, "reserved": 0, "private": 3, "invalid": 1}
_CELL = 26


def _map(name: str, classes: list[str]) -> Figure:
    figure = Figure(f"The 256 values of {name}")
    for tag, kind in enumerate(classes):
        figure.box(tag % 16 * _CELL, tag // 16 * _CELL * 0.8, (_CELL, _CELL * 0.8), _TONES[kind], f"{tag:02x}", font=10)
    for row, kind in enumerate(kind for kind in _TONES if kind in classes):
        figure.box(16.6 * _CELL, row * _CELL, (16, 16), _TONES[kind])
        figure.text(16.6 * _CELL + 22, row * _CELL + 8, kind, "start")
    return figure


def _ranges(classes: list[str]) -> str:
    runs = ((kind, [tag for tag, _ in run]) for kind, run in groupby(enumerate(classes), key=lambda item: item[1]))
    spans: dict[str, list[str]] = {}
    for kind, tags in runs:
        spans.setdefault(kind, []).append(" to ".join(f"`{tag:#04x}`" for tag in sorted({tags[0], tags[-1]})))
    return " ".join(f"{kind.capitalize()}: {', '.join(spans[kind])}." for kind in _TONES if kind in spans)


def _classes(members: list[Member], space: dict[str, Any]) -> list[str]:
    classes = [next((kind for kind, ranges in space.items() if ranges == "rest"), "unassigned")] * 256
    for kind, ranges in {**space, "assigned": [[str(member.value)] for member in members]}.items():
        for bounds in () if ranges == "rest" else ranges:
            # The rules share the bounds as expressions, so these are strings.
            first, last = int(bounds[0], 0), int(bounds[-1], 0)
            classes[first : last + 1] = [kind] * (last + 1 - first)
    return classes


def _meanings(tag: int, grammar: Grammar, classes: dict[str, list[str]]) -> str:
    members = {name: member.name for name in classes for member in grammar.enums[name] if member.value == tag}
    lines = [f"- [{name}](tags.md#{name}): `{member}`" for name, member in members.items()]
    for kind in _TONES:
        if kind != "assigned" and (spaces := [name for name, own in classes.items() if own[tag] == kind]):
            lines.append(f"- {kind.capitalize()} in {names(spaces)}")
    return "\n".join(lines)


def _by_value(grammar: Grammar, spaces: dict[str, Any]) -> str:
    """With a heading for each value, which a search then ranks first."""
    classes = {name: _classes(members, spaces.get(name, {})) for name, members in grammar.enums.items()}
    return page(
        "Look up a tag",
        "What each byte value means in each [tag space](tags.md).",
        *(block for tag in range(256) for block in (f"## {tag:#04x}", _meanings(tag, grammar, classes))),
    )


def _users(name: str) -> str:
    # Each scheme's table repeats the header of a quantization descriptor.
    users = {
        f"`{field.name}` in {structure_link(record.name)}": None
        for record in structures().values()
        for field in (record.type.fields if record.is_variant else record.wire_fields)
        if field.enum == name
    }
    return f"Used by {', '.join(users)}."


def _enum(grammar: Grammar, name: str, space: dict[str, Any] | None, files: Files) -> Iterator[str]:
    members = grammar.enums[name]
    yield f"## {name}"
    yield _users(name)
    if space:
        classes = _classes(members, space)
        yield _map(name, classes).add_to(files, f"tags-{name}")
        yield _ranges(classes)
    attributes = list(members[0].attributes)
    rows = ([f"`{m.value:#04x}`", m.value, f"`{m.name}`", *m.attributes.values()] for m in members)
    yield table(["Tag", "Decimal", "Name", *map(str.capitalize, attributes)], rows)


def _accepted(make: Callable[..., object], *arguments: object, **options: object) -> str:
    try:
        make(*arguments, **options)
    except hr.HurrayError:
        return ""
    return "yes"


def pages(grammar: Grammar, spaces: dict[str, Any]) -> Files:
    files, schemes = Files(), get_args(hr.Scheme)
    storage = [
        [f"`{tag.name.lower()}`", *("yes" if scheme.is_valid_storage_type(tag) else "" for scheme in schemes)]
        for tag in hr.ElementType
        if any(scheme.is_valid_storage_type(tag) for scheme in schemes)
    ]
    devices = {f"`{tag.name.lower()}`": int(tag) for tag in hr.Device} | {"private": hr.BufferHandle.first_private_tag}
    classes = {f"`{tag.name.lower()}`": int(tag) for tag in hr.MemoryClass} | {
        "private": hr.BufferHandle.first_private_tag
    }
    pairs = (
        [name, *(_accepted(hr.BufferHandle, 0, device=device, memory_class=tag) for tag in classes.values())]
        for name, device in devices.items()
    )
    files["tags.md"] = page(
        "Tags",
        "A tag is one byte that names a choice. Each heading below is a *tag space*, and the same byte means something "
        "else in each. A *reserved* tag is kept for later versions, a *private* one means what two implementations "
        "have agreed on, and an *invalid* one will never be assigned. An *unassigned* one has no meaning yet. "
        "You can also [look a tag up by its value](tag-values.md).",
        "A reader refuses every tag that is not assigned, except that a private element type comes with its size, and "
        "a private device may be passed along. Tier 1 is mandatory, and Tier 2 is optional.",
        *(block for name in grammar.enums for block in _enum(grammar, name, spaces.get(name), files)),
        "## Schemes and storage types",
        "The element types that may hold the codes of each scheme.",
        table(["Storage", *(f"`{scheme.scheme_tag.name.lower()}`" for scheme in schemes)], storage),
        "## Devices and memory classes",
        "The memory classes that a buffer on each device may have.",
        table(["Device", *classes], pairs),
    )
    files["tag-values.md"] = _by_value(grammar, spaces)
    return files
