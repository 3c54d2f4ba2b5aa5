"""Fills the templates of the pages that are mostly prose. They take each size, magic and tag from the grammar."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tools.pages import errata
from tools.pages.field_words import fixed_size, tagged
from tools.pages.markdown import rule_link
from tools.pages.places import grammar, structures, tag_names
from tools.pages.structures import structure_link


def _constant(structure: str, name: str) -> Any:
    return structures()[structure].constants[name].value


def _magic(structure: str) -> str:
    return f"`{_constant(structure, 'magic').decode()}`"


def _size(structure: str) -> int:
    size = fixed_size(structures()[structure])
    assert size, structure
    return size


def _flag(structure: str, name: str) -> str:
    return f"`{name}` (`{_constant(structure, name):#04x}`)"


def _element_type(structure: str, name: str) -> str:
    return tag_names("element_type")[_constant(structure, name)]


def _rules(*ids: str) -> str:
    assert {rule.id for rule in grammar().rules} >= {*ids}, ids
    return ", ".join(map(rule_link, ids))


def _erratum(key: int | str) -> str:
    """By its number, or by the name of a contested point of it."""
    return errata.link(next(entry for entry in errata.entries() if key in (entry["number"], *entry.get("points", ()))))


def render(name: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("tools.pages"), undefined=StrictUndefined, keep_trailing_newline=True
    )
    environment.globals |= {
        "constant": _constant,
        "element_type": _element_type,
        "erratum": _erratum,
        "flag": _flag,
        "magic": _magic,
        "rules": _rules,
        "size": _size,
        "structure": structure_link,
        "tag": tagged,
    }
    return environment.get_template(f"{name}.md.jinja").render(values)
