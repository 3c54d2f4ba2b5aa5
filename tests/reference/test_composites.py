import io
import itertools

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from tests.helpers import assert_same_bits

GRID = np.arange(24, dtype=np.float32).reshape(4, 6)


def test_builders_nest_and_survive_a_stream_and_a_file(tmp_path):
    inner = hr.Composite.partition(
        (4, 3), [((2, 0), GRID[2:, 3:]), ((0, 0), hr.Tensor.from_numpy(GRID[:2, 3:], "csr"))]
    )
    outer = hr.Composite.partition((4, 6), [((0, 0), GRID[:, :3]), ((0, 3), inner)])
    stream = io.BytesIO()
    hr.write_stream(stream, [hr.Composite.group([outer, GRID]), GRID])
    group, _ = hr.read_stream(io.BytesIO(stream.getvalue()))
    assert_same_bits(np.asarray(group.members[0]), GRID)
    hr.save(tmp_path / "c.hrry", {"c": outer, "plain": GRID})
    with hr.open(tmp_path / "c.hrry") as file:
        assert list(file) == list(hr.load(tmp_path / "c.hrry")) == ["c", "plain"]
        assert_same_bits(file["c"].to_numpy(), GRID)
        assert_same_bits(file["c.1.0"].to_numpy(), GRID[2:, 3:])
    with pytest.raises(hr.UnsupportedError, match="no value of its own"):
        group.to_numpy()


def test_outliers_over_a_quantized_base():
    base = hr.quantize(GRID, "per_tensor_affine", storage="uint4")
    outliers = hr.Tensor.from_numpy(np.array([[0, 0], [0, 99]], ml_dtypes.bfloat16), "coo")
    expected = base.dequantize().astype(ml_dtypes.bfloat16)
    expected[2, 3] = 99
    assert_same_bits(hr.Composite.overlay(base, [((1, 2), outliers)]).to_numpy(), expected)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int64, np.uint64, ml_dtypes.int4])
def test_an_integer_sum_that_overflows_is_an_error(dtype):
    info = ml_dtypes.iinfo(dtype)

    def total(left, right):
        return int(
            hr.Composite.overlay(np.array([left], dtype), [((0,), np.array([right], dtype))], add=True).to_numpy()[0]
        )

    assert total(info.max - 1, 1) == info.max
    assert total(info.max, info.min) == info.max + info.min
    for pair in [(info.max, 1), *([(info.min, -1)] if info.min else [])]:
        with pytest.raises(hr.UnsupportedError, match="overflows"):
            total(*pair)


SPANS = st.sampled_from(list(itertools.combinations(range(4), 2)))


@given(st.lists(st.tuples(SPANS, SPANS), min_size=1, max_size=4))
def test_a_partition_is_valid_exactly_when_it_covers_each_index_once(boxes):
    cover = np.zeros((3, 3), int)
    for rows, columns in boxes:
        cover[slice(*rows), slice(*columns)] += 1
    try:
        hr.Composite.partition((3, 3), [((r[0], c[0]), np.zeros((r[1] - r[0], c[1] - c[0]))) for r, c in boxes])
        rule = None
    except hr.InvalidCompositeError as error:
        rule = error.rule.partition(".")[2]
    assert rule == ("parts_disjoint" if cover.max() > 1 else "parts_cover_head" if cover.min() < 1 else None)
