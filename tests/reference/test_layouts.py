import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from conformance._generated.enums import ElementType
from conformance.cases.kit import example
from conformance.cases.kit import fields as make
from conformance.cases.oracle import addressing
from conformance.cases.oracle.addressing import addresses
from hurray_ref.kernels.dtypes import as_bits
from tests.helpers import assert_same_bits, examples

RANDOM = np.random.default_rng(0)
CUBE = (RANDOM.standard_normal((16, 16, 16)) * (RANDOM.random((16, 16, 16)) < 0.3)).astype(np.float32) + np.float32(0)
LAYOUTS = [
    "column_major",
    "morton",
    "hilbert",
    "coo",
    "csf",
    hr.Csf(0, (2, 0, 1)),
    hr.Strided((-1, 300, -17)),
    hr.Tiled((3, 5, 2)),
]


@st.composite
def dense_layouts(draw, shape, depth=0):
    def simple():
        strides = st.lists(st.integers(-9, 9), min_size=len(shape), max_size=len(shape))
        return draw(
            st.sampled_from([make.ROW_MAJOR, make.COLUMN_MAJOR]) | strides.map(lambda steps: make.strided(*steps))
        )

    choice = draw(st.integers(0, 2))
    if choice == 0 or depth == 3:
        return simple()
    if choice == 1 and not depth:
        return make.morton(*(max((n - 1).bit_length(), 1) + draw(st.integers(0, 1)) for n in shape))
    tile = [draw(st.sampled_from([d for d in range(1, 7) if not depth or n % d == 0])) for n in shape]
    return make.tiled(tile, simple(), draw(dense_layouts(tile, depth + 1)))


def tensor_of(source):
    return hr.Tensor(hr.TensorDescriptor.decode(bytes.fromhex(source.request["hex"]))[0], source.buffers)


@examples(300)
@given(st.lists(st.integers(1, 5), min_size=1, max_size=3), st.sampled_from(ElementType), st.integers(0, 3), st.data())
def test_dense_layouts_agree_with_the_oracle_both_ways(shape, element_type, lead, data):
    source = example.dense(element_type, shape, data.draw(dense_layouts(shape)), lead=lead)
    tensor = tensor_of(source)
    elements = tensor.to_numpy()
    assert as_bits(elements, element_type.bits).tobytes().hex() == source.read("a/b", "", "").vector.expect["ok"]
    if len(set(addresses(source.fields["layout"], shape).values())) < elements.size:
        with pytest.raises(hr.HurrayError, match="same address"):
            tensor.with_layout(tensor.descriptor.layout)
        return
    rewritten = tensor.with_layout(tensor.descriptor.layout, byte_offset=tensor.descriptor.byte_offset)
    assert rewritten.descriptor == tensor.descriptor
    assert_same_bits(rewritten.to_numpy(copy=True), elements)


@pytest.mark.parametrize(("rank", "order"), [(2, 7), (2, 8), (3, 5), (4, 4), (5, 3), (6, 3), (7, 2)])
def test_a_large_hilbert_curve_agrees_with_the_oracle(rank, order):
    count = 1 << rank * order
    descriptor = hr.TensorDescriptor(
        "uint32", [1 << order] * rank, [hr.BufferHandle(4 * count)], layout=hr.Hilbert(order, rank)
    )
    addresses = hr.Tensor(descriptor, [np.arange(count, dtype=np.uint32)]).to_numpy()
    for address in RANDOM.integers(0, count, 2000).tolist():
        assert addresses[addressing.hilbert_point(address, rank, order)] == address


@pytest.mark.parametrize(
    "layout", ["morton", "hilbert", "column_major", hr.Tiled((48, 20), inner_layout="column_major")]
)
def test_a_tensor_of_many_pieces_round_trips(layout):
    array = RANDOM.integers(0, 2**16, (1024, 1024), np.uint16)
    assert_same_bits(hr.Tensor.from_numpy(array, layout).to_numpy(copy=True), array)


@pytest.mark.parametrize(
    "layout", ["column_major", hr.Strided((-1, 300, -17)), hr.Tiled((16, 16, 16), inner_layout="column_major")]
)
def test_a_view_is_given_wherever_numpy_can_express_one(layout):
    tensor = hr.Tensor.from_numpy(CUBE, layout)
    assert np.shares_memory(tensor.to_numpy(), np.asarray(tensor.buffers[0]))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("per_tensor_affine", {"storage": "uint8"}),
        ("per_channel_affine", {"storage": "uint4", "axis": 1}),
        ("per_block_affine", {"storage": "int2", "block_size": 4, "axis": 0}),
        ("nf4", {"block_size": 8}),
        ("mxfp", {"storage": "float6_e3m2", "block_size": 16, "axis": 1}),
    ],
)
def test_quantized_tensors_keep_their_values_in_any_layout(layout, scheme, options):
    tensor = hr.quantize(CUBE, scheme, **options)
    moved = tensor.with_layout(layout)
    moved.validate()
    np.testing.assert_array_equal(moved.dequantize(), tensor.dequantize())


def test_partial_blocks_are_padded_in_column_major_too():
    tensor = hr.quantize(CUBE[:5, :3, 0], "per_block_affine", axis=0, block_size=4)
    moved = tensor.with_layout("column_major")
    assert len(moved.buffers[0]) == 8 * 3
    assert_same_bits(moved.dequantize(), tensor.dequantize())


def test_paged_tensors():
    paged = hr.Tensor.from_numpy(CUBE, hr.BlockPaged(page_size=4, num_pages=6, num_seqs=3), lengths=[5, 0, 11])
    assert_same_bits(paged.to_numpy(lengths=[5, 0, 11]), CUBE)
    assert_same_bits(paged.token(2, 1), CUBE[6])
    assert_same_bits(paged.with_layout("row_major", lengths=[5, 0, 11]).to_numpy(), CUBE)
    for forced in ({}, {"lengths": [16, 0]}):
        assert_same_bits(hr.Tensor.from_numpy(CUBE, "block_paged", **forced).to_numpy(), CUBE)
    for call, message in (
        (paged.to_numpy, "Pass lengths"),
        (lambda: paged.to_numpy(lengths=[5, 11]), "Expected 3 lengths"),
        (lambda: paged.to_numpy(lengths=[9, 0, 7]), "pages for only 8"),
        (lambda: paged.token(0, 8), "token from 0 to 7"),
    ):
        with pytest.raises(hr.HurrayError, match=message):
            call()


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_a_quantized_tensor_can_be_paged(axis):
    tensor = hr.quantize(CUBE, "per_channel_affine", storage="uint4", axis=axis)
    paged = tensor.with_layout(hr.BlockPaged(4, 6, 2), lengths=[7, 9])
    assert isinstance(paged.scheme, hr.PerChannelAffine if axis else hr.PerBlockAffine)
    assert_same_bits(paged.dequantize(lengths=[7, 9]), tensor.dequantize())
    assert_same_bits(paged.token(1, 8), tensor.dequantize()[15])


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (hr.Strided((0, 16, 1)), "same address"),
        (hr.Strided((1, 1)), "3 entries in strides"),
        (hr.Tiled((0, 1, 1)), "at least one element"),
        (hr.Morton((1, 4, 4)), "enough bits"),
        (hr.Tiled((2**20,) * 3), "max_dense_bytes"),
        ("csr", "two axes"),
        ("tiles", "Unknown layout"),
    ],
)
def test_a_layout_that_cannot_hold_the_array_is_refused(layout, message):
    with pytest.raises(hr.HurrayError, match=message):
        hr.Tensor.from_numpy(CUBE, layout)


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil"])
def test_scipy_both_ways(form):
    matrix = scipy.sparse.coo_array(CUBE[0, :, :11]).asformat(form)
    tensor = hr.from_scipy(matrix)
    assert tensor.buffers == hr.Tensor.from_numpy(CUBE[0, :, :11], "coo" if form == "lil" else form).buffers
    assert_same_bits(hr.to_scipy(tensor).toarray(), matrix.toarray())


def test_scipy_duplicates_are_summed_and_higher_ranks_work():
    twice = scipy.sparse.coo_array(([1, 2, 4], ([1, 0, 1], [1, 0, 1])), shape=(2, 2))
    assert hr.from_scipy(twice).to_numpy().tolist() == [[2, 0], [0, 5]]
    assert twice.nnz == 3
    assert_same_bits(hr.to_scipy(hr.Tensor.from_numpy(CUBE, "csf")).toarray(), CUBE)


def test_a_tiny_tensor_is_not_made_dense_beyond_the_limit(monkeypatch):
    sparse = hr.TensorDescriptor("int8", (2**20, 2**20), [hr.BufferHandle(0)] * 2, layout=hr.Coo(0))
    broadcast = hr.TensorDescriptor("int8", (2**20, 2**20), [hr.BufferHandle(1)], layout=hr.Strided((0, 0)))
    quantized = hr.TensorDescriptor(
        "int8", (2**20, 2**20), [hr.BufferHandle(1)], layout=hr.Strided((0, 0)), quantization=hr.PerTensorAffine(1)
    )
    view = hr.Tensor(broadcast, [b"\7"])
    assert view.to_numpy()[12345, 678] == 7
    for call in (
        hr.Tensor(sparse, [b"", b""]).to_numpy,
        lambda: view.to_numpy(copy=True),
        hr.Tensor(quantized, [b"\7"]).dequantize,
    ):
        with pytest.raises(hr.LimitError, match="max_dense_bytes"):
            call()
    small = hr.Tensor.from_numpy(np.zeros((100, 100)), "coo")
    monkeypatch.setattr(hr.limits, "max_dense_bytes", 100)
    with pytest.raises(hr.LimitError):
        small.to_numpy()


@pytest.mark.parametrize("layout", ["column_major", "coo", "csf"])
def test_the_highest_rank_works_although_numpy_takes_fewer_indices(layout):
    shape = (2, *[1] * (hr.TensorDescriptor.max_rank - 2), 64)
    values = np.random.default_rng(0).standard_normal(shape, np.float32)
    tensor, codes = hr.Tensor.from_numpy(values, layout), hr.quantize(values, "per_channel_affine", symmetric=False)
    assert_same_bits(tensor.to_numpy(), values)
    # A CSF tensor cannot be a shard.
    if layout != "csf":
        assert_same_bits(hr.Composite.overlay(values, [((0,) * len(shape), tensor)], add=True).to_numpy(), 2 * values)
    np.testing.assert_array_equal(codes.with_layout(layout).dequantize(), codes.dequantize())
