"""Burn's `DType` as serde spells it."""

from typing import Any

from hurray_ref.interop.burn.data import BOOL_TYPES
from hurray_ref.interop.burn.scheme import MAX_BLOCK_AXES, Native, PackedNative, PackedU32, Scheme, Store
from hurray_ref.wire.errors import UnsupportedError

_KEYS = {"value", "store", "mode", "tensor", "block"}
_PACKED: dict[str, type[PackedU32 | PackedNative]] = {"PackedU32": PackedU32, "PackedNative": PackedNative}


def spelled(dtype: Scheme | str) -> Any:
    if isinstance(dtype, str):
        return {"Bool": dtype.removeprefix("Bool(").removesuffix(")")} if dtype in BOOL_TYPES else dtype
    store = "Native" if isinstance(dtype.store, Native) else {type(dtype.store).__name__: dtype.store.dim}
    block = None
    if dtype.block is not None:
        size = {"storage": [*dtype.block, *[1] * (MAX_BLOCK_AXES - len(dtype.block))], "len": len(dtype.block)}
        block = {"size": size, "dtype": str(dtype.block_scale)}
    tensor = dtype.tensor_scale and str(dtype.tensor_scale)
    return {
        "QFloat": {"value": str(dtype.value), "store": store, "mode": "Symmetric", "tensor": tensor, "block": block}
    }


def parsed(dtype: Any) -> Scheme | str:
    """Anything of another shape raises one of Python's own errors, which the caller words."""
    if isinstance(dtype, str):
        # Up to 0.20, a bool has no store.
        return "Bool(Native)" if dtype == "Bool" else dtype
    if "Bool" in dtype:
        return f"Bool({dtype['Bool']})"
    fields = dtype["QFloat"]
    if set(fields) != _KEYS:
        raise UnsupportedError(f"Its scheme has the fields {sorted(fields)!r:.200}, as in no Burn from 0.19 to 0.23.")
    if fields["mode"] != "Symmetric":
        raise UnsupportedError(f"Its mode is {fields['mode']!r:.40}, and the file does not hold a table for that.")
    stores: list[Store] = (
        [Native()] if fields["store"] == "Native" else [_PACKED[k](dim) for k, dim in fields["store"].items()]
    )
    (store,), block = stores, fields["block"]
    return Scheme(
        fields["value"],
        store,
        block=block and block["size"]["storage"][: block["size"]["len"]],
        block_scale=block and block["dtype"],
        tensor_scale=fields["tensor"],
        any_store=True,
    )
