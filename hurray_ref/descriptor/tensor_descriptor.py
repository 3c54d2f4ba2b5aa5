"""The generated tensor descriptor, completed by the rules that are coded by hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, cast

from hurray_ref._generated import BufferHandle, CompositeHead, Device, ElementType, PerTensorAffine, PrivateLayout
from hurray_ref._generated.tensor import TensorDescriptorFields
from hurray_ref._generated.violations import broken
from hurray_ref.descriptor import geometry
from hurray_ref.descriptor.buffer_rules import check_sizes
from hurray_ref.wire.errors import HurrayError, UnsupportedError
from hurray_ref.wire.reading import byte_view


class TensorDescriptor(TensorDescriptorFields):
    """Everything about a tensor but its bytes: type, shape, layout, buffer table and optional sections.

    An axis of `None` is dynamic. A descriptor that exists breaks no rule that can be seen without its buffers.
    """

    @classmethod
    def decode(cls, data: Any, offset: int = 0, *, allow_private: bool = False) -> tuple[Self, int]:
        """Reads one descriptor from any bytes-like object, and returns it with the number of bytes that it took.

        Private layouts and memory classes are refused unless `allow_private` says that you have agreed on them.
        """
        try:
            descriptor, consumed = cls._decode(data, offset)
            check_sizes(descriptor)
            if not allow_private:
                descriptor._refuse_private()
        except HurrayError as error:
            # A rule across sections names its field, whose place the reader has not kept.
            if error.offset is None and error.rule:
                error.offset = _offset_of(error.field, data, offset)
            raise
        return descriptor, consumed

    def _check_rules(self) -> None:
        super()._check_rules()
        check_sizes(self)

    def _refuse_private(self) -> None:
        way_out = " (pass allow_private=True if you have agreed on it)"
        if type(self.layout) is PrivateLayout:
            found = f"the private layout {self.layout.extension_layout_id:#x}{way_out}"
            raise broken("private_layout.agreed", found, field="layout_tag")
        # The rules have let only private classes through without a name.
        if self.buffers and type(self.buffers[0].memory_class) is int:
            found = f"the private memory class {self.buffers[0].memory_class:#x}{way_out}"
            raise broken("buffer_handle.memory_class_agreed", found, field="buffers[0].memory_class")

    def with_scheme(self, scheme: PerTensorAffine) -> Self:
        """The same tensor with other per-tensor parameters. Far faster than `replace`, as no size can change."""
        if type(self.quantization) is not PerTensorAffine:
            raise UnsupportedError("Only a per-tensor affine descriptor holds its own parameters.")
        lowest, highest = geometry.integer_range(cast("ElementType", self.element_type))
        if type(scheme) is not PerTensorAffine or not lowest <= scheme.zero_point <= highest:
            return replace(self, quantization=scheme)
        return self.unchecked(**self.__dict__ | {"quantization": scheme})

    def tolerated_faults(self) -> Iterator[HurrayError]:
        """Faults that readers let pass, because upstream's own writers make them."""
        for index, handle in enumerate(self.buffers):
            is_accelerator = isinstance(handle.device, Device) and handle.device != Device.CPU
            if is_accelerator and handle.byte_size and handle.alignment < BufferHandle.page_alignment:
                found = f"an alignment of {handle.alignment}"
                yield broken("buffer_handle.device_page_aligned", found, field=f"buffers[{index}].alignment")

    @cached_property
    def static_shape(self) -> geometry.Shape:
        """The shape, or an error if an axis is dynamic."""
        if None in self.shape:
            raise UnsupportedError(
                f"Axis {self.shape.index(None)} is dynamic, so the elements have no addresses. "
                "Give it a length with dataclasses.replace(descriptor, shape=...)."
            )
        return cast("geometry.Shape", self.shape)

    @cached_property
    def element_bits(self) -> int:
        """The width of one stored element, be its type named or private."""
        return geometry.element_bits(self)

    @property
    def type_name(self) -> str:
        """The element type as the spec names it, such as "int4"."""
        element_type = self.element_type
        return element_type.name.lower() if isinstance(element_type, ElementType) else f"private {element_type:#x}"

    @property
    def min_data_size(self) -> int:
        """The fewest bytes that buffer 0 can have."""
        if isinstance(self.layout, PrivateLayout | CompositeHead):
            raise UnsupportedError(f"A {type(self.layout).__name__} has no data buffer of known size.")
        return geometry.byte_range(self, self.static_shape)[1]


def _offset_of(field: str | None, data: Any, start: int) -> int:
    # Imported late, as only a refusal needs them.
    from hurray_ref._generated import outlines
    from hurray_ref.wire.walk import spans_of

    spans = spans_of(outlines.tensor_descriptor, byte_view(data), start)
    return next((span.start for span in spans if field and span.path.startswith(field)), start)
