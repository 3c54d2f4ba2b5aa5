"""What the files of Burn 0.19 to 0.21 do differently."""

from collections.abc import Mapping
from typing import Any

from hurray_ref.interop.burn.data import TensorData
from hurray_ref.wire.errors import UnsupportedError

_KEYS = {"value", "param", "store", "level", "mode"}


def is_earlier_scheme(dtype: Any) -> bool:
    return isinstance(dtype, Mapping) and set(dtype.get("QFloat", ())) == _KEYS


def modernized(dtype: Any) -> Any:
    """An earlier scheme as 0.22 spells it."""
    fields = dtype["QFloat"]
    level, tensor, block = fields["level"], fields["param"], None
    if level != "Tensor":
        if set(level) != {"Block"}:
            raise UnsupportedError(f"Its scales have the level {level!r:.60}, which no stable release of Burn has.")
        tensor, block = None, {"size": level["Block"], "dtype": fields["param"]}
    store = {"PackedU32": 0} if fields["store"] == "U32" else fields["store"]
    return {
        "QFloat": {"value": fields["value"], "store": store, "mode": fields["mode"], "tensor": tensor, "block": block}
    }


def check_layout(data: TensorData) -> None:
    """Refuses a tensor with an earlier scheme if its bytes may lie otherwise than they do today."""
    scheme = data.scheme
    if getattr(scheme.store, "dim", 0):
        raise UnsupportedError(
            "Before 0.22, Burn had no one byte order for codes that are packed along an outer axis. "
            "Dequantize it in the Burn that wrote it."
        )
    if scheme.block and all(data.shape):
        (first, *others), (length, *lengths) = scheme.block, data.shape[-len(scheme.block) :]
        if others != lengths or length % first:
            raise UnsupportedError(
                f"Before 0.22, Burn's CPU backends took a block as a run of elements, and its GPU backends as a "
                f"rectangle. For {list(scheme.block)} in this shape these differ, and the file names no backend. "
                "Dequantize it in the Burn that wrote it."
            )
