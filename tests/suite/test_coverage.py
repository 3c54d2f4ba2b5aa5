"""What the large vectors promise, checked on the committed recipes."""

from collections import defaultdict

import pytest

from conformance._generated.enums import ElementType, LayoutTag, SchemeTag
from conformance.arrays.numbers import has_values
from conformance.cases.large.pairs import pairs_of, valid_pairs
from conformance.suite import RECIPES
from conformance.traits import counts_of, traits_of
from tools.pages.trait_pairs import has_data

NEAR = {threshold + step for threshold in (64, 1024, 4096, 65536) for step in (-1, 0, 1)}


@pytest.fixture(scope="module")
def described(whole_suite):
    return [(v, traits, counts_of(v)) for v in whole_suite if has_data(v) for traits in traits_of(v)]


@pytest.mark.slow
def test_every_valid_pair_of_traits_meets(described):
    valid = valid_pairs()
    assert valid - {pair for _, traits, _ in described for pair in pairs_of(traits)} == set()
    assert {(("type", "float128"), ("container", "file")), (("scheme", "mxfp"), ("layout", "hilbert"))} < valid
    assert {(("scheme", "nf4"), ("storage", "int8")), (("block_size", 4096), ("size_class", 64))}.isdisjoint(valid)


@pytest.mark.slow
def test_the_small_vectors_alone_miss_pairs(described):
    assert valid_pairs() - {pair for v, traits, _ in described if not v.recipe for pair in pairs_of(traits)}


def test_every_block_size_is_dequantized_along_both_axes(described):
    found = {(t.scheme, t.block_size, t.axis) for v, t, _ in described if v.operation == "tensor.values"}
    for scheme, powers in (("per_block_affine", range(1, 13)), ("nf4", range(3, 13)), ("mxfp", range(4, 12))):
        assert {(scheme, 1 << power, axis) for power in powers for axis in (0, 1)} <= found


def test_every_kernel_gets_the_lengths_around_each_threshold(described):
    lengths = defaultdict(set)
    for vector, traits, counts in described:
        if vector.operation.startswith("tensor."):
            kernel = traits.layout if traits.layout != "row_major" else traits.type or traits.scheme
            lengths[kernel, vector.operation].add(counts.get("stored entries") or counts.get("elements", 0))
    for tag in ElementType:
        for action in ("elements", "pack", *(["values"] if has_values(tag) else [])):
            assert lengths[tag.name.lower(), f"tensor.{action}"] >= NEAR
    layouts = [tag for tag in LayoutTag if tag.kind != "virtual" and tag.name not in ("ROW_MAJOR", "HILBERT")]
    kernels = [(tag, f"tensor.{action}") for tag in layouts for action in ("elements", "pack")]
    for tag, operation in (*kernels, *((tag, "tensor.values") for tag in SchemeTag)):
        own = lengths[tag.name.lower(), operation]
        for threshold in (64, 1024, 4096, 65536):
            assert {(n > threshold) - (n < threshold) for n in own if abs(n - threshold) <= 32} == {-1, 0, 1}, tag
    assert all(max(lengths[tag.name.lower(), "tensor.values"]) > 1 << 20 for tag in SchemeTag)


@pytest.mark.parametrize(
    ("operations", "names", "bound"),
    [
        (["tensor.values"], ["scales"], 65535),
        (["tensor.elements", "tensor.pack"], ["stored entries", "coordinates", "tiles", "pages", "sequences"], 65535),
        (["file.read", "file.write"], ["metadata entries", "array elements"], 65535),
        (["stream.read", "stream.write", "file.read", "file.write", "file.copy"], ["tensors", "members"], 255),
        (["stream.read", "stream.write", "stream.pipe", "file.read", "file.write"], ["bytes of a buffer"], 1 << 20),
        (["file.fetch"], ["tensors"], 65535),
        (["file.fetch"], ["bytes of a buffer"], 1 << 32),
    ],
)
def test_counts_pass_their_bounds(described, operations, names, bound):
    for operation in operations:
        for name in names:
            assert max(counts.get(name, 0) for v, _, counts in described if v.operation == operation) > bound


def test_the_recipes_stay_small():
    assert RECIPES.stat().st_size < 1_600_000
