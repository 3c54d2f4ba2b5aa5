"""What it takes for a cause to name the mutated thing. The names come from the faulty port alone, never from a run.

A summary names the thing if it has one of these, as a whole word:

| The port has | Its names |
|---|---|
| A changed or dropped rule | The rule, the field that it blames, or its structure |
| A misread field | The field, or its structure |
| A slip in the reference's code | The rules that its function reports, and the terms in its name and expression |
| A mistake from `mistakes/` | The terms in its id and its description |
| A fault at size | All of these: its operation, and the type, layout or scheme that it touches |

A term is an element type, a layout, a scheme, or a structure of the grammar, or else a container. `tensor` is none,
as nearly every summary has that word. A port without any name counts as a miss.
"""

import ast
import re
from functools import cache

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance._generated.rules import RULES
from tools.mutation.mutant import Mutant
from tools.mutation.sites import functions
from tools.mutation.wrappers.wrapper import Wrapper

# A summary has to hold one name of each set.
Names = list[set[str]]


def _has(text: str, name: str) -> bool:
    """`block-paged`, `block_paged` and `Block paged` are the same."""
    return f" {_spaced(name)} " in f" {_spaced(text)} "


def _spaced(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text).lower().strip()


@cache
def _terms() -> set[str]:
    tags = {tag.name.lower() for enum in (ElementType, LayoutTag, SchemeTag) for tag in enum}
    structures = {rule.partition(".")[0] for rule in RULES}
    return (tags | structures | {layout.kind for layout in LayoutTag} | {"file", "stream", "composite"}) - {"tensor"}


def _terms_in(text: str) -> set[str]:
    """A kind of layout, such as `sparse`, also stands for each layout of that kind."""
    found = {term for term in _terms() if _has(text, term)}
    return found | {layout.name.lower() for layout in LayoutTag if layout.kind in found}


@cache
def _rules_by_function() -> dict[str, set[str]]:
    return {
        function.label: {str(node.value) for node in ast.walk(function.tree) if isinstance(node, ast.Constant)}
        & RULES.keys()
        for function in functions()
    }


def of_mutant(mutant: Mutant) -> Names:
    subject = mutant.id.split("/")[1]
    if mutant.kind.startswith("code-"):
        return [_rules_by_function()[subject] | _terms_in(f"{subject} {mutant.doc}")]
    if not mutant.target:
        return [_terms_in(f"{mutant.id} {mutant.doc}")]
    structure, _, member = subject.partition(".")
    field = RULES[subject].field if subject in RULES else member
    return [{subject, structure, field or subject, mutant.target} - {"tensor"}]


def of_wrapper(wrapper: Wrapper) -> Names:
    return [{name} for name in (wrapper.operation, *wrapper.aim.split("-")) if name]


def is_named(names: Names, summary: str) -> bool:
    return all(any(_has(summary, name) for name in own) for own in names)
