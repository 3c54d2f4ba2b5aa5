from dataclasses import replace

import pytest

import hurray_ref as hr
from tests.helpers import inputs_of

MATRIX = hr.TensorDescriptor("float32", (3, 4), [hr.BufferHandle(192)])


def test_the_specs_worked_example():
    expected = "48525259 01 00 3d000000 00000000 03 01 02000000 0300000000000000 0400000000000000 0000000000000000 01"
    assert MATRIX.encode() == bytes.fromhex(f"{expected} c000000000000000 40000000 00 000000")
    assert (MATRIX.encoded_len, MATRIX.min_data_size) == (61, 48)


def test_what_is_decoded_encodes_back_to_the_same_bytes(suite):
    for data in inputs_of(suite, "tensor.decode", valid=True):
        descriptor, consumed = hr.TensorDescriptor.decode(data)
        assert replace(descriptor).encode() == data[:consumed]


def test_a_signalling_nan_in_the_statistics_survives():
    data = bytearray(replace(MATRIX, statistics=hr.Statistics(0x08)).encode())
    data[-24:-16] = bytes.fromhex("010000000000f07f")
    assert hr.TensorDescriptor.decode(data)[0].encode() == data


def test_every_refusal_has_an_offset_inside_its_input(suite):
    for data in inputs_of(suite, "tensor.decode", valid=False):
        with pytest.raises(hr.HurrayError) as caught:
            hr.TensorDescriptor.decode(b"12345" + data, 5)
        assert 5 <= caught.value.offset <= 5 + len(data)


def test_a_rule_across_sections_points_at_its_field():
    data = bytearray(MATRIX.encode())
    data[45] = 47
    with pytest.raises(hr.InvalidBufferError, match="47 bytes in buffer 0, where 48 are needed") as caught:
        hr.TensorDescriptor.decode(data)
    assert (caught.value.field, caught.value.offset) == ("buffers[0].byte_size", 45)


def test_private_layouts_and_memory_classes_are_opt_in():
    for private in (
        replace(MATRIX, layout=hr.PrivateLayout(7, 0xF3, b"panel")),
        replace(MATRIX, buffers=[hr.BufferHandle(48, device=0xF0, memory_class=0xF1)]),
    ):
        with pytest.raises(hr.HurrayError, match="allow_private"):
            hr.TensorDescriptor.decode(private.encode())
        assert hr.TensorDescriptor.decode(private.encode(), allow_private=True)[0] == private


def test_the_rules_name_exactly_the_tags_of_the_enums():
    def accepted(offset, rule):
        for tag in range(0xF0):
            data = bytearray(MATRIX.encode())
            data[offset] = tag
            try:
                hr.TensorDescriptor.decode(data)
            except hr.HurrayError as error:
                if error.rule == rule:
                    continue
            yield tag

    assert list(accepted(14, "tensor.element_type_known")) == list(hr.ElementType)
    assert list(accepted(15, "tensor.layout_known")) == list(hr.LayoutTag)
    assert len(hr.ElementType) == 26


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"layout": hr.Strided((1,))}, "2 entries in strides"),
        ({"layout": hr.Tiled((2, 2), inner_strides=(1, 2))}, "inner_strides exactly when inner_layout == strided"),
        ({"layout": hr.Tiled((2, 2), inner_layout="tiled")}, "inner_tiles exactly when"),
        ({"layout": hr.PrivateLayout(7, 1)}, "no class of its own"),
        ({"layout": "row_major"}, "Expected RowMajor or"),
        ({"shape": 12}, "a sequence for shape"),
        ({"shape": (2**64 - 1,)}, "Pass None"),
        ({"buffers": [hr.BufferHandle(48)] * 256}, "num_buffers would be 256"),
        ({"quantization_padding": b"x"}, "without quantization"),
        ({"element_type": hr.LayoutTag.STRIDED}, "a member of ElementType"),
    ],
)
def test_fields_that_do_not_fit_together_are_named(changes, message):
    with pytest.raises(hr.InvalidArgumentError, match=message):
        replace(MATRIX, **changes)


def test_a_dynamic_axis_is_carried_but_gives_no_elements():
    dynamic = replace(MATRIX, shape=(None, 4))
    assert hr.TensorDescriptor.decode(dynamic.encode())[0].shape == (None, 4)
    with pytest.raises(hr.UnsupportedError, match="Axis 0 is dynamic"):
        hr.Tensor(dynamic, [bytes(192)]).to_numpy()
