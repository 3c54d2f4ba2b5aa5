"""A quantization descriptor against its tensor."""

from conformance._generated.enums import Device, ElementType, LayoutTag, SchemeTag
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import DYNAMIC, Fields, handle, name_of, tensor
from conformance.cases.kit.sample import Sample
from conformance.cases.kit.schemes import BLOCK_SCALE_TYPES, SHORT_NAMES, STORAGE_TYPES
from conformance.cases.kit.specimens import specimen
from conformance.cases.oracle.numbers import limits_of

INT8 = ElementType.INT8


def _sample(scheme: Fields, storage: ElementType = INT8, shape: tuple[int, ...] = (3, 32), name: str = "") -> Sample:
    whole = example.quantized(example.dense(storage, shape, scheme=scheme), scheme)
    doc = f"{name_of(storage)} codes in the shape {list(shape)}."
    return whole.sample(f"tensor/{SHORT_NAMES[scheme['scheme_tag']]}", name or name_of(storage), doc)


_PER_TENSOR = _sample(make.per_tensor())
_PER_CHANNEL = _sample(make.per_channel(1, 1, 2))
_PER_BLOCK = _sample(make.per_block(1, 16, 1, 2))
_NF4 = _sample(make.nf4(1, 16), ElementType.UINT4)
_MXFP = _sample(make.mxfp(1, 16))
_WITH_BUFFERS = (_PER_CHANNEL, _PER_BLOCK, _NF4, _MXFP)


def _scheme(sample: Sample, **changes: int) -> Fields:
    scheme: Fields = sample.fields["quantization"]
    return scheme | changes


def framing() -> Cases:
    for sample in (_PER_TENSOR, *_WITH_BUFFERS):
        length = sample.built.spans["len_quantization"].value
        for name, padding in (("zeros", bytes(8)), ("one-byte", b"\xa5"), ("long", b"\x5a" * 300)):
            doc = "Bytes after the scheme's fields are skipped by the length, to reach the shard section."
            changes = {"quantization_padding": padding, "shard": make.shard((4, 32), (1, 0))}
            yield sample.with_(f"padded-{name}", doc, None, **changes).decoded()
        for short in (0, 3, length - 1):
            doc = f"The section claims {short} bytes, although all {length} are there."
            yield sample.patched(
                f"section-length-{short}", "quantization_descriptor.complete", "len_quantization", short, doc
            )
        yield sample.patched("section-too-long", "tensor_descriptor.complete", "len_quantization", length + 1)
        yield sample.patched("unknown-scheme", "quantization_descriptor.tag_assigned", "quantization.scheme_tag", 6)
        yield sample.patched(
            "newer-scheme", "quantization_descriptor.version_not_newer", "quantization.scheme_version", 2
        )
    yield from _PER_TENSOR.high_bytes("tensor_descriptor.complete", "len_quantization", "section-length")
    yield _PER_TENSOR.patched("scale-0", "per_tensor_affine.scale_not_zero", "quantization.scale", 0.0)
    example_ = tensor(INT8, (768, 1024), [786432, 3072, 3072], quantization=make.per_channel(0, 1, 2))
    yield from Sample(
        "tensor/per-channel", "spec-example", "The example in the spec's page on the scheme.", example_
    ).both_ways()


def storage_types() -> Cases:
    for sample in (_PER_TENSOR, *_WITH_BUFFERS):
        scheme = _scheme(sample)
        for storage in ElementType:
            if storage in STORAGE_TYPES[scheme["scheme_tag"]]:
                yield from _sample(scheme, storage).both_ways()
                continue
            buffers = [handle(12 * storage.bits), *sample.fields["buffers"][1:]]
            doc, rule = f"The scheme cannot store {name_of(storage)}.", "tensor.storage_type_suits_scheme"
            yield from sample.broken_both_ways(
                name_of(storage), doc, rule, "element_type", element_type=storage, buffers=buffers
            )
    private = {"element_type": 0xF0, "extension_type": make.extension_type(8)}
    yield _PER_TENSOR.broken(
        "private-type", "A private storage type.", "tensor.storage_type_suits_scheme", "element_type", **private
    )


def zero_points() -> Cases:
    rule = "per_tensor_affine.zero_point_in_range"
    for storage in STORAGE_TYPES[SchemeTag.PER_TENSOR_AFFINE]:
        lowest, highest = limits_of(storage)
        for end, limit, beyond in (("lowest", lowest, lowest - 1), ("highest", min(highest, 2**31 - 1), highest + 1)):
            name = f"{name_of(storage)}-zero-point-{end}"
            sample = _sample(make.per_tensor(), storage).with_(
                name, f"The zero point {limit}.", rule, quantization=make.per_tensor(0.5, limit)
            )
            yield from sample.both_ways()
            if -(2**31) <= beyond < 2**31:
                doc, scheme = f"The zero point {beyond}.", make.per_tensor(0.5, beyond)
                yield from sample.broken_both_ways(
                    f"{name}-passed", doc, rule, "quantization.zero_point", quantization=scheme
                )
    yield from _PER_TENSOR.high_bytes(rule, "quantization.zero_point", "zero-point")
    yield from _PER_TENSOR.with_("scalar", "A quantized scalar.", shape=[], buffers=[handle(1)]).both_ways()
    yield from _PER_TENSOR.with_("dynamic", "No axis needs to be known.", shape=[DYNAMIC, DYNAMIC]).both_ways()


def axes() -> Cases:
    for sample in _WITH_BUFFERS:
        doc, path = "The axis equals the rank.", "quantization.axis"
        yield from sample.broken_both_ways(
            "axis-2", doc, "tensor.axis_exists", path, quantization=_scheme(sample, axis=2)
        )
        yield sample.patched("axis-minus-1", "tensor.axis_exists", path, 0xFFFFFFFF)
        yield from sample.high_bytes("tensor.axis_exists", path, "axis")
        yield sample.broken(
            "scalar",
            "A scalar has no axis 0.",
            "tensor.axis_exists",
            path,
            shape=[],
            quantization=_scheme(sample, axis=0),
        )
        doc = "The quantized axis is dynamic."
        yield from sample.broken_both_ways("dynamic-axis", doc, "tensor.axis_static", "shape[1]", shape=[3, DYNAMIC])
        yield from sample.with_(
            "other-axis-dynamic", "Only the quantized axis must be known.", shape=[DYNAMIC, 32]
        ).both_ways()
        storage = ElementType(sample.fields["element_type"])
        yield from _sample(_scheme(sample), storage, (0, 32), "other-axis-empty").both_ways()
        if sample is not _MXFP:
            yield from _sample(_scheme(sample), storage, (2, 0), "empty-axis").both_ways()


def blocks() -> Cases:
    for sample in (_PER_BLOCK, _NF4, _MXFP):
        storage = ElementType(sample.fields["element_type"])
        one_block = _sample(_scheme(sample, axis=0), storage, (16,), "one-block")
        yield from one_block.both_ways()
        rule = "mxfp.whole_blocks" if sample is _MXFP else "tensor.block_fits_axis"
        for length in (1, 8, 15):
            doc = f"A block of 16 on an axis of {length}."
            yield from one_block.broken_both_ways(
                f"axis-of-{length}", doc, rule, "quantization.block_size", shape=[length]
            )
        for length in (17, 24, 31):
            partial = _sample(_scheme(sample, axis=0), storage, (length,), f"partial-block-{length}")
            if sample is _MXFP:
                yield from one_block.broken_both_ways(
                    partial.name, "MXFP has no partial blocks.", rule, "shape[0]", **partial.fields
                )
                continue
            size = 32 * storage.bits // 8
            yield from partial.both_ways()
            yield partial.sized(size)
            doc = "The last block is not stored whole."
            yield partial.patched(
                f"{partial.name}-cut", "tensor.data_buffer_size", "buffers[0].byte_size", size - 1, doc
            )
    partial = _sample(make.per_block(0, 16), INT8, (17,), "partial-block-17")
    for layout in (make.strided(1), make.tiled((16,)), make.morton(5)):
        doc = "A partial block in another dense layout. With or without its padding, the buffer holds it."
        yield partial.with_(f"partial-block-{name_of(layout['layout_tag'])}", doc, layout=layout).decoded()
    changes = {"shape": [2, 0], "buffers": [handle(0), handle(0)]}
    yield from _MXFP.broken_both_ways(
        "empty-axis", "MXFP needs at least one block.", "mxfp.whole_blocks", "shape[1]", **changes
    )
    for scale_type in BLOCK_SCALE_TYPES:
        yield from _sample(
            make.per_block(1, 16, scale_type=scale_type), name=f"{name_of(scale_type)}-scales"
        ).both_ways()


_SENTINEL_RULES = {"scale_buffer_index": "has_scale_buffer", "zero_point_buffer_index": "asymmetric_has_zero_points"}


def parameter_buffers() -> Cases:
    for sample in _WITH_BUFFERS:
        buffers, count = sample.fields["buffers"], len(sample.fields["buffers"])
        for index, field in list(enumerate(("scale_buffer_index", "zero_point_buffer_index"), 1))[: count - 1]:
            label, path = field.replace("_buffer_index", "s").replace("_", "-"), f"quantization.{field}"
            for value, rule in ((0, "tensor.parameter_buffer_separate"), (count, "tensor.parameter_buffer_exists")):
                scheme, doc = _scheme(sample, **{field: value}), f"{field} is {value}, in a table of {count}."
                yield from sample.broken_both_ways(f"{label}-in-buffer-{value}", doc, rule, path, quantization=scheme)
            # On its own the scheme may pass, but no table has this buffer.
            rule = f"{SchemeTag(_scheme(sample)['scheme_tag']).name.lower()}.{_SENTINEL_RULES[field]}"
            yield sample.patched(f"{label}-in-no-buffer", rule, path, make.NO_BUFFER).but(level="must")
            yield from sample.high_bytes("tensor.parameter_buffer_exists", path, f"{label}-index")
            path, size = f"buffers[{index}].byte_size", buffers[index]["byte_size"]
            yield sample.patched(f"{label}-one-byte-short", "tensor.parameter_buffer_size", path, size - 1)
            yield sample.patched(f"{label}-one-byte-spare", "tensor.exact_buffer_size", path, size + 1)
            yield sample.patched(f"{label}-twice-the-size", "tensor.exact_buffer_size", path, size * 2)
            on_device = sample.with_(
                "cuda",
                "All buffers on one device.",
                buffers=[handle(b["byte_size"], 4096, Device.CUDA) for b in buffers],
            )
            for place, value in (("device", Device.CPU), ("memory_class", 1)):
                name = f"{label}-other-{place.replace('_', '-')}"
                yield on_device.patched(name, "tensor.buffers_colocated", f"buffers[{index}].{place}", value)
    for sample in (_PER_TENSOR, *_WITH_BUFFERS):
        buffers = [*sample.fields["buffers"], handle(8)]
        yield from sample.broken_both_ways(
            "spare-buffer", "A buffer that nothing uses.", "tensor.buffer_count", "num_buffers", buffers=buffers
        )
    doc, rule = "The scales share the only buffer with codes of the same size.", "tensor.parameter_buffer_separate"
    same_size = _sample(make.per_channel(), ElementType.INT32, (4,), "as-many-scales-as-codes")
    yield same_size.broken(
        "scales-are-codes", doc, rule, "quantization", quantization=make.per_channel(0, 0), buffers=[handle(16)]
    )
    for sample in (_PER_BLOCK, _NF4, _MXFP):
        empty = _sample(_scheme(sample), ElementType(sample.fields["element_type"]), (0, 32), "other-axis-empty")
        for field in ("scale_buffer_index", "zero_point_buffer_index")[: len(sample.fields["buffers"]) - 1]:
            name = f"empty-{field.removesuffix('_buffer_index').replace('_', '-')}s-in-buffer-0"
            yield empty.patched(
                name, rule, f"quantization.{field}", 0, "All buffers are empty, so no size gives it away."
            )


def parameter_sizes_that_wrap() -> Cases:
    rule = "tensor.parameter_buffer_size"
    for sample in _WITH_BUFFERS:
        scales = sample.fields["buffers"][1]
        for bits in (32, 64):
            # Zero strides keep the codes few, while the scales multiply.
            grown = 2**bits // (scales["byte_size"] // (32 if sample is _PER_CHANNEL else 3))
            shape = [1, 32 + grown] if sample is _PER_CHANNEL else [3 + grown, 32]
            changes = {"shape": shape, "layout": make.strided(0, 0)}
            doc = f"The buffers have the right size only modulo 2**{bits}."
            yield sample.broken(f"size-wraps-in-{bits}-bits", doc, rule, "buffers[1].byte_size", **changes)


def indexed_layouts() -> Cases:
    tree = specimen(LayoutTag.CSF, INT8)
    doc = "The scales follow the seven buffers of the tree."
    scaled = example.quantized(tree, make.per_channel(2, 7)).sample("tensor/csf", "per-channel", doc)
    yield from scaled.both_ways()
    doc, rule = (
        "Index 1 is the first array of pointers, which has the right size by chance.",
        "tensor.parameter_buffer_separate",
    )
    yield scaled.patched("scales-in-pointers", rule, "quantization.scale_buffer_index", 1, doc).but(level="strict")
    odd = example.sparse(INT8, (2, 3, 4), make.csf((0, 1, 2)), {(1, 2, 3): 5})
    changes = example.quantized(odd, make.per_block(1, 2, 7)).fields
    doc, rule = "Blocks of 2 on an axis of 3.", "tensor.sparse_blocks_whole"
    yield scaled.arguably_broken(
        "sparse-partial-block", "partial-block", doc, rule, "quantization.block_size", **changes
    )

    layout = make.paged(8, 3, 1)
    pages = tensor(ElementType.UINT4, (16, 1, 16), [192, 8, 8, 96], layout, quantization=make.per_block(0, 8, 3))
    cache = Sample("tensor/block-paged", "per-block", "One scale for each of the 24 slots of the pool.", pages)
    yield from cache.both_ways()
    rule, path = "block_paged.blocks_are_pages", "quantization"
    for name, scheme in {
        "blocks-on-axis-2": make.per_block(2, 8, 3),
        "half-page-blocks": make.per_block(0, 4, 3),
        "two-page-blocks": make.per_block(0, 16, 3),
    }.items():
        yield from cache.broken_both_ways(name, "The blocks are not the pages.", rule, path, quantization=scheme)
    yield cache.patched("scale-for-each-token", "tensor.parameter_buffer_size", "buffers[3].byte_size", 64)
    changes = {"quantization": make.per_channel(0, 3), "buffers": [*pages["buffers"][:3], handle(64)]}
    yield from cache.broken_both_ways(
        "channels-on-axis-0", "A channel for each token.", "block_paged.channels_not_tokens", path, **changes
    )
    rule = "block_paged.scheme_composes"
    yield cache.arguably_broken("paged-nf4", "nf4", "NF4 on pages.", rule, path, quantization=make.nf4(0, 8, 3))


CASES = (
    framing,
    storage_types,
    zero_points,
    axes,
    blocks,
    parameter_buffers,
    parameter_sizes_that_wrap,
    indexed_layouts,
)
