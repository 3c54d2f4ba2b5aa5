"""Gives each recipe its digests, and writes `conformance/recipes/recipes.jsonl`."""

import json
from collections import Counter
from collections.abc import Iterator

from conformance.cases.large import disk, faults, pairs, quantized_sizes, streams_and_files, thresholds
from conformance.cases.large.spot_checks import confirm_derived
from conformance.contents import Patchwork
from conformance.recipes.deriving import derived, digests_of
from conformance.suite import Json, Vector

_MODULES = (pairs, thresholds, quantized_sizes, streams_and_files, faults, disk)
# A hole costs a port this much less than bytes do, even if it reads them all.
_HOLE_DISCOUNT = 1024


def _kinship(vector: Vector) -> str:
    """Tensors on their own are grouped by operation, to share headings. Those on one file stay together."""
    return vector.operation if "tensor" in vector.recipe else ""


def all_recipes() -> list[Vector]:
    """The disk profile comes last, so that a port which hangs on a pipe has been judged on all else."""
    found = [vector for module in _MODULES for recipes in module.RECIPES for vector in sorted(recipes(), key=_kinship)]
    if repeated := [id_ for id_, count in Counter(vector.id for vector in found).items() if count > 1]:
        raise ValueError(f"Several recipes have each of these ids: {repeated}")
    return sorted(found, key=lambda vector: vector.profile == "disk")


def _size(whole: Vector) -> int:
    request, expected = dict(whole.request), dict(whole.expectations[""])
    source, out = request.pop("path", b""), expected.pop("out", b"")
    solid = sum(len(run) for _, run in source.runs) if isinstance(source, Patchwork) else len(source)
    return len(json.dumps([request, expected])) + 2 * (solid + len(out)) + len(source) // _HOLE_DISCOUNT


def line_of(vector: Vector) -> Json:
    whole = derived(vector)
    confirm_derived(vector, whole)
    rejection = {"twin": vector.twin, "rule": vector.rule, "expect": vector.expect} if vector.twin else {}
    return {"id": vector.id, **rejection, **vector.recipe, "size": _size(whole), **digests_of(whole)}


def _lines() -> Iterator[Json]:
    """A heading has what differs from the one before. `shared` is the tensors of a stream or file."""
    heading: Json = {}
    for vector in all_recipes():
        line = line_of(vector)
        own = {key: getattr(vector, key) for key in ("profile", "level", "doc", "request", "needs")}
        own["shared"] = {key: line.pop(key) for key in ("seed", "tensors") if "tensors" in line}
        if changes := {key: value for key, value in own.items() if heading.get(key) != value}:
            heading |= changes
            yield changes
        yield line


def recipe_file() -> bytes:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in _lines()).encode()
