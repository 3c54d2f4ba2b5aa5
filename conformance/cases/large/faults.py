"""Bad buffer contents that lie far into a large buffer, or inside a stream or a file."""

from typing import NamedTuple

from conformance._generated.enums import CompositionRule, ElementType, LayoutTag, SchemeTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import Fields, name_of
from conformance.cases.large.drafts import LONG, Bundle, Group, Recipes, bare, layout_for, refused, scheme_of, tensor
from conformance.cases.large.streams_and_files import ODD, head, member
from conformance.recipes.filling import filled
from conformance.recipes.noise import salted

E, L, S = ElementType, LayoutTag, SchemeTag
_NAN, _FAR = "0000c07f", "0000000001000000"
_PLACES = {"early": 0, "midway": 0.51, "last": 1}


class _Fault(NamedTuple):
    """New bytes for one entry of a buffer."""

    name: str
    rule: str
    fields: Fields
    buffer: int
    spelled: str

    def damage(self, seed: str, fraction: float = 1) -> list[object]:
        size = len(self.spelled) // 2
        last = len(filled(self.fields, seed).buffers[self.buffer]) // size - 1
        return [self.buffer, max(round(last * fraction), 2) * size, self.spelled]


def _faults(count: int) -> list[_Fault]:
    def sparse(tag: LayoutTag, *shape: int) -> Fields:
        return tensor(E.UINT8, shape, layout_for(tag, shape, nnz=count))

    channels = tensor(E.INT8, (count, 1), scheme=scheme_of(S.PER_CHANNEL_AFFINE, symmetric=False))
    blocks = tensor(E.INT8, (count, 2), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1, 2))
    # These have long blocks, and so fewer.
    nf4 = tensor(E.UINT4, (min(count, 4099), 8), scheme=scheme_of(S.NF4, 1, 8))
    mxfp = tensor(E.INT8, (min(count, 4099), 16), scheme=scheme_of(S.MXFP, 1, 16))
    paged = tensor(E.UINT8, (count, 1, 1), make.paged(1, count, 3))
    return [
        _Fault("channel-scale", "per_channel_affine.scales_usable", channels, 1, _NAN),
        _Fault("channel-zero-point", "per_channel_affine.zero_points_in_range", channels, 2, "80000000"),
        _Fault("block-scale", "per_block_affine.scales_usable", blocks, 1, _NAN),
        _Fault("nf4-scale", "nf4.scales_usable", nf4, 1, _NAN),
        _Fault("mxfp-scale", "tensor.e8m0_not_nan", mxfp, 1, "ff"),
        _Fault("e8m0-element", "tensor.e8m0_not_nan", tensor(E.FLOAT8_E8M0, (count,)), 0, "ff"),
        _Fault("coo-coordinate", "coo.coordinates_in_bounds", sparse(L.COO, count + 2), 1, _FAR),
        _Fault("csr-coordinate", "csr.coordinates_in_bounds", sparse(L.CSR, 3, count), 1, _FAR),
        _Fault("csc-pointer", "csc.pointers_ordered", sparse(L.CSC, count, 3), 2, "00" * 8),
        _Fault("csf-coordinate", "csf.coordinates_in_bounds", sparse(L.CSF, count, 1, 2), 6, _FAR),
        _Fault("page", "block_paged.pages_in_pool", paged, 1, "ffffff7f"),
    ]


def far_in() -> Recipes:
    doc = "One entry of a long buffer breaks a rule."
    for fault in _faults(LONG):
        action = "values" if fault.fields["quantization"] else "elements"
        twin = bare("contents", action, fault.name, "The tensor that another vector damages.", fault.fields)
        yield twin
        seed = salted(twin.id, twin.recipe.get("salt", 0))
        for place, fraction in _PLACES.items():
            yield refused(twin, f"{fault.name}-{place}", doc, fault.rule, damage=fault.damage(seed, fraction))
    doc = "One of many elements is a code that its type does not have."
    for element_type, code, rule in ((E.UINT4, "1f", None), (E.FLOAT8_E8M0, "ff", "tensor.e8m0_not_nan")):
        twin = bare(
            "contents", "pack", name_of(element_type), "The request that others damage.", tensor(element_type, (LONG,))
        )
        yield twin
        for place, fraction in _PLACES.items():
            damage = [0, round((LONG - 1) * fraction), code]
            yield refused(twin, f"pack-{name_of(element_type)}-{place}", doc, rule, damage=damage).needing(
                ["checks_packing"]
            )


def in_grids() -> Recipes:
    """A port that sorts its members compares only some pairs."""
    shape, part = (180, 6), tensor(E.UINT8, (2, 2))

    def grid(name: str, doc: str, down: int = 0, across: int = 0) -> Bundle:
        columns = [Group({f"{at}.{{}}": member(part, shape, column=at)}, 90, 2) for at in (0, 4)]
        above, below = (
            Group({f"{row}-{{}}": member(part, shape, row, column=2)}, times, 2) for row, times in ((0, 45), (92, 44))
        )
        moved = Group({"moved": member(part, shape, 90 + down, column=2 + across)})
        return Bundle(
            "composite", name, doc, head(E.UINT8, shape, CompositionRule.PARTITION, 270), *columns, above, moved, below
        )

    whole = grid("grid", "A partition of 90 by 3 members.")
    yield from (twin := whole.vector("stream.read"), whole.merge())
    for name, move in {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}.items():
        doc = "One member has moved onto its neighbour, so the sizes still add up."
        yield refused(
            twin,
            f"grid-moved-{name}",
            doc,
            "composite_head.parts_disjoint",
            tensors=grid("grid", doc, *move).recipe["tensors"],
        )


def in_containers() -> Recipes:
    """Only a port that claims to check these contents in a bare tensor is asked to."""
    doc = "The last entry of a buffer breaks a rule, in the second of three tensors."
    for fault in _faults(300):
        tensors = Group({"a": ODD, "w": fault.fields, "b": ODD})
        bundle = Bundle("contents", fault.name, "The tensors that another vector damages.", tensors)
        want, checker = ("values", "numerics") if fault.fields["quantization"] else ("elements", "reader")
        twins = [bundle.vector(operation, "", [checker]) for operation in ("stream.read", "file.read")]
        for twin in (*twins, bundle.vector("stream.pipe", "", [checker], pieces=[997]), bundle.fetch("", "w", want)):
            name = f"{twin.operation.replace('.', '-')}-{fault.name}"
            yield twin
            yield refused(twin, name, doc, fault.rule, damage=[1, *fault.damage(f"{bundle.recipe['seed']} w")])


RECIPES = (far_in, in_grids, in_containers)
