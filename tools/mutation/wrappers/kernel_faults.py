"""Faults in the loops over elements, in each type, layout and scheme that they can touch."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

import hurray_ref as hr
from conformance.arrays.numbers import Array, has_values
from conformance.cases.kit.schemes import BLOCK_SIZES, STORAGE_TYPES
from conformance.runner.function_port import Answer
from conformance.suite import Json
from tools.mutation.wrappers.wrapper import Wrapper, descriptor_of

# Takes the elements in the tensor's shape, with their bytes along a last axis. None means that it does not apply.
Spoiler = Callable[[Array], Array | None]

_THRESHOLDS = (64, 256, 1024, 4096, 65536)
_HIGHEST_RANK = 8
_LAYOUTS = [tag for tag in hr.LayoutTag if tag.kind != "virtual"]


def _flat(elements: Array) -> Array:
    return elements.reshape(-1, elements.shape[-1]).copy()


def _count(elements: Array) -> int:
    return math.prod(elements.shape[:-1])


def _zeros_from(start: int, elements: Array) -> Array:
    flat = _flat(elements)
    flat[start:] = 0
    return flat


def _first_part_only(threshold: int, elements: Array) -> Array | None:
    return _zeros_from(threshold, elements) if _count(elements) > threshold else None


def _lanes_swapped(threshold: int, elements: Array) -> Array | None:
    if _count(elements) < threshold:
        return None
    flat, whole = _flat(elements), _count(elements) // 32 * 32
    flat[:whole] = flat[np.arange(whole) ^ 1]
    return flat


def _rest_dropped(step: int, threshold: int, elements: Array) -> Array | None:
    count = _count(elements)
    return _zeros_from(count - count % step, elements) if count >= threshold and count % step else None


def _index_wraps(threshold: int, elements: Array) -> Array | None:
    return _flat(elements)[np.arange(_count(elements)) % threshold] if _count(elements) > threshold else None


def _tile_tail(tile: int, axis: int, elements: Array) -> Array | None:
    """Along one of the two longest axes."""
    longest = sorted(np.argsort(elements.shape[:-1])[-2:])
    if len(longest) < 2 or min(elements.shape[own] for own in longest) <= min(tile, 128):
        return None
    spoiled = elements.copy()
    along = np.moveaxis(spoiled, longest[axis], 0)
    along[max(len(along) // tile, 1) * tile :] = 0
    return spoiled


def _spoiling(spoil: Spoiler, request: Json, right: Answer) -> Json:
    reply, descriptor = right(request), descriptor_of(request["hex"])
    shape = descriptor.static_shape if "ok" in reply else (0,)

    def spoiled(listed: str) -> str:
        found = spoil(np.frombuffer(bytes.fromhex(listed), np.uint8).reshape(*shape, -1))
        return listed if found is None else found.tobytes().hex()

    if not math.prod(shape) or len(shape) > _HIGHEST_RANK:
        return reply
    if request["op"] != "tensor.pack":
        return {"ok": spoiled(reply["ok"])}
    if hasattr(descriptor.layout, "nnz"):
        shape = (len(reply["ok"][0]) // 2,)
        return {"ok": [spoiled(reply["ok"][0]), *reply["ok"][1:]]} if shape[0] else reply
    elements = spoiled(request["elements"])
    return reply if elements == request["elements"] else right(request | {"elements": elements})


def _kernels() -> Iterator[tuple[str, str]]:
    """Each with the operation that runs it."""
    for tags in (list(hr.ElementType), _LAYOUTS):
        yield from ((tag.name.lower(), f"tensor.{action}") for tag in tags for action in ("elements", "pack"))
    yield from ((tag.name.lower(), "tensor.values") for tag in hr.ElementType if has_values(tag))
    for scheme, storages in STORAGE_TYPES.items():
        yield from ((scheme.name.lower(), f"tensor.{action}") for action in ("values", "elements", "pack"))
        yield from ((f"{scheme.name}-{storage.name}".lower(), "tensor.values") for storage in storages)


def _spoilers(aim: str, operation: str) -> Iterator[tuple[str, str, Spoiler]]:
    is_scheme = aim.upper() in hr.SchemeTag.__members__ and operation == "tensor.values"
    layout = hr.LayoutTag.__members__.get(aim.upper())
    for threshold in (*_THRESHOLDS, *([1 << 20] if is_scheme else [])):
        yield "first-part-only", str(threshold), partial(_first_part_only, threshold)
        yield "lanes-swapped", str(threshold), partial(_lanes_swapped, threshold)
        # The count of a Hilbert tensor is a power of two, and that of an MXFP tensor a multiple of 16.
        if aim != "hilbert":
            yield "tail-not-written", str(threshold), partial(_rest_dropped, 64 if "mxfp" in aim else 8, threshold)
        for workers in (3,) if aim == "hilbert" or "mxfp" in aim else (3, 4):
            yield "workers-drop-remainder", f"{workers}-from-{threshold}", partial(_rest_dropped, workers, threshold)
    yield from (("narrow-index", f"elements-{limit}", partial(_index_wraps, limit)) for limit in (256, 65536))
    is_by_entries = layout is not None and layout.kind == "sparse" and operation == "tensor.pack"
    if aim != "hilbert" and not is_by_entries and (is_scheme or not aim.startswith(("per_", "nf4", "mxfp"))):
        tiles = (16, 32, 64, 128, *([256, 1024] if (layout or is_scheme) and aim != "morton" else []))
        for tile, axis in product(tiles, (0, 1)):
            yield "tail-after-tile", f"{tile}-axis-{axis}", partial(_tile_tail, tile, axis)


def _own_kernel(size: int, axis: int, request: Json, right: Answer) -> Json:
    """For matrices of several blocks a line."""
    descriptor, reply = descriptor_of(request["hex"]), right(request)
    scheme, shape = vars(descriptor.quantization), descriptor.static_shape if "ok" in reply else ()
    is_hit = len(shape) == 2 and (scheme["block_size"], scheme["axis"]) == (size, axis) and shape[axis] > size
    return {"ok": "0" * len(reply["ok"])} if is_hit else reply


def _narrowed(spelled: str, limit: int, dtype: str) -> str:
    return bytes(np.frombuffer(bytes.fromhex(spelled), dtype) % limit).hex()


def _narrow_indices(buffer: int, limit: int, request: Json, right: Answer) -> Json:
    """The numbers in one index buffer lose their high bits."""
    dtype = "<u4" if getattr(descriptor_of(request["hex"]).layout, "index_type", 1) == 0 else "<u8"
    if "ok" not in (reply := right(request)):
        return reply
    buffers = list(request.get("buffers") or reply["ok"])
    if (narrow := _narrowed(buffers[buffer], limit, dtype)) == buffers[buffer]:
        return reply
    buffers[buffer] = narrow
    return right(request | {"buffers": buffers}) if "buffers" in request else {"ok": buffers}


def _narrow_parameters(field: str, limit: int, request: Json, right: Answer) -> Json:
    scheme = descriptor_of(request["hex"]).quantization
    index, buffers = getattr(scheme, field), list(request["buffers"])
    if index is None or "ok" not in (reply := right(request)):
        return right(request)
    digits = limit * (8 if "zero" in field else getattr(scheme, "scale_type").bits // 4)  # noqa: B009
    if len(buffers[index]) <= digits:
        return reply
    buffers[index] = (buffers[index][:digits] * (len(buffers[index]) // digits + 1))[: len(buffers[index])]
    return right(request | {"buffers": buffers})


def _narrow_tiles(limit: int, request: Json, right: Answer) -> Json:
    descriptor = descriptor_of(request["hex"])
    tile = getattr(descriptor.layout, "tile_shape")  # noqa: B009
    count = math.prod(-(-(length or 0) // size) for length, size in zip(descriptor.shape, tile, strict=True))
    return (
        _spoiling(partial(_index_wraps, limit * math.prod(tile)), request, right) if count > limit else right(request)
    )


def wrappers() -> Iterator[Wrapper]:
    for aim, operation in _kernels():
        for kind, variant, spoil in _spoilers(aim, operation):
            yield Wrapper(kind, variant, operation, partial(_spoiling, spoil), aim)
    for scheme, sizes in BLOCK_SIZES.items():
        for size in sizes:
            aims = [(f"{scheme.name}-{own.name}", 1) for own in STORAGE_TYPES[scheme]] + [(scheme.name, 0)]
            for aim, axis in aims:
                yield Wrapper(
                    "own-kernel", f"{size}-axis-{axis}", "tensor.values", partial(_own_kernel, size, axis), aim.lower()
                )
    for limit in (256, 65536):
        for operation in ("tensor.elements", "tensor.pack"):
            yield Wrapper("narrow-index", f"tiles-{limit}", operation, partial(_narrow_tiles, limit), "tiled")
            for aim, buffers in {
                "coo": [1],
                "csr": [1, 2],
                "csc": [1, 2],
                "csf": range(1, 7),
                "block_paged": [1, 2],
            }.items():
                for buffer in buffers:
                    yield Wrapper(
                        "narrow-index",
                        f"buffer-{buffer}-{limit}",
                        operation,
                        partial(_narrow_indices, buffer, limit),
                        aim,
                    )
        for aim in (tag.name.lower() for tag in list(hr.SchemeTag)[1:]):
            for field in ("scale_buffer_index", *(["zero_point_buffer_index"] if "affine" in aim else [])):
                variant = f"{field.removesuffix('_buffer_index')}s-{limit}"
                yield Wrapper("narrow-index", variant, "tensor.values", partial(_narrow_parameters, field, limit), aim)
