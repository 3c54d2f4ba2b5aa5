"""Upstream's Python bindings as a port. It calls their public validators, and refuses what they call private."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.enums import (
    CombineOp,
    CompositionRule,
    ElementType,
    KvRole,
    LayoutTag,
    PageIndexType,
    SchemeTag,
    SyncMode,
)
from conformance.adapters.serving import Json, serve
from conformance.suite import manifest
from conformance.wire.spelling import protocol_schema, spell, unspell_float32

try:
    import hurray
except ImportError:
    sys.exit("Upstream's bindings are missing. Install them with: pip install pyhurray")

_MAX_PIPED_BUFFER = 1 << 30
_SCHEMES = {
    SchemeTag.PER_TENSOR_AFFINE: hurray.PerTensorAffine,
    SchemeTag.PER_CHANNEL_AFFINE: hurray.PerChannelAffine,
    SchemeTag.PER_BLOCK_AFFINE: hurray.PerBlockAffine,
    SchemeTag.NF4: hurray.NF4,
    SchemeTag.MXFP: hurray.MXFP,
}
# The bindings give tags as words.
_TAG_OF_WORD = {
    **{
        tag.name.lower(): tag
        for enum in (LayoutTag, CompositionRule, PageIndexType, SyncMode, CombineOp)
        for tag in enum
    },
    **{"col_major": LayoutTag.COLUMN_MAJOR, "replace": CombineOp.LAST_WINS},
    **{"key": KvRole.KEYS, "value": KvRole.VALUES, "fused": KvRole.GENERIC},
}
_THEIR_NAMES = {"inner_tiles": "inner_tiled", "index_type": "block_table_index_type"}
# They have one exception for all faults of a descriptor, but its message tells which.
_CODE_OF_PHRASE = {
    "quantization descriptor too short": "quantization_descriptor_too_short",
    **{
        f"{kind} quantization scheme tag": f"{kind}_quantization_scheme_tag"
        for kind in ("invalid", "reserved", "private", "unknown")
    },
    "unsupported scheme version": "unsupported_scheme_version",
    "reserved quantization flags": "reserved_quantization_flags_bits",
    "invalid block_size": "invalid_block_size",
    "invalid quantization descriptor": "invalid_quantization",
}


def _fields(definition: str, source: Any) -> Json:
    """An object's attributes under the grammar's names."""
    names = protocol_schema()["$defs"][definition]["properties"]
    found = {name: getattr(source, _THEIR_NAMES.get(name, name), None) for name in names}
    return {
        name: _TAG_OF_WORD[value] if isinstance(value, str) else getattr(value, "tag", value)
        for name, value in found.items()
    }


def _scheme(scheme: Any) -> Json:
    tag = next(tag for tag, their_class in _SCHEMES.items() if isinstance(scheme, their_class))
    fields = _fields(tag.name.lower(), scheme) | {"scheme_tag": tag}
    # Their per-channel class has no scale type, as only one exists.
    return fields | {"scale_type": ElementType.FLOAT32} if tag is SchemeTag.PER_CHANNEL_AFFINE else fields


def _layout(layout: Any) -> Json:
    name = LayoutTag(layout.tag).name.lower() if layout.tag in list(LayoutTag) else "private_layout"
    fields = _fields(name, layout) | {"layout_tag": layout.tag}
    if fields.get("inner_tiles"):
        fields["inner_tiles"] = _layout(layout.inner_tiled)
    return fields | {"combine_op": fields.get("combine_op") or CombineOp.NONE}


def _handle(handle: Any) -> Json:
    return _fields("buffer_handle", handle) | {"memory_class": handle.device.memory_class_tag}


def _statistics(statistics: Any) -> Json:
    return {name: 0 if value is None else value for name, value in _fields("statistics", statistics).items()}


def _descriptor(descriptor: Any) -> Json:
    if (kind := hurray.layout_tag_kind(descriptor.layout.tag)) != "named":
        raise hurray.InvalidDescriptorError(f"The layout tag is {kind}.")
    # The bindings leave private agreements to their caller, and we have none.
    if any(handle.device.memory_class.startswith("private") for handle in descriptor.buffer_handles):
        raise hurray.InvalidDescriptorError("The memory class is private.")
    # This validator cannot be given an axis of 2**63 or more.
    with suppress(OverflowError):
        descriptor.layout.validate_against_shape(descriptor.shape)
    scheme, statistics = descriptor.quantization, descriptor.statistics
    if scheme is not None and isinstance(descriptor.layout, hurray.BlockPagedLayout):
        descriptor.layout.validate_quantization_compatibility(scheme)
    fields = {
        "version_minor": descriptor.version[1],
        "element_type": descriptor.dtype.tag,
        "shape": [CONSTANTS["tensor"]["dynamic"] if length is None else length for length in descriptor.shape],
        "byte_offset": descriptor.byte_offset,
        "layout": _layout(descriptor.layout),
        "buffers": list(map(_handle, descriptor.buffer_handles)),
        "quantization": scheme and _scheme(scheme),
        "shard": descriptor.shard and _fields("shard", descriptor.shard),
        "statistics": statistics and _statistics(statistics),
        "extension_type": descriptor.extension_type and _fields("extension_type", descriptor.extension_type),
    }
    spelled: Json = spell("tensor_descriptor", fields)
    return spelled


def _decode_scheme(request: Json) -> Json:
    scheme = hurray.decode_quantization(bytes.fromhex(request["hex"]))
    return {"descriptor": spell("quantization_descriptor", _scheme(scheme)), "consumed": str(len(scheme.encode()))}


def _encode_scheme(request: Json) -> str:
    fields = {name: value for name, value in request["descriptor"].items() if value is not None}
    tag = SchemeTag(int(fields.pop("scheme_tag")))
    arguments: Json = {
        name: unspell_float32(value) if name == "scale" else int(value) for name, value in fields.items()
    }
    make = _SCHEMES[tag]
    if "scale_type" in arguments:
        arguments["scale_type"] = hurray.Dtype.from_tag(arguments["scale_type"])
        make = make.asymmetric if "zero_point_buffer_index" in arguments else make.symmetric
    if tag is SchemeTag.PER_CHANNEL_AFFINE and arguments.pop("scale_type") != hurray.float32:
        raise hurray.InvalidDescriptorError("PerChannelAffine has no argument for another scale type")
    return str(make(**arguments).encode().hex())


def _decode_tensor(request: Json) -> Json:
    data = bytes.fromhex(request["hex"])
    descriptor = _descriptor(hurray.Descriptor.decode(data))
    # The decoder returns no length, and `encoded_len` is that of a new encoding, without a later version's fields.
    return {"descriptor": descriptor, "consumed": str(int.from_bytes(data[6:10], "little"))}


def _tensor(tensor: Any) -> Json:
    if isinstance(tensor, hurray.Composite):
        raise NotImplementedError("The bindings read composites, but do not show all that the protocol asks for.")
    buffers, layout = (
        [tensor.buffer(at).__array__().tobytes() for at in range(tensor.buffer_count)],
        tensor.descriptor.layout,
    )
    if isinstance(layout, hurray.BlockPagedLayout):
        index_type = f"<u{PageIndexType[layout.block_table_index_type.upper()].bits // 8}"
        table, starts = (np.frombuffer(buffer, index_type).tolist() for buffer in buffers[1:3])
        layout.validate_index_buffers(starts, table)
    return {"descriptor": _descriptor(tensor.descriptor), "buffers": [buffer.hex() for buffer in buffers]}


def _read_stream(source: bytes | str) -> Json:
    # By default, the reader allocates whatever size a handle claims.
    limit = len(source) if isinstance(source, bytes) else _MAX_PIPED_BUFFER
    return {"tensors": list(map(_tensor, hurray.StreamReader(source, max_buffer_bytes=limit)))}


def _file_tensors(data: bytes) -> Iterator[Json]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "vector.hrry")
        path.write_bytes(data)
        for name, tensor in hurray.load(str(path)).items():
            yield {"name": name, **_tensor(tensor)}


def _refusal(error: Exception) -> str | None:
    if not isinstance(
        error, hurray.InvalidDescriptorError | hurray.FileError | hurray.StreamError | hurray.BufferError
    ):
        return None
    return next((code for phrase, code in _CODE_OF_PHRASE.items() if phrase in str(error)), type(error).__name__)


if __name__ == "__main__":
    # The bindings show neither a member's role and name, nor which integer type a metadata value has.
    hidden = ("composites", "file_metadata")
    serve(
        {
            "name": "pyhurray",
            "version": version("pyhurray"),
            "profiles": ["quantization", "reader", "streams", "files", "disk"],
            "features": [feature for feature in manifest()["features"] if feature not in hidden],
        },
        {
            "quant.decode": _decode_scheme,
            "quant.encode": _encode_scheme,
            "tensor.decode": _decode_tensor,
            "stream.read": lambda request: _read_stream(bytes.fromhex(request["hex"])),
            "stream.pipe": lambda request: _read_stream(request["path"]),
            "file.read": lambda request: {
                "tensors": list(_file_tensors(bytes.fromhex(request["hex"]))),
                "metadata": [],
            },
        },
        _refusal,
    )
