import pickle
from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest

import hurray_ref as hr
from hurray_ref.kernels.dtypes import DTYPES
from tests.helpers import assert_same_bits

TENSORS = {
    "float": hr.Tensor.from_numpy(np.ones(3, np.float32)),
    "int": hr.Tensor.from_numpy(np.ones(3, np.int8)),
    "bool": hr.Tensor.from_numpy(np.ones(3, bool)),
    "quantized": hr.quantize(np.ones(3), "per_tensor_affine"),
}


@pytest.mark.parametrize("have", TENSORS)
@pytest.mark.parametrize("want", TENSORS)
def test_narrowing_never_converts(have, want):
    tensor = TENSORS[have]
    assert tensor.kind == have
    if have == want:
        assert getattr(tensor, f"as_{want}")() is tensor
    else:
        with pytest.raises(hr.ArgumentTypeError, match=rf"^Expected {want} handle, got {have}\. \w"):
            getattr(tensor, f"as_{want}")()


@pytest.mark.parametrize("convert", [np.asarray, np.array, hr.Tensor.from_numpy, lambda tensor: tensor.to_numpy()])
def test_codes_are_never_passed_off_as_values(convert):
    with pytest.raises(hr.ArgumentTypeError, match=r"dequantize\(\)"):
        convert(TENSORS["quantized"])


def test_plain_tensors_share_their_memory():
    array = np.arange(12.0).reshape(3, 4)
    tensor = hr.Tensor.from_numpy(array)
    for view in (tensor.to_numpy(), np.asarray(tensor), np.asarray(tensor, copy=False), np.from_dlpack(tensor)):
        assert np.shares_memory(view, array)
        assert_same_bits(view, array)
    assert not np.shares_memory(np.array(tensor), array)
    assert not np.shares_memory(tensor.to_numpy(copy=True), array)
    assert np.asarray(tensor, np.float32).dtype == np.float32


def test_what_needs_a_copy_or_has_no_dlpack_type_says_so():
    with pytest.raises(ValueError, match="without a copy"):
        np.asarray(TENSORS["bool"], copy=False)
    with pytest.raises(BufferError, match="without a copy"):
        np.from_dlpack(TENSORS["bool"], copy=False)
    assert np.from_dlpack(TENSORS["bool"]).all()
    with pytest.raises(BufferError, match="bfloat16"):
        np.from_dlpack(hr.Tensor.from_numpy(np.ones(2, ml_dtypes.bfloat16)))


@pytest.mark.parametrize("element_type", hr.ElementType)
def test_every_type_keeps_its_bits_through_an_array(element_type):
    size = max(element_type.bits // 8, 1)
    raw = np.random.default_rng(0).integers(1, 255, (700, 777, size), np.uint8) & min((1 << element_type.bits) - 1, 255)
    array = raw.view(DTYPES[element_type])[..., 0].T
    is_raw = element_type is hr.ElementType.FLOAT128
    tensor = hr.Tensor.from_bits(array, element_type) if is_raw else hr.Tensor.from_numpy(array)
    assert (tensor.element_type, tensor.nbytes) == (element_type, -(-array.size * element_type.bits // 8))
    assert_same_bits(pickle.loads(pickle.dumps(tensor)).to_numpy(), array)


def test_big_endian_arrays_and_loose_booleans_are_normalised():
    for dtype in (">i4", ">f8", ">c8"):
        array = np.array([1, 258], dtype)
        assert hr.Tensor.from_numpy(array).buffers[0] == array.astype(array.dtype.newbyteorder()).tobytes()
    assert hr.Tensor.from_numpy(np.array([2, 0, 255], np.uint8).view(bool)).buffers[0] == b"\x05"


@pytest.mark.parametrize(
    "array", [np.ones(2, np.longdouble), np.array(["a"]), np.array([None]), np.ma.array([1]), [[1], [1, 2]]]
)
def test_arrays_that_the_format_cannot_hold_are_refused(array):
    with pytest.raises(hr.ArgumentTypeError):
        hr.Tensor.from_numpy(array)


def test_buffers_must_match_their_handles():
    descriptor = TENSORS["float"].descriptor
    for buffers in ([bytes(11)], [bytes(13)], [], [bytes(12)] * 2):
        with pytest.raises(hr.TruncatedError, match="for handles of"):
            hr.Tensor(descriptor, buffers)


def test_tolerated_faults_are_listed_but_not_raised():
    descriptor = replace(TENSORS["float"].descriptor, buffers=[hr.BufferHandle(12, device="cuda")])
    partial = hr.quantize(np.ones((2, 3)), "per_block_affine", storage="int4", block_size=2)
    partial.buffers[0][1] |= 0x10
    for tensor, rule in (
        (hr.Tensor(descriptor, [bytes(12)]), "buffer_handle.device_page_aligned"),
        (partial, "tensor.block_padding_zero"),
    ):
        tensor.validate()
        assert [fault.rule for fault in tensor.faults()] == [rule]
