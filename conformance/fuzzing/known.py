"""Tells the findings that a known-failures list already accounts for."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from conformance.fuzzing.findings import COUNTED, Finding
from conformance.runner.known_failures import Entry, KnownFailures
from conformance.suite import Vector, load_suite
from conformance.traits import counts_of, traits_of


def _kernels(vector: Vector) -> set[tuple[object, ...]]:
    return {(own.type, own.layout, own.scheme, own.storage, own.sections) for own in traits_of(vector)}


def _covers(listed: Vector, found: Vector) -> bool:
    """The listed vector has each kind of tensor that the finding has, and no less of anything."""
    if listed.operation != found.operation or not _kernels(found) <= _kernels(listed):
        return False
    counts = counts_of(listed)
    sizes = {name: count for name, count in counts_of(found).items() if name in (*COUNTED, "bytes of a buffer")}
    return all(counts.get(name, 0) >= count for name, count in sizes.items())


class Known:
    def __init__(self, path: Path | None) -> None:
        self._list = KnownFailures(path) if path else None
        self._entries = self._list.entries if self._list else []

    @cached_property
    def _listed(self) -> list[Vector]:
        suite = load_suite(with_large=True) if self._list else []
        ids = self._list.matching([vector.id for vector in suite]) if self._list else set()
        return [vector for vector in suite if vector.id in ids]

    def entry_for(self, finding: Finding) -> Entry | None:
        if not self._entries:
            return None
        ids = [finding.result.vector.id, *(vector.id for vector in self._alike(finding))]
        return next((entry for entry in self._entries if _names(entry, finding, ids)), None)

    def _alike(self, finding: Finding) -> Iterator[Vector]:
        """At most one listed vector of the suite that fails for the finding's reason."""
        found = finding.raw.vector
        for vector in self._listed:
            is_refusal = "error" in (vector.expect or {})
            if found.rule:
                is_alike = is_refusal and vector.rule == found.rule
            else:
                is_alike = not is_refusal and not finding.change and _covers(vector, finding.given.recipe or found)
            if is_alike:
                yield vector
                return


def _names(entry: Entry, finding: Finding, ids: list[str]) -> bool:
    if any(fnmatchcase(id_, entry.pattern) for id_ in ids):
        return True
    # A saved finding stands for all of its cause. A rule is one cause under every operation.
    theirs, ours = entry.pattern.split("/"), ids[0].split("/")
    if len(theirs) != len(ours) or theirs[0] != ours[0]:
        return False
    return theirs[2] == ours[2] and (theirs[1] == ours[1] or bool(finding.raw.vector.rule))
