"""`hr.quantize`: checks the request, makes the buffers, and runs the scheme's kernel."""

import math
from functools import lru_cache
from typing import Any, NamedTuple, cast, get_args

from hurray_ref._generated import (
    BufferHandle,
    ElementType,
    Mxfp,
    Nf4,
    PerBlockAffine,
    PerChannelAffine,
    PerTensorAffine,
    RowMajor,
    Scheme,
    SchemeTag,
)
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor import geometry
from hurray_ref.descriptor.tensor_descriptor import TensorDescriptor
from hurray_ref.kernels import quantizers
from hurray_ref.kernels.dtypes import DTYPES
from hurray_ref.kernels.memory import aligned_zeros
from hurray_ref.kernels.pieces import Grouping
from hurray_ref.kernels.quantize_job import QuantizeJob
from hurray_ref.resource_limits import limits
from hurray_ref.tensors import contents, given_parameters
from hurray_ref.tensors.arranging import as_array, bytes_of
from hurray_ref.tensors.tensor import QuantizedTensor, Tensor, assemble, dense_size
from hurray_ref.tensors.values import grouping_of
from hurray_ref.wire import kinds
from hurray_ref.wire.errors import ArgumentTypeError, InvalidArgumentError
from hurray_ref.wire.reading import names_in

_SCHEMES: dict[int, Any] = {scheme.scheme_tag: scheme for scheme in get_args(Scheme)}
_FLOAT_TYPES = {DTYPES[tag].type for tag in ElementType if tag.kind == "float" and tag is not ElementType.FLOAT128}
_DEFAULTS: dict[type, dict[str, Any]] = {
    PerTensorAffine: {"storage": ElementType.INT8},
    PerChannelAffine: {"storage": ElementType.INT8, "axis": 0},
    PerBlockAffine: {"storage": ElementType.INT8, "axis": -1, "block_size": 32},
    Nf4: {"storage": ElementType.UINT4, "axis": -1, "block_size": 64},
    Mxfp: {"storage": ElementType.FLOAT8_E4M3, "axis": -1, "block_size": 32},
}


class _Plan(NamedTuple):
    descriptor: TensorDescriptor
    storage: ElementType
    scale_type: ElementType
    grouping: Grouping
    parameter_count: int
    is_symmetric: bool
    quantizer: quantizers.Quantizer


def quantize(
    array: Any,
    scheme: SchemeTag | str,
    *,
    storage: ElementType | str | None = None,
    axis: int | None = None,
    block_size: int | None = None,
    symmetric: bool | None = None,
    scale_type: ElementType | str | None = None,
    scale: Any = None,
    zero_point: Any = None,
    threads: int | None = None,
) -> QuantizedTensor:
    """Quantizes an array of finite floats into a row-major tensor.

    | `scheme` | `storage` | `axis` | `block_size` |
    |---|---|---|---|
    | "per_tensor_affine" | int8 | | |
    | "per_channel_affine" | int8 | 0 | |
    | "per_block_affine" | int8 | -1 | 32 |
    | "nf4" | uint4 | -1 | 64 |
    | "mxfp" | float8_e4m3 | -1 | 32 |

    The table gives the defaults. Affine schemes are `symmetric`, without zero points, if the storage is signed.
    Per-block affine takes a `scale_type` of float16, bfloat16 or float32, the default. `scale` and `zero_point`
    replace the computed parameters: one number, a flat array in the format's order, or an array with the input's
    axes. Values beyond their reach saturate. `threads` limits the threads used on a large array.
    """
    if isinstance(array, Tensor):
        limits.check_dense(dense_size(array), array.nbytes)
    values = as_array(array)
    if values.dtype.type not in _FLOAT_TYPES:
        raise ArgumentTypeError(f"Expected floats to quantize, got {values.dtype}. Convert them with astype.")
    if scale is not None and symmetric is None:
        symmetric = zero_point is None
    is_given = scale is not None or zero_point is not None
    request = (values.shape, scheme, storage, axis, block_size, symmetric, scale_type, is_given)
    try:
        plan = _plan(*request)
    except TypeError:
        # The cache refuses unhashable arguments before our checks can name them.
        plan = _plan.__wrapped__(*request)
    descriptor, count = plan.descriptor, plan.parameter_count
    data = aligned_zeros(descriptor.buffers[0].byte_size)
    scales = aligned_zeros(count * plan.scale_type.bits // 8).view(DTYPES[plan.scale_type])
    zero_points = (
        None if plan.is_symmetric else aligned_zeros(count * contents.ZERO_POINT.itemsize).view(contents.ZERO_POINT)
    )
    if is_given:
        given_parameters.fill(descriptor, plan.grouping, scales, zero_points, scale, zero_point)
    if values.size:
        buffers = (data, scales, zero_points)
        job = QuantizeJob(
            values if values.ndim else values[None], plan.grouping, plan.quantizer, plan.storage, buffers, threads
        )
        job.run(choose_parameters=not is_given)
    elif not is_given:
        scales[...] = 1
    parameters = [array for array in (scales, zero_points) if array is not None]
    if type(descriptor.quantization) is PerTensorAffine:
        descriptor = descriptor.with_scheme(PerTensorAffine(*(array.item() for array in parameters)))
        parameters = []
    return cast("QuantizedTensor", assemble(descriptor, (data.data, *map(bytes_of, parameters))))


@lru_cache(maxsize=256, typed=True)
def _plan(
    shape: geometry.Shape,
    name: Any,
    storage: Any,
    axis: Any,
    block_size: Any,
    symmetric: Any,
    scale_type: Any,
    is_given: bool,
) -> _Plan:
    tag = kinds.Tag(SchemeTag).coerce(name, "scheme")
    if tag not in _SCHEMES:
        raise InvalidArgumentError(f"No scheme has the tag {tag}.")
    variant = _SCHEMES[tag]
    defaults = _DEFAULTS[variant]
    storage = kinds.Tag(ElementType).coerce(defaults["storage"] if storage is None else storage, "storage")
    if storage not in variant.valid_storage_types:
        allowed = names_in(ElementType, variant.valid_storage_types)
        found = f"{names_in(ElementType, [storage])} for {variant.__name__}, which takes {allowed}"
        raise broken("tensor.storage_type_suits_scheme", found, field="element_type")
    is_affine = hasattr(variant, "is_symmetric")
    if symmetric is None:
        symmetric = not is_affine or storage.kind == "signed"
    if not kinds.Boolean().coerce(symmetric, "symmetric") and not is_affine:
        raise InvalidArgumentError(f"{variant.__name__} has no zero points, so it is always symmetric.")
    scheme = _scheme(variant, len(shape), {"axis": axis, "block_size": block_size}, symmetric, scale_type)
    scale_type = getattr(scheme, "scale_type", ElementType.FLOAT32)
    grouping = grouping_of(scheme, shape)
    count = math.prod(grouping.grid_shape)
    sizes = [geometry.packed_size(math.prod(geometry.stored_shape(RowMajor(), scheme, shape)), storage.bits)]
    if variant is not PerTensorAffine:
        sizes.append(count * scale_type.bits // 8)
        if not symmetric:
            sizes.append(count * contents.ZERO_POINT.itemsize)
    descriptor = TensorDescriptor(storage, shape, tuple(map(BufferHandle, sizes)), quantization=scheme)
    quantizer: quantizers.Quantizer
    if is_affine:
        affine = quantizers.NarrowAffine if storage.bits < 8 and not is_given else quantizers.Affine
        quantizer = affine(storage, scale_type, symmetric=symmetric, in_blocks=variant is PerBlockAffine)
    elif variant is Nf4:
        quantizer = quantizers.NormalFloat(storage)
    else:
        quantizer = (quantizers.MicroscaledFloat if storage.kind == "float" else quantizers.MicroscaledInteger)(storage)
    return _Plan(descriptor, storage, scale_type, grouping, count, symmetric, quantizer)


def _scheme(variant: Any, rank: int, options: dict[str, Any], symmetric: bool, scale_type: Any) -> Scheme:
    """The quantization descriptor. Per-tensor affine gets its real parameters once they are known."""
    defaults = _DEFAULTS[variant]
    for option, value in options.items():
        if value is not None and option not in defaults:
            raise InvalidArgumentError(f"{variant.__name__} takes no {option}.")
    fields = {
        option: defaults[option] if value is None else value for option, value in options.items() if option in defaults
    }
    if variant is PerTensorAffine:
        fields["scale"] = 1.0
    elif rank == 0:
        raise InvalidArgumentError(f'A scalar has no axis for {variant.__name__}. Use "per_tensor_affine".')
    else:
        fields["axis"] = kinds.Integer(-rank, rank - 1).coerce(fields["axis"], "axis") % rank
        fields["scale_buffer_index"] = 1
        if not symmetric:
            fields["zero_point_buffer_index"] = 2
    if scale_type is not None:
        scale_type = kinds.Tag(ElementType).coerce(scale_type, "scale_type")
        if variant is PerBlockAffine:
            fields["scale_type"] = scale_type
        elif scale_type != (fixed := getattr(variant, "scale_type", ElementType.FLOAT32)):
            raise InvalidArgumentError(f"The scales of {variant.__name__} are always {fixed.name.lower()}.")
    return cast("Scheme", variant(**fields))
