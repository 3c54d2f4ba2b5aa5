"""The reference behind the conformance suite's adapter protocol: `python -m hurray_ref.adapter`."""

import traceback

import hurray_ref as hr
from hurray_ref.adapter import containers, disk, tensors
from hurray_ref.adapter.tensors import Json, Operations

_OTHER_FEATURES = [
    *("statistics", "extension_types", "composites", "file_metadata"),
    *("writes_devices", "writes_shards", "writes_dynamic_axes"),
    *("packs_batches", "packs_quantized", "checks_packing", "large_files"),
]


def _hello(request: Json) -> Json:
    optional = (tag for enum in (hr.ElementType, hr.LayoutTag, hr.SchemeTag) for tag in enum if tag.tier > 1)
    layouts = (tag for tag in hr.LayoutTag if tag is not hr.LayoutTag.ROW_MAJOR and tag.kind != "virtual")
    written = (f"writes_{tag.name.lower()}" for tag in layouts)
    return {
        "name": "hurray-ref",
        "version": hr.__version__,
        "profiles": ["quantization", "reader", "writer", "numerics", "streams", "files", "disk"],
        "features": [*(tag.name.lower() for tag in optional), *written, *_OTHER_FEATURES],
    }


OPERATIONS: Operations = {"hello": _hello, **tensors.OPERATIONS, **containers.OPERATIONS, **disk.OPERATIONS}


def answer(request: Json) -> Json:
    if request["op"] not in OPERATIONS:
        return {"unsupported": request["op"]}
    try:
        return {"ok": OPERATIONS[request["op"]](request)}
    except hr.HurrayError as error:
        return {"error": error.code, "message": str(error), "rule": error.rule}
    except Exception as error:
        return {"bug": type(error).__name__, "message": traceback.format_exc()}
