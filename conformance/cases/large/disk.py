"""Files by path, and streams through a pipe."""

from dataclasses import replace

from conformance._generated.enums import CompositionRule, ElementType, LayoutTag, SchemeTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import name_of
from conformance.cases.kit.schemes import SHORT_NAMES
from conformance.cases.kit.specimens import DATA_LAYOUTS
from conformance.cases.large import streams_and_files
from conformance.cases.large.drafts import LONG, Bundle, Group, Recipes, layout_for, refused, scheme_of, tensor
from conformance.cases.large.quantized_sizes import USUAL
from conformance.cases.large.streams_and_files import ODD, TRUE_STATISTICS
from conformance.suite import Vector

E, S = ElementType, SchemeTag
# UTF-8 sorts the last two otherwise than UTF-16 does.
_NAMES = [
    "w",
    "W",
    "w.1",
    "w.10",
    "w.2",
    "w ",
    "\ufeffw",
    "a/../b",
    "a\0b",
    "\u00e9",
    "e\u0301",
    "\uff5e",
    "\U0001f600",
]
_LARGE = ["large_files"]


def _absent(twin: Vector, suffix: str, name: str) -> Vector:
    id_, doc = f"{twin.id.rpartition('/')[0]}/{suffix}", "The file has no tensor of this name."
    recipe = twin.recipe | {"name": name}
    return replace(twin, id=id_, doc=doc, expect={"error": "invalid_argument"}, twin=twin.id, recipe=recipe)


def lookups() -> Recipes:
    doc = "Names are bytes: a lookup folds nothing, and matches no prefix."
    named = Bundle("lookup", "names", doc, Group(dict.fromkeys(_NAMES, ODD)))
    model = streams_and_files.models()["plain"]
    for order, is_sorted in (("unsorted", False), ("sorted", True)):
        found = [named.fetch(f"{order}-{n}", name, is_sorted=is_sorted) for n, name in enumerate(_NAMES)]
        yield from found
        for number, name in enumerate(("A", "w.", "w.100", "a", "b", "\U0001f601")):
            yield _absent(found[0], f"names-{order}-absent-{number}", name)
        for name in ("model.embed_tokens.weight", "model.norm.weight", "lm_head.weight"):
            yield model.fetch(f"{order}-{name.split('.')[-2].replace('_', '-')}", name, is_sorted=is_sorted)
        for layer in (0, 1, 9, 10, 28):
            like = "model.layers.{}.self_attn.v_proj.weight"
            yield (
                twin := model.fetch(f"{order}-layer-{layer}", like.format(layer), "values", like, is_sorted=is_sorted)
            )
        yield _absent(twin, f"plain-{order}-absent", like.format(29))
    many = Bundle("lookup", "65699-tensors", "Over 65,535 tensors.", Group({"t{}": tensor(E.UINT8, (8,))}, LONG))
    # The last that was written, and the last in the order of names.
    for number in (LONG - 1, 9999):
        yield many.fetch(str(number), f"t{number}", like="t{}", is_sorted=True)


def fetches() -> Recipes:
    doc = "A tensor from the middle of a file."
    for tag, (storage, size) in USUAL.items():
        fields = tensor(storage, (1031, 1088), scheme=scheme_of(tag, 1, size, symmetric=False))
        bundle = Bundle("scheme", SHORT_NAMES[tag], doc, Group({"a": ODD, "w": fields, "b": ODD}))
        yield from (bundle.fetch(want, "w", want) for want in ("values", "elements"))
    for layout in DATA_LAYOUTS:
        shape = {LayoutTag.HILBERT: (256, 256), LayoutTag.CSF: (131, 3, 200), LayoutTag.BLOCK_PAGED: (1031, 2, 32)}
        own = shape.get(layout, (259, 255))
        tensors = Group({"a": ODD, "w": tensor(E.FLOAT16, own, layout_for(layout, own), byte_offset=0), "b": ODD})
        yield Bundle("layout", name_of(layout), doc, tensors).fetch("", "w", "values" if layout % 2 else "elements")
    for bundle in streams_and_files.buffer_bundles():
        yield from (bundle.fetch(name, name) for name in "wb")
    for bundle in streams_and_files.lookalikes():
        yield from (bundle.fetch(name, name) for name in bundle.fields)
    for bundle in streams_and_files.composite_bundles():
        yield bundle.fetch("head", "whole")
    yield streams_and_files.composite_bundles()[0].fetch("member", "part.258", like="part.{}")
    mixed = streams_and_files.models()["mixed"]
    for like in mixed.fields:
        if "proj" in like:
            yield mixed.fetch(like.split(".")[-2].replace("_", "-"), like.format(28), "values", like)
    wide = Group({"a": ODD, "w": tensor(E.INT8, (67, 64), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1, symmetric=False))})
    for alignment in (1 << 16, 1 << 21):
        yield Bundle("buffers", f"alignment-{alignment}", doc, wide, alignment=alignment).fetch("", "w", "values")
    long = Group({"w": tensor(E.FLOAT32, (4_200_001,), byte_offset=12), "b": ODD})
    yield Bundle("buffers", "over-16-mib", doc, long).fetch("", "w")
    yield streams_and_files.with_metadata("over-16-mib", ["tokenizer.json", "long", "bytes", 17_000_000]).fetch("", "a")


def copies() -> Recipes:
    metadata = streams_and_files.with_metadata(
        "long", ["words", "array", "text", 4099], ["k.{}", "entries", "int64", 300], ["json", "long", "text", 1_100_000]
    )
    composites = [bundle for bundle in streams_and_files.composite_bundles() if bundle.name != "259-replace"]
    named = Bundle("lookup", "names", "Names are bytes.", Group(dict.fromkeys(_NAMES, ODD)))
    for bundle in (
        *streams_and_files.buffer_bundles(),
        *streams_and_files.models().values(),
        *composites,
        metadata,
        named,
    ):
        yield bundle.vector("file.copy")
    yield from (
        bundle.vector("file.copy") for bundle in (*streams_and_files.lookalikes(), *streams_and_files.footers())
    )
    yield named.vector("file.copy", "alignment-65536", alignment=1 << 16)
    yield composites[0].vector("file.copy", "sorted", is_sorted=True)


def pipes() -> Recipes:
    doc = "Reads are cut short inside every kind of field."
    sections = {"shard": make.shard((9, 9), (1, 2)), "statistics": TRUE_STATISTICS}
    for name, tensors in (
        ("plain", {"a": ODD, "b": tensor(E.FLOAT32, (2, 3), make.strided(1, 2)), "c": tensor(E.INT8, (0,)), "d": ODD}),
        ("sparse", {"a": tensor(E.INT16, (3, 4), make.csr(4)), "b": ODD}),
        ("sections", {"a": tensor(E.INT8, (2, 4), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1, 2), **sections), "b": ODD}),
        ("group", {"head": tensor(E.UINT8, (1,), make.head(CompositionRule.GROUP, 2)), "a": ODD, "b": ODD}),
    ):
        bundle = Bundle("cuts", name, doc, Group(tensors))
        yield bundle.vector("stream.pipe", "bytewise", pieces=[1])
        yield (twin := bundle.vector("stream.pipe", "unevenly", pieces=[13, 2, 29, 7, 64, 3]))
        for cut, rule in (
            (1, "tensor.buffers_present"),
            (9, "tensor_descriptor.complete"),
            (50, "tensor_descriptor.complete"),
        ):
            yield refused(twin, f"{name}-{cut}-short", "The pipe closes inside the last tensor.", rule, cut=cut)
    for bundle in streams_and_files.buffer_bundles():
        yield bundle.vector("stream.pipe", pieces=[997] * 70 + [65_537] * 3 + [1])
    for bundle in (
        *streams_and_files.models().values(),
        *streams_and_files.lookalikes(),
        streams_and_files.composite_bundles()[0],
    ):
        yield bundle.vector("stream.pipe", pieces=[997, 4099, 65_537, 61, 16_384])


def _filler(size: int) -> Group:
    return Group({"first": ODD, "filler": tensor(E.UINT8, (size >> 8, 1 << 8))})


def beyond_32_bits() -> Recipes:
    for power in (31, 32):
        doc, size = f"Offsets pass 2^{power}, in a file that is mostly holes.", 1 << power
        quantized = tensor(E.INT8, (67, 64), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1))
        for name, fields in (("plain", tensor(E.FLOAT32, (67, 3))), ("quantized", quantized)):
            options = {"metadata": [["k.{}", "entries", "int64", 2]]}
            bundle = Bundle("holes", f"{name}-past-2-{power}", doc, _filler(size), Group({"w": fields}), **options)
            yield bundle.fetch("", "w", "values" if name == "quantized" else "elements", needs=_LARGE)
        yield bundle.fetch("first", "first", needs=_LARGE)
        across = Group({"w": tensor(E.UINT8, (3 << 16,))})
        yield Bundle("holes", f"across-2-{power}", doc, _filler(size - (1 << 16)), across).fetch("", "w", needs=_LARGE)
        doc = f"Addresses inside a buffer pass 2^{power} in elements, bytes or bits."
        scales = scheme_of(S.PER_CHANNEL_AFFINE)
        for name, fields in (
            ("stride", tensor(E.UINT8, (2, 5), make.strided(size + 4099, 1))),
            ("reversed-stride", tensor(E.UINT8, (2, 5), make.strided(-size - 4099, 1))),
            ("strides-in-sum", tensor(E.UINT8, (6, 5), make.strided(size // 4 + 1, 1))),
            ("strides-in-bytes", tensor(E.FLOAT64, (3, 5), make.strided(size // 8 + 1, 1))),
            ("byte-offset", tensor(E.FLOAT32, (67,), byte_offset=size + 4100)),
            ("bool-stride", tensor(E.BOOL, (2, 128), make.strided(size + 4096, 1))),
            ("int4-stride", tensor(E.INT4, (2, 32), make.strided(size // 4 + 4096, 1))),
            ("int4-offset", tensor(E.INT4, (64,), byte_offset=size // 8 + 4099)),
            ("scales-after", tensor(E.INT8, (2, 5), make.strided(size + 4099, 1), scales)),
            ("pool", tensor(E.UINT8, (8, 1, 64), make.paged(1024, (size >> 16) * 3 // 2, 8))),
        ):
            want = "values" if fields["quantization"] else "elements"
            yield Bundle("holes", f"{name}-2-{power}", doc, Group({"w": fields})).fetch("", "w", want, needs=_LARGE)


def huge() -> Recipes:
    doc = "A tensor whose elements or their bytes pass 2^31 or 2^32."
    for name, fields, want in (
        ("uint8", tensor(E.UINT8, (LONG, 1 << 16)), "elements"),
        ("int4", tensor(E.INT4, (LONG, 1 << 16)), "elements"),
        ("float16", tensor(E.FLOAT16, (LONG, 1 << 14)), "values"),
        ("per-channel", tensor(E.INT8, (LONG, 1 << 14), scheme=scheme_of(S.PER_CHANNEL_AFFINE)), "values"),
        ("nf4", tensor(E.UINT4, (LONG, 1 << 15), scheme=scheme_of(S.NF4, 1, 64)), "values"),
    ):
        bundle = Bundle("huge", name, doc, Group({"w": fields, "b": ODD}), huge=True)
        yield bundle.fetch("", "w", want, needs=_LARGE)
        if name == "uint8":
            yield bundle.vector("file.copy", "", _LARGE)


RECIPES = (lookups, fetches, copies, pipes, beyond_32_bits, huge)
