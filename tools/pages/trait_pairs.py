"""Which traits meet in the vectors, and how high their counts go."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from conformance.cases.large.pairs import VALUES, pairs_of, valid_pairs
from conformance.suite import Vector
from conformance.traits import HIGH_RANK, counts_of, traits_of
from tools.pages.markdown import Files, names, page, table

_COUNTED_IN = {"tensor": "In a tensor", "stream": "In a stream", "composite": "In a stream", "file": "In a file"}


def has_data(vector: Vector) -> bool:
    is_valid = "ok" in (vector.expect or {}) and vector.level == "must" and not vector.is_huge
    return is_valid and not vector.operation.endswith(("code", "buffer_size", "quantize"))


def _title(trait: str) -> str:
    return trait.replace("_", " ")


def _pair_rows(vectors: list[Vector]) -> Iterator[list[str]]:
    met = {pair for vector in vectors for traits in traits_of(vector) for pair in pairs_of(traits)}
    valid, found = (Counter((one[0], other[0]) for one, other in own) for own in (valid_pairs(), valid_pairs() & met))
    cells = {pair: f"{found[pair]}/{valid[pair]}" if valid[pair] else "-" for pair in combinations(VALUES, 2)}
    return ([_title(one), *(cells.get((one, other), "") for other in list(VALUES)[1:])] for one in list(VALUES)[:-1])


def _count_rows(vectors: list[Vector]) -> Iterator[list[str]]:
    most: dict[str, Counter[str]] = defaultdict(Counter)
    for vector in vectors:
        place = "By path" if vector.profile == "disk" else _COUNTED_IN[vector.operation.partition(".")[0]]
        for name, count in counts_of(vector).items():
            most[name][place] = max(most[name][place], count)
    places = [*dict.fromkeys(_COUNTED_IN.values()), "By path"]
    yield ["The most", *places]
    yield from (
        [name, *(f"{most[name][own]:,}" if most[name][own] else "-" for own in places)] for name in sorted(most)
    )


def pages(suite: list[Vector]) -> Files:
    vectors = list(filter(has_data, suite))
    header, *counts = _count_rows(vectors)
    text = page(
        "Coverage",
        f"Each tensor in a vector has traits. This page counts them over the {len(vectors)} valid `must` vectors of a "
        "default run that have data. A test fails if a valid pair is missing.",
        "## Traits",
        table(["Trait", "Values"], ([_title(trait), names(map(str, values))] for trait, values in VALUES.items())),
        f"`type` is that of a plain tensor, and `storage` that of a quantized one. Ranks from {HIGH_RANK} up count as "
        "one, and so do their last axes. A size class is named by its fewest elements.",
        "## Pairs",
        "Each cell has the pairs of values that meet in one tensor, out of those that are valid under every reading "
        "of the spec. So most schemes in sparse and paged layouts are left out here, and have small "
        "[contested](errata.md) vectors.",
        table(["", *map(_title, list(VALUES)[1:])], _pair_rows(vectors)),
        "Two traits other than the container meet only in a vector that lists the tensor's elements or values. The "
        "exceptions are Hilbert tensors in blocks of 2,048 and 4,096, which have millions of elements and are only "
        "carried in a stream.",
        "## Counts",
        table(header, counts),
    )
    return {"coverage.md": text}
