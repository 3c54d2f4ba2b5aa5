import dataclasses
import mmap
import pickle
import tracemalloc

import hurray
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from tests.helpers import python

SCHEMES = [
    hr.PerTensorAffine(0.5, 128),
    hr.PerChannelAffine(0, 1, 2),
    hr.PerBlockAffine(1, 32, 1),
    hr.Nf4(0, 64, 1),
    hr.Mxfp(0, 32, 1),
]


def test_tags_tiers_and_lengths():
    assert [(s.scheme_tag, s.scheme_tag.tier, s.encoded_len) for s in SCHEMES] == [
        (1, 1, 16),
        (2, 1, 20),
        (3, 1, 24),
        (4, 2, 16),
        (5, 2, 16),
    ]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_decode_takes_any_bytes_at_any_offset_and_ignores_the_rest(scheme):
    data = b"abc" + scheme.encode() + b"\xff" * 5
    with mmap.mmap(-1, len(data)) as mapped:
        mapped.write(data)
        scattered = np.repeat(np.frombuffer(data, np.uint8), 2)[::2]
        for source in (data, bytearray(data), memoryview(data), np.frombuffer(data, np.uint32), scattered, mapped):
            assert hr.QuantizationDescriptor.decode(source, 3) == (scheme, scheme.encoded_len)
    assert hurray.decode_quantization(scheme.encode()).encode() == scheme.encode()


@pytest.mark.parametrize("scheme", SCHEMES)
def test_encode_into_writes_in_place_or_not_at_all(scheme):
    buffer = bytearray(b"\xee" * 30)
    assert scheme.encode_into(buffer, 2) == scheme.encoded_len
    assert buffer == b"\xee" * 2 + scheme.encode() + b"\xee" * (28 - scheme.encoded_len)
    short = bytearray(b"\xee" * (scheme.encoded_len - 1))
    with pytest.raises(hr.InvalidArgumentError, match="room for"):
        scheme.encode_into(short)
    assert set(short) == {0xEE}
    with pytest.raises(hr.ArgumentTypeError, match="writable"):
        scheme.encode_into(bytes(30))


def test_encode_into_does_not_copy_the_buffer():
    buffer = bytearray(1 << 20)
    tracemalloc.start()
    SCHEMES[2].encode_into(buffer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2048


def test_variants_are_immutable_values_that_suit_match():
    assert hr.Nf4(0, 32, 1) == hr.Nf4(axis=0, block_size=np.int64(32), scale_buffer_index=1) != hr.Mxfp(0, 32, 1)
    decoded = [hr.QuantizationDescriptor.decode(scheme.encode())[0] for scheme in SCHEMES]
    assert set(decoded) == set(SCHEMES) == set(pickle.loads(pickle.dumps(decoded)))
    with pytest.raises(dataclasses.FrozenInstanceError):
        decoded[3].axis = 1
    match decoded[2]:
        case hr.PerBlockAffine(axis, block_size, zero_point_buffer_index=None):
            assert (axis, block_size) == (1, 32)
        case _:
            pytest.fail("no match")


def test_symmetric_and_asymmetric_forms():
    assert hr.PerTensorAffine.symmetric(2) == hr.PerTensorAffine(2.0, 0)
    assert hr.PerChannelAffine.symmetric(0, 1).encode().hex() == "020101000000000001000000ffffffff03000000"
    assert hr.PerBlockAffine.asymmetric(1, 32, 1, 2, "float16") == hr.PerBlockAffine(
        1, 32, 1, 2, hr.ElementType.FLOAT16
    )
    assert [scheme.is_symmetric for scheme in SCHEMES[:3]] == [False, False, True]


def test_storage_types():
    assert [len(scheme.valid_storage_types) for scheme in SCHEMES] == [10, 10, 6, 1, 7]
    assert hr.Nf4.is_valid_storage_type(hr.ElementType.UINT4)
    assert not SCHEMES[3].is_valid_storage_type("int4")


def test_the_scale_is_a_float32():
    assert hr.PerTensorAffine(0.1).scale == float(np.float32(0.1))


NINE_ERRORS = [
    ("", "quantization_descriptor_too_short", 0),
    ("00", "invalid_quantization_scheme_tag", 0),
    ("60", "reserved_quantization_scheme_tag", 0),
    ("f0", "private_quantization_scheme_tag", 0),
    ("06", "unknown_quantization_scheme_tag", 0),
    ("01020000", "unsupported_scheme_version", 1),
    ("04010100" + "00" * 12, "reserved_quantization_flags_bits", 2),
    ("04010000" + "00" * 12, "invalid_block_size", 8),
    ("01010000" + "00" * 12, "invalid_quantization", 4),
]


def test_nine_distinct_errors():
    classes = set()
    for text, code, offset in NINE_ERRORS:
        with pytest.raises(hr.HurrayError) as caught:
            hr.QuantizationDescriptor.decode(bytes.fromhex(text))
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.code, error.offset, hr.RULES[error.rule].error) == (code, offset, code)
        assert isinstance(error, ValueError)
        classes.add(type(error))
    assert len(classes) == 9


@pytest.mark.parametrize("text", ["0102", "010200", "01010100", "04010100" + "00" * 11])
def test_a_short_input_is_reported_before_its_version_or_flags(text):
    with pytest.raises(hr.QuantizationDescriptorTooShortError):
        hr.QuantizationDescriptor.decode(bytes.fromhex(text))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: hr.Nf4(0, 12, 1), hr.InvalidBlockSizeError, "block_size = 12 .* power of two"),
        (lambda: hr.Nf4(-1, 8, 1), hr.InvalidArgumentError, "axis from 0 to 4294967295, got -1"),
        (lambda: hr.Nf4(0, 8.0, 1), hr.ArgumentTypeError, "an integer for block_size, got float"),
        (lambda: hr.Nf4(True, 8, 1), hr.ArgumentTypeError, "got bool"),
        (lambda: hr.PerTensorAffine(1e-50), hr.InvalidQuantizationError, "as a float32, is not a zero"),
        (lambda: hr.PerTensorAffine(1e39), hr.InvalidQuantizationError, "neither infinite"),
        (lambda: hr.PerTensorAffine("1"), hr.ArgumentTypeError, "a real number"),
        (lambda: hr.PerChannelAffine(0, 1, 0xFFFFFFFF), hr.InvalidArgumentError, "Pass None"),
        (lambda: hr.PerChannelAffine.asymmetric(0, 1, None), hr.InvalidArgumentError, "needs a zero_point"),
        (lambda: hr.PerBlockAffine(0, 2, 1, scale_type="float"), hr.InvalidArgumentError, "Choose from"),
        (lambda: hr.PerBlockAffine(0, 2, 1, scale_type="int8"), hr.InvalidQuantizationError, "float16, bfloat16"),
        (lambda: hr.QuantizationDescriptor.decode("0101"), hr.ArgumentTypeError, "bytes.fromhex"),
        (lambda: hr.QuantizationDescriptor.decode(b"", -1), hr.InvalidArgumentError, "offset"),
        (lambda: hr.Nf4.decode(SCHEMES[4].encode()), hr.ArgumentTypeError, "the bytes hold Mxfp"),
    ],
)
def test_wrong_arguments_get_a_clear_error(call, error, message):
    with pytest.raises(error, match=message):
        call()


ANYTHING = (
    st.none()
    | st.integers()
    | st.integers(0, 64)
    | st.floats()
    | st.text(st.characters(), max_size=3)
    | st.binary(max_size=3)
    | st.lists(st.integers(), max_size=1)
)


@given(st.sampled_from(SCHEMES), st.data())
def test_any_argument_gives_a_round_trip_or_our_own_error(scheme, data):
    name = data.draw(st.sampled_from([field.name for field in dataclasses.fields(scheme)]))
    try:
        changed = dataclasses.replace(scheme, **{name: data.draw(ANYTHING)})
    except hr.HurrayError:
        return
    assert hr.QuantizationDescriptor.decode(changed.encode())[0] == changed


def test_descriptors_do_not_import_numpy():
    program = """
import sys, hurray_ref as hr
descriptor = hr.TensorDescriptor("uint4", [8], [hr.BufferHandle(4), hr.BufferHandle(4)], quantization=hr.Nf4(0, 8, 1))
assert hr.TensorDescriptor.decode(descriptor.encode())[0] == descriptor
print("numpy" in sys.modules)
"""
    assert python("-c", program).stdout == "False\n"
