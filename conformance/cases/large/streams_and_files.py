"""Streams and files with large buffers, many tensors, long metadata, and the shape of models."""

from collections.abc import Iterator
from functools import cache

from conformance._generated.enums import CombineOp, CompositionRule, ElementType, LayoutTag, SchemeTag, ValueTag
from conformance.cases.kit import fields as make
from conformance.cases.kit.fields import Fields
from conformance.cases.large.drafts import LONG, Bundle, Group, Recipes, layout_for, scheme_of, tensor

E, S = ElementType, SchemeTag
ODD = tensor(E.UINT8, (3,))
# At most 4 of any 4 elements are not zero, whatever the data.
TRUE_STATISTICS = make.statistics(0x10, nm_n=4, nm_m=4)
_SCALAR_TAGS = [tag.name.lower() for tag in ValueTag if tag is not ValueTag.ARRAY]


@cache
def buffer_bundles() -> list[Bundle]:
    doc = "A buffer near the size of a reader's chunk, and then another tensor."
    sizes = [*(size + step for size in (1 << 12, 1 << 16) for step in (-1, 0, 1)), (1 << 20) + 4099]
    bundles = [Bundle("buffers", str(size), doc, Group({"w": tensor(E.UINT8, (size,)), "b": ODD})) for size in sizes]
    doc = "Each of a tensor's buffers is large."
    scheme = scheme_of(S.PER_CHANNEL_AFFINE, symmetric=False)
    for name, fields in (
        ("quantized", tensor(E.INT8, (16_411, 5), scheme=scheme)),
        ("sparse", tensor(E.FLOAT64, (8209, 7), make.csr(8209))),
    ):
        bundles.append(Bundle("buffers", name, doc, Group({"a": ODD, "w": fields, "b": ODD})))
    doc = "Large and small buffers follow each other, in a tensor and from one tensor to the next."
    mixed = {f"t{n}": tensor(E.UINT8, (size,)) for n, size in enumerate((140_000, 70_000, 70_000, 9, 9000, 140_000))}
    mixed |= {"w": tensor(E.BOOL, (LONG + 9, 3), make.coo(4099)), "b": tensor(E.UINT8, (9, 8209), make.csc(1031))}
    bundles.append(Bundle("buffers", "several", doc, Group(mixed)))
    return bundles


@cache
def lookalikes() -> list[Bundle]:
    doc = "Neighbours have descriptors of one length that differ in one field, which may come late."
    ranked = [tensor(E.UINT8, (*[1] * 30, *last)) for last in ((2, 3), (3, 2))]
    plain = [*ranked, ranked[1] | {"element_type": E.INT8}, ranked[0]]
    channels = [
        tensor(E.INT8, (4, 4), scheme=scheme_of(S.PER_CHANNEL_AFFINE, axis, symmetric=False)) for axis in (0, 1)
    ]
    quantized = [*channels, *(tensor(E.INT8, (*[1] * 30, 4), scheme=make.per_tensor(scale)) for scale in (0.5, 0.25))]
    shards = [channels[0] | {"shard": make.shard((8, 8), start)} for start in ((0, 0), (0, 4), (4, 4))]
    patterns = [shards[0] | {"statistics": make.statistics(0x10, nm_n=n, nm_m=n)} for n in (2, 4)]
    return [
        Bundle("lookalikes", name, doc, Group({f"t{n}": fields for n, fields in enumerate(tensors)}))
        for name, tensors in (("plain", plain), ("quantized", quantized), ("shards", shards), ("statistics", patterns))
    ]


@cache
def footers() -> list[Bundle]:
    doc = (
        "The last so many bytes of the file, which a reader may fetch at once, start inside the index or the metadata."
    )
    bundles = []
    for window in (1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20):
        for name, index_size in (("metadata", window // 2), ("index", window * 5 // 4)):
            named = Group({f"{{:x>{index_size // 32}}}": ODD}, 32)
            plan = [["k", "long", "bytes", window * 3 // 4]]
            bundles.append(Bundle("footer", f"{window}-in-{name}", doc, named, metadata=plan))
    return bundles


def buffers() -> Recipes:
    for bundle in (*buffer_bundles(), *lookalikes()):
        yield from bundle.in_hex()
    yield from (bundle.vector("file.read") for bundle in footers())
    doc = "The file has a wider alignment than the least."
    for alignment in (1 << 14, 1 << 16, 1 << 21):
        tensors = Group({"w": tensor(E.FLOAT16, (67, 131)), "b": ODD})
        yield Bundle("buffers", f"alignment-{alignment}", doc, tensors, alignment=alignment).vector("file.read")


def _model(name: str, weights: list[Fields], **options: object) -> Bundle:
    """29 layers of 9 tensors. The names sort otherwise than they are written."""
    norm = tensor(E.FLOAT32, (64,))
    projections = [f"self_attn.{letter}_proj" for letter in "qkvo"] + [f"mlp.{w}_proj" for w in ("gate", "up", "down")]
    layer = {"input_layernorm": norm, **dict(zip(projections, weights, strict=True)), "post_attention_layernorm": norm}
    groups = (
        Group({"model.embed_tokens.weight": tensor(E.FLOAT16, (1031, 64))}),
        Group({f"model.layers.{{}}.{key}.weight": fields for key, fields in layer.items()}, 29),
        Group({"model.norm.weight": norm, "lm_head.weight": tensor(E.BFLOAT16, (131, 64))}),
    )
    return Bundle("model", name, "The tensors of a language model, in small.", *groups, **options)


@cache
def models() -> dict[str, Bundle]:
    plain = [tensor(own, (rows, 64)) for own in (E.FLOAT16, E.BFLOAT16) for rows in (8, 16, 33)]
    shard, sparse = make.shard((64, 64), (16, 0)), layout_for(LayoutTag.CSR, (16, 64))
    affine = [
        tensor(E.INT8, (16, 64), scheme=scheme_of(S.PER_TENSOR_AFFINE)),
        tensor(E.UINT8, (16, 64), scheme=scheme_of(S.PER_CHANNEL_AFFINE, symmetric=False)),
        tensor(E.INT8, (16, 64), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1, scale_type=E.FLOAT16)),
    ]
    mixed = [
        affine[1] | {"statistics": TRUE_STATISTICS},
        tensor(E.UINT4, (16, 64), scheme=scheme_of(S.NF4, 1, 64), shard=shard),
        tensor(E.FLOAT4_E2M1, (16, 64), scheme=scheme_of(S.MXFP, 1), statistics=TRUE_STATISTICS, shard=shard),
        tensor(E.FLOAT8_E4M3, (16, 64)),
        tensor(E.INT4, (16, 64), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1)),
        tensor(E.FLOAT16, (16, 64), sparse),
        tensor(E.BFLOAT16, (16, 64), make.COLUMN_MAJOR),
    ]
    vocabulary = [
        ["general.name", "long", "text", 40],
        *([f"config.{name}.{{}}", "entries", name, 3] for name in _SCALAR_TAGS),
        ["tokenizer.tokens", "array", "text", 1031],
        ["tokenizer.scores", "array", "float64", 1031],
    ]
    return {
        "plain": _model("plain", [*plain, plain[0]]),
        "affine": _model("affine", [*affine, *plain[:4]]),
        "mixed": _model("mixed", mixed, metadata=vocabulary),
    }


def model_files() -> Recipes:
    for bundle in models().values():
        yield from bundle.in_hex()
    yield models()["plain"].vector("file.read", "sorted", is_sorted=True)


def member(fields: Fields, parent: tuple[int, ...], start: int = 0, role: int | None = None, column: int = 0) -> Fields:
    shard = make.shard(parent, [start, column])
    return fields | {"shard": shard, "composite_member": None if role is None else {"member_role": role}}


def head(element_type: ElementType, shape: tuple[int, ...], *layout: object) -> Group:
    return Group({"whole": tensor(element_type, shape, make.head(*layout))})  # type: ignore[arg-type]


def _composites() -> Iterator[Bundle]:
    partition, overlay, _ = CompositionRule
    doc, shape = "A head with over 255 members.", (3 * 259, 5)
    parts = Group({"part.{}": member(tensor(E.INT16, (3, 5)), shape)}, 259, 3)
    yield Bundle("composite", "259-parts", doc, head(E.INT16, shape, partition, 259), parts)
    for name, combine in (("replace", CombineOp.LAST_WINS), ("add", CombineOp.ADD)):
        base = Group({"base": member(tensor(E.INT32, shape), shape, role=1)})
        corrections = Group({"correction.{}": member(tensor(E.INT32, (5, 4)), shape, role=0)}, 258, 2)
        yield Bundle("composite", f"259-{name}", doc, head(E.INT32, shape, overlay, 259, combine), base, corrections)
    doc, shape = "Members that are large, and lie far into their head.", (LONG + 4099, 2)
    halves = {"a": member(tensor(E.UINT8, (4099, 2)), shape, LONG), "b": member(tensor(E.UINT8, (LONG, 2)), shape)}
    yield Bundle("composite", "long-parts", doc, head(E.UINT8, shape, partition, 2), Group(halves))
    shape = (134, 256)
    quantized = tensor(E.INT8, (67, 256), scheme=scheme_of(S.PER_BLOCK_AFFINE, 1))
    halves = {"a": member(quantized, shape), "b": member(tensor(E.FLOAT32, (67, 256), make.COLUMN_MAJOR), shape, 67)}
    yield Bundle("composite", "quantized-part", doc, head(E.FLOAT32, shape, partition, 2), Group(halves))


@cache
def composite_bundles() -> list[Bundle]:
    return list(_composites())


def composites() -> Recipes:
    for bundle in composite_bundles():
        # A writer may pad each member to 2 MiB, so one such file is enough.
        yield from (vector for vector in bundle.in_hex() if vector.operation != "file.write" or "part" in bundle.name)
        yield bundle.merge()
    members = Group({"member.{}": ODD}, 259)
    first = head(E.UINT8, (1,), CompositionRule.GROUP, 259)
    group = Bundle(
        "composite", "259-in-a-group", "A head with over 255 members.", first, members, Group({"after": ODD})
    )
    yield from map(group.vector, ("stream.read", "stream.write", "file.read"))


def with_metadata(name: str, *plan: list[object]) -> Bundle:
    doc = "Metadata with counts or lengths that pass 255 or 65,535."
    after = ["after.{}", "entries", "int64", 1]
    return Bundle("metadata", name, doc, Group({"b": ODD, "a": tensor(E.FLOAT32, (2, 2))}), metadata=[*plan, after])


def metadata() -> Recipes:
    for bundle in (
        *(
            with_metadata(f"300-{name}", ["a", "array", name, 300], ["k.{}", "entries", name, 300])
            for name in _SCALAR_TAGS
        ),
        with_metadata("65699-entries", ["{:x}", "entries", "bool", LONG]),
        with_metadata("8209-numbers", ["a", "array", "float64", 8209]),
        with_metadata("long-values", ["text", "long", "text", 1_100_000], ["bytes", "long", "bytes", LONG]),
    ):
        yield from map(bundle.vector, ("file.read", "file.write"))
    yield with_metadata("65699-words", ["tokenizer.tokens", "array", "text", LONG]).vector("file.write")
    yield with_metadata("vocabulary", ["tokenizer.tokens", "array", "text", 262_147]).vector("file.read")
    yield with_metadata("over-8-mib", ["tokenizer.json", "long", "text", 8_500_000]).vector("file.read")


RECIPES = (buffers, model_files, composites, metadata)
