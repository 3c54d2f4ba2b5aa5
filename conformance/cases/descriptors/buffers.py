"""The buffer table."""

from itertools import product

from conformance._generated.enums import CompositionRule, Device, ElementType, LayoutTag, MemoryClass, SyncMode
from conformance.cases.kit import fields as make
from conformance.cases.kit.case import Cases
from conformance.cases.kit.fields import PRIVATE_TAGS, handle, name_of, tensor
from conformance.cases.kit.sample import Sample
from conformance.cases.kit.specimens import DATA_LAYOUTS, specimen

_HOST = Sample("tensor/buffer", "host", "One buffer in host memory.", tensor(ElementType.INT16, (3, 4), [24]))
_CUDA = _HOST.with_("cuda", "One buffer on a CUDA device.", buffers=[handle(24, 4096, Device.CUDA)])
_CLASSES_OF_DEVICE = {
    Device.CPU: (0, 1, 2),
    Device.CUDA: (0, 1, 2, 3),
    Device.ROCM: (0, 1, 2, 3),
    Device.METAL: (0, 1, 2),
    Device.VULKAN: (0, 1, 2, 3),
    Device.WEBGPU: (0,),
    Device.HEXAGON: (0, 1, 2),
    Device.LEVEL_ZERO: (0, 1, 2, 3),
    Device.OPENCL: (0, 1, 2),
}


def alignments() -> Cases:
    path = "buffers[0].alignment"
    for alignment in (
        0,
        3,
        63,
        65,
        96,
        4095,
        0x10040,
        0x1000040,
        0x80000040,
        0xFFFFFFFF,
        *(2**power for power in range(32)),
    ):
        name, doc = f"alignment-{alignment}", f"An alignment of {alignment}."
        buffers = [handle(24, alignment)]
        if alignment >= 64 and alignment.bit_count() == 1:
            yield from _HOST.with_(name, doc, buffers=buffers).both_ways()
        else:
            rule = "alignment_minimum" if alignment.bit_count() == 1 else "alignment_power_of_two"
            yield from _HOST.broken_both_ways(name, doc, f"buffer_handle.{rule}", path, buffers=buffers)
    one_byte = Sample(
        "tensor/buffer", "one-byte", "The smallest buffer that is not empty.", tensor(ElementType.INT8, (), [1])
    )
    yield one_byte.patched("one-byte-alignment-1", "buffer_handle.alignment_minimum", path, 1)
    empty = _HOST.with_("empty", "An empty buffer.", shape=[0], buffers=[handle(0)])
    for alignment in (1, 32):
        loose = empty.with_(
            f"empty-alignment-{alignment}", "An empty buffer, aligned below 64.", buffers=[handle(0, alignment)]
        )
        yield loose.decoded().or_refused("empty-buffer-alignment", "buffer_handle.alignment_minimum", empty.decoded())
    for alignment in (0, 3):
        yield empty.patched(f"empty-alignment-{alignment}", "buffer_handle.alignment_power_of_two", path, alignment)
    rule = "buffer_handle.device_page_aligned"
    loose = _HOST.with_(
        "cuda-alignment-64", "A device buffer aligned below a page.", rule, buffers=[handle(24, 64, Device.CUDA)]
    )
    yield loose.decoded().or_refused("device-alignment", rule, _CUDA.decoded())


def devices() -> Cases:
    for device, classes in _CLASSES_OF_DEVICE.items():
        standard = _HOST.with_(
            f"{name_of(device)}-standard", "A valid device and class.", buffers=[handle(24, 4096, device)]
        )
        for memory_class in (*MemoryClass, 0xF0):
            name = f"{name_of(device)}-{name_of(memory_class) if isinstance(memory_class, MemoryClass) else 'private'}"
            buffers = [handle(24, 4096, device, memory_class=memory_class)]
            if memory_class in classes:
                yield from standard.with_(name, standard.doc, buffers=buffers).both_ways()
            else:
                doc, rule = "The device has no such memory class.", "buffer_handle.memory_class_suits_device"
                yield from standard.broken_both_ways(name, doc, rule, "buffers[0].memory_class", buffers=buffers)
    for tag in (*range(0x09, 0xF0), 0xFF):
        yield _CUDA.patched(f"device-{tag:02x}", "buffer_handle.device_known", "buffers[0].device", tag)
    for tag in (*range(0x04, 0xF0), 0xFF):
        yield _CUDA.patched(
            f"memory-class-{tag:02x}", "buffer_handle.memory_class_known", "buffers[0].memory_class", tag
        )
    for tag in PRIVATE_TAGS:
        private = _HOST.with_(
            f"device-{tag:02x}", "A private device with standard memory.", buffers=[handle(24, 4096, tag)]
        )
        yield private.decoded().or_refused("private-device", "buffer_handle.device_known", _CUDA.decoded())
    for tag, memory_class in product((0xF0, 0xFE), (1, 2, 3, 0xEF, 0xF0, 0xFE, 0xFF)):
        if memory_class < 4:
            rule = "suits_device"
        elif memory_class in PRIVATE_TAGS:
            rule = "agreed"
        else:
            rule = "known"
        name, doc = (
            f"device-{tag:02x}-class-{memory_class:02x}",
            f"A private device with the class {memory_class:#04x}.",
        )
        buffers = [handle(24, 4096, tag, memory_class=memory_class)]
        yield _CUDA.broken(name, doc, f"buffer_handle.memory_class_{rule}", "buffers[0].memory_class", buffers=buffers)
        if rule != "agreed":
            yield _CUDA.refusal(name, doc, f"buffer_handle.memory_class_{rule}", buffers=buffers)


def sync_modes() -> Cases:
    path = "buffers[0].sync_mode"
    for mode in (SyncMode.EVENT, SyncMode.CONSUMER_STREAM):
        yield from _CUDA.with_(
            f"cuda-{name_of(mode)}", "A device buffer.", buffers=[handle(24, 4096, Device.CUDA, mode)]
        ).both_ways()
        doc, buffers = "A host buffer that is not synced.", [handle(24, sync_mode=mode)]
        yield from _HOST.broken_both_ways(
            f"cpu-{name_of(mode)}", doc, "buffer_handle.cpu_is_synced", path, buffers=buffers
        )
    for tag in (0x03, 0x04, 0x7F, 0x80, 0x81, 0xEF, 0xF0, 0xFE, 0xFF):
        yield _CUDA.patched(f"sync-mode-{tag:02x}", "buffer_handle.sync_mode_known", path, tag)
    for value in (0x01, 0x80):
        yield _HOST.patched(f"reserved-{value:02x}", "buffer_handle.reserved_zero", "buffers[0].reserved", value)


def several_buffers() -> Cases:
    sizes = [buffer["byte_size"] for buffer in specimen(LayoutTag.CSR).fields["buffers"]]
    buffers = [handle(size, 4096 << index, Device.CUDA, index) for index, size in enumerate(sizes)]
    doc = "Three buffers on one device, each with its own alignment and sync mode."
    three = specimen(LayoutTag.CSR).with_(buffers=buffers).sample("tensor/buffer", "three", doc)
    yield from three.both_ways()
    for index in range(3):
        for field, value in (("device", Device.ROCM), ("memory_class", MemoryClass.UNIFIED)):
            name = f"buffer-{index}-other-{field.replace('_', '-')}"
            yield three.patched(name, "tensor.buffers_colocated", f"buffers[{index}].{field}", value)
        for field, wrong, rule in (("alignment", 4097, "alignment_power_of_two"), ("reserved", 1, "reserved_zero")):
            yield three.patched(f"buffer-{index}-{field}", f"buffer_handle.{rule}", f"buffers[{index}].{field}", wrong)


def counts() -> Cases:
    for tag in DATA_LAYOUTS:
        sample = specimen(tag).sample(f"tensor/{name_of(tag)}", "int16", f"A small {name_of(tag)} tensor of int16.")
        buffers = sample.fields["buffers"]
        for name, table in (
            ("no-buffers", []),
            ("one-buffer-less", buffers[:-1]),
            ("one-buffer-more", [*buffers, handle(8)]),
        ):
            if table or name == "no-buffers":
                rule = "tensor.buffer_count" if table else "tensor.only_head_has_no_buffers"
                yield from sample.broken_both_ways(name, f"{len(table)} buffers.", rule, "num_buffers", buffers=table)
    group = tensor(ElementType.FLOAT32, (2,), [], make.head(CompositionRule.GROUP, 2))
    head = Sample("tensor/buffer", "head", "A head has no buffers.", group)
    rule = "tensor.only_head_has_no_buffers"
    yield from head.broken_both_ways(
        "head-with-buffer", "A head with a buffer.", rule, "num_buffers", buffers=[handle(8)]
    )


def offsets() -> Cases:
    for offset in (2, 64, 2**16, 2**32 + 2, 0x8877665544332210):
        shifted = _HOST.with_(
            f"offset-{offset:x}", "The elements end with the buffer.", byte_offset=offset, buffers=[handle(offset + 24)]
        )
        yield from shifted.both_ways()
        yield shifted.sized(offset + 24)
        yield shifted.patched(
            f"offset-{offset:x}-one-byte-short", "tensor.data_buffer_size", "buffers[0].byte_size", offset + 23
        )
    rule = "tensor.offset_inside_buffer"
    at_end = _HOST.with_("offset-at-end", "No size is known.", rule, shape=[make.DYNAMIC], byte_offset=24)
    for offset in (25, 26, 2**63, 2**64 - 2):
        doc = "The offset lies beyond the buffer."
        yield from at_end.broken_both_ways(f"offset-{offset:x}-beyond", doc, rule, "byte_offset", byte_offset=offset)
    yield from at_end.high_bytes(rule, "byte_offset", "offset")
    no_bytes = _HOST.with_("empty", "An empty buffer.", shape=[0], buffers=[handle(0)])
    yield no_bytes.patched("offset-1-in-empty-buffer", rule, "byte_offset", 1)
    doc, buffers = "Offset and size add up to 2**64.", [handle(2**64 - 2)]
    yield _HOST.broken(
        "offset-wraps", doc, "tensor.data_buffer_size", "byte_offset", byte_offset=2**64 - 24, buffers=buffers
    )


CASES = (alignments, devices, sync_modes, several_buffers, counts, offsets)
