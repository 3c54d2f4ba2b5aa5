"""A disagreement, what causes it, and the vectors that replay it."""

import re
from base64 import b64decode
from dataclasses import dataclass, replace
from functools import cached_property

from conformance.fuzzing.changes import Change, Damage, NewField
from conformance.fuzzing.inputs import DOC, Input
from conformance.fuzzing.plans import Plan
from conformance.fuzzing.shrinking import SIZES
from conformance.recipes.digests import digest
from conformance.runner.results import BREAKDOWNS, Result
from conformance.suite import LEVELS, Vector
from conformance.traits import counts_of, describe_tensor, tensors_of

# A port has code of its own for each value of these, the plainest too.
_KERNEL = ("scheme", "layout", "type")
COUNTED = ("elements", "tensors", "members", "metadata entries", "array elements")


def as_word(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")


@dataclass(frozen=True)
class Finding:
    given: Input
    change: Change | None
    # Its vector has no name yet.
    raw: Result

    @property
    def group(self) -> tuple[str, str]:
        """A rule, or an operation for valid input, and how the port went wrong."""
        return self.raw.vector.rule or self.raw.vector.operation, self.raw.outcome

    @property
    def cause(self) -> str:
        """The rule, the changed field, or else the choices that shrinking could not drop."""
        if rule := self.raw.vector.rule:
            return as_word(rule)
        if isinstance(self.change, NewField):
            return as_word("changed " + re.sub(r"\[\d+]|#\d+", "", self.change.path))
        if self.change:
            return "changed-buffer" if isinstance(self.change, Damage) else "cut"
        plan = self.given.plan
        words = [_choice_in_words(name, value) for name, value in plan.picked.items()]
        return as_word(" ".join([*words, *(name for name in plan.raised if name in SIZES)])) or "any"

    @property
    def level(self) -> str:
        return self.raw.vector.level

    @property
    def identity(self) -> tuple[int, tuple[str, str], str]:
        """The gravest sort first."""
        return 0 if self.raw.outcome in BREAKDOWNS else LEVELS.index(self.level), self.group, self.cause

    def explains(self, other: Finding) -> bool:
        """Whether the other has all that this one needs to fail."""
        if self.group != other.group or (self.change is None) != (other.change is None):
            return False
        if self.level != "must" and other.level == "must":
            return False
        return self.cause == other.cause if self.change else _includes(other.given.plan, self.given.plan)

    @cached_property
    def twin(self) -> Vector | None:
        """Each finding has its own, even where two are the same input: on disk, each names its own file."""
        return replace(self.given.valid, id=self._id("twin")) if self.raw.vector.rule else None

    def _id(self, cause: str) -> str:
        vector = self.raw.vector
        return f"fuzz/{as_word(vector.operation)}/{cause}/{b64decode(digest(vector.request)).hex()[:12]}"

    @cached_property
    def result(self) -> Result:
        vector = self.raw.vector
        doc = vector.doc.replace(DOC, f"{DOC} It has {self.contents}.") if self.contents else vector.doc
        named = replace(vector, id=self._id(self.cause), doc=doc, twin=self.twin.id if self.twin else None)
        return replace(self.raw, vector=named)

    @cached_property
    def contents(self) -> str:
        """In words, as the bytes of a large input say little."""
        if not (recipe := self.given.recipe):
            return ""
        counts = counts_of(recipe)
        words, made = [f"{counts[name]} {name}" for name in COUNTED if counts.get(name, 0) > 1], self.given.plan.made
        words += [f"a metadata value of about {made['values']} bytes"] if made.get("metadata") == "long" else []
        words += [f"a hole of about {made['hole_bytes']} bytes"] if "hole_bytes" in made else []
        counted = ", ".join(words)
        tensors = "; ".join(describe_tensor(fields) for fields, _ in tensors_of(recipe))
        return f"{tensors} ({counted})" if counted else tensors


def _choice_in_words(name: str, value: object) -> str:
    if isinstance(value, bool) or name == "name":
        return name
    return value if isinstance(value, str) and name in (*_KERNEL, "storage", "form") else f"{name} {value}"


def _includes(plan: Plan, smallest: Plan) -> bool:
    has_options = all(plan.made.get(name) == smallest.made.get(name) for name in (*_KERNEL, *smallest.picked))
    return has_options and all(plan.made.get(name, 0) >= smallest.made[name] for name in smallest.raised)
