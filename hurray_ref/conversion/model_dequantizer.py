"""Turns the quantized tensors of a model into plain ones."""

from typing import Any

import numpy as np

from hurray_ref._generated import CompositionRule
from hurray_ref.conversion.model import in_place_of
from hurray_ref.descriptor.geometry import SparseLayout
from hurray_ref.kernels.dtypes import dtype_of
from hurray_ref.tensors.composite import Composite
from hurray_ref.tensors.tensor import QuantizedTensor, Tensor
from hurray_ref.wire.errors import UnsupportedError


def dequantized(tensor: Tensor, dtype: Any = np.float32) -> Tensor:
    """The members of a composite too. Those of a partition or an overlay take the type of their head."""
    if isinstance(tensor, Composite):
        is_group = getattr(tensor.descriptor.layout, "composition_rule", None) is CompositionRule.GROUP
        members = [dequantized(m, np.float32 if is_group else dtype_of(tensor.descriptor)) for m in tensor.members]
        return Composite(tensor.descriptor, members, tensor.member_names)
    if not isinstance(tensor, QuantizedTensor):
        return tensor
    # A sparse correction replaces only where it has entries, and a dense one everywhere.
    if tensor.descriptor.composite_member and isinstance(tensor.descriptor.layout, SparseLayout):
        raise UnsupportedError("A sparse quantized member of an overlay cannot be dequantized on its own.")
    return in_place_of(tensor, Tensor.from_numpy(tensor.dequantize().astype(dtype, copy=False)))
