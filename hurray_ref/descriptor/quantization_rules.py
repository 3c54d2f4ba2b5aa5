"""Rules between a quantization descriptor and its tensor."""

from __future__ import annotations

from typing import Any

from hurray_ref._generated import BlockPaged, Layout, Mxfp, PerBlockAffine, PerChannelAffine, PerTensorAffine, Scheme
from hurray_ref._generated.tensor import TensorDescriptorFields
from hurray_ref.descriptor.geometry import BlockScheme, SparseLayout, integer_range
from hurray_ref.wire.errors import HurrayError
from hurray_ref.wire.violations import broken


def check_quantization(descriptor: TensorDescriptorFields, scheme: Scheme) -> None:
    storage: Any = descriptor.element_type
    if storage not in scheme.valid_storage_types:
        raise wrong_storage(storage, type(scheme))
    if isinstance(scheme, PerTensorAffine):
        lowest, highest = integer_range(storage)
        if not lowest <= scheme.zero_point <= highest:
            found = f"the zero point {scheme.zero_point}, outside {lowest} to {highest}"
            raise broken("per_tensor_affine.zero_point_in_range", found, field="quantization.zero_point")
        return
    shape, layout = descriptor.shape, descriptor.layout
    if scheme.axis >= len(shape):
        raise broken("tensor.axis_exists", f"axis {scheme.axis} at rank {len(shape)}", field="quantization.axis")
    length = shape[scheme.axis]
    if length is None:
        raise broken("tensor.axis_static", f"a dynamic axis {scheme.axis}", field=f"shape[{scheme.axis}]")
    if isinstance(layout, BlockPaged):
        _check_paged(layout, scheme)
    if not isinstance(scheme, PerChannelAffine):
        _check_blocks(layout, scheme, length)


def wrong_storage(storage: int, scheme: type[Scheme]) -> HurrayError:
    allowed = ", ".join(option.name.lower() for option in scheme.valid_storage_types)
    found = f"{str(getattr(storage, 'name', storage)).lower()} for {scheme.__name__}, which takes {allowed}"
    return broken("tensor.storage_type_suits_scheme", found, field="element_type")


def _check_blocks(layout: Layout, scheme: BlockScheme, length: int) -> None:
    size, field = scheme.block_size, "quantization.block_size"
    if length and length % size == 0:
        return
    found = f"blocks of {size} along an axis of {length}"
    if isinstance(scheme, Mxfp):
        raise broken("mxfp.whole_blocks", found, field=field)
    if 0 < length < size:
        raise broken("tensor.block_fits_axis", found, field=field)
    if length % size and isinstance(layout, SparseLayout):
        raise broken("tensor.sparse_blocks_whole", found, field=field)


def _check_paged(layout: BlockPaged, scheme: PerChannelAffine | BlockScheme) -> None:
    if isinstance(scheme, PerChannelAffine):
        if scheme.axis == 0:
            raise broken("block_paged.channels_not_tokens", "channels along axis 0", field="quantization.axis")
    elif not isinstance(scheme, PerBlockAffine):
        raise broken("block_paged.scheme_composes", type(scheme).__name__, field="quantization.scheme_tag")
    elif scheme.axis != 0 or scheme.block_size != layout.page_size:
        found = f"blocks of {scheme.block_size} along axis {scheme.axis}, and pages of {layout.page_size}"
        raise broken(
            "block_paged.blocks_are_pages", found, field=f"quantization.{'axis' if scheme.axis else 'block_size'}"
        )
