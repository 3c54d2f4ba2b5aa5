import numpy as np
import pytest

import hurray_ref as hr
from conformance.suite import load_vectors
from tests.runner.conftest import broken, sized

WEIGHT = np.random.default_rng(0).standard_normal((96, 256), np.float32)


@pytest.fixture
def check(command, tmp_path):
    def check(impl, tensors, *options):
        hr.save(tmp_path / "model.hrry", tensors)
        return command("check", "--impl", impl, tmp_path / "model.hrry", "--out", tmp_path / "found", *options)

    return check


def every_kind():
    cache = hr.Tensor.from_numpy(WEIGHT.reshape(96, 2, 128), "block_paged", lengths=[50, 0, 46])
    parts = hr.Composite.partition((96, 256), [((0, 0), hr.quantize(WEIGHT[:32], "nf4")), ((32, 0), WEIGHT[32:])])
    layouts = {
        name: hr.Tensor.from_numpy(WEIGHT * (WEIGHT > 1), name) for name in ("column_major", "morton", "csr", "coo")
    }
    others = {"scalar": np.float16(3), "empty": np.zeros((0, 3), np.int8), "ids": np.arange(5), "paged": cache}
    schemes = {tag.name: hr.quantize(WEIGHT, tag) for tag in hr.SchemeTag}
    return schemes | layouts | others | {"parts": parts, "group": hr.Composite.group([WEIGHT[0]])}


@pytest.mark.parametrize("impl", ["reference", sized("no-new-claims")])
def test_a_right_port_is_the_same_on_every_kind_of_tensor(check, scratch, impl):
    status, text = check(impl, every_kind())
    assert (status, "OK: 17 tensors are the same, 0 differ, 0 skipped" in text) == (0, True), text
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("fault", ["zeros", "zeros-by-path"])
def test_a_difference_is_named_and_saved_as_the_smallest_slice(check, run, tmp_path, fault):
    tensor = hr.quantize(WEIGHT, "per_block_affine")
    status, text = check(sized(fault), {"w\x1b[2J": tensor, "b": WEIGHT[0]})
    assert (status, "DIFFERS w\\x1b[2J" in text, "1 tensors are the same, 1 differ" in text) == (1, True, True)
    assert f"Its code is {tensor.codes()[19, 136]} " in text and "Element [19, 136]" in text
    assert f"its scale {tensor.scales[19 * 8 + 4]:.9g} (scale 156 " in text
    assert [vector.shape for vector in load_vectors([tmp_path / "found"])] == [[20, 256]]
    assert [run("--impl", impl, "--vectors", tmp_path / "found").status for impl in (sized(fault), "reference")] == [
        1,
        0,
    ]


@pytest.mark.slow
def test_every_saved_slice_is_a_right_vector(check, run, tmp_path):
    padded = hr.quantize(WEIGHT[:91, :250], "per_block_affine", axis=0, symmetric=False, storage="uint4")
    tiled = hr.quantize(WEIGHT, "nf4").with_layout(hr.Tiled((5, 7)))
    reversed_ = hr.Tensor.from_numpy(WEIGHT, hr.Strided((-256, 1)))
    tensors = every_kind() | {"padded": padded, "tiled": tiled, "reversed": reversed_}
    assert check(sized("zeros"), tensors, "--max-failures", 99)[0] == 1
    outcomes = [run("--impl", impl, "--vectors", tmp_path / "found").outcomes for impl in (sized("zeros"), "reference")]
    assert [list(own.values()) for own in outcomes] == [["fail"] * 15, ["pass"] * 15]


def test_a_fault_of_place_is_told_from_one_of_the_tensor(check, tmp_path):
    status, text = check(sized("second-tensor"), {"a": WEIGHT, "b": WEIGHT[0, :9]})
    assert (status, "passes on its own" in text, (tmp_path / "found").exists()) == (1, True, False)


def test_what_is_skipped_is_named_with_the_reason(check):
    tensors = {"a": hr.quantize(WEIGHT, "nf4"), "b": hr.quantize(WEIGHT, "per_tensor_affine"), "c": WEIGHT}
    status, text = check(sized("codes-only"), tensors)
    assert status == 0
    assert "Skipped 1, because the port does not claim numerics, nf4: a." in text
    assert "Compared only the codes of 1, because the port does not claim numerics: b." in text


@pytest.mark.parametrize("tensors", [{}, {"w": WEIGHT}])
def test_a_run_that_compared_nothing_does_not_pass(check, tensors):
    status, text = check(broken("none"), tensors)
    assert (status, "Nothing was compared" in text) == (2, True)


def test_a_bad_file_is_no_verdict(command, tmp_path):
    hr.save(tmp_path / "nan.hrry", {"w": (tensor := hr.quantize(WEIGHT, "nf4")), "b": WEIGHT[0]})
    data = (tmp_path / "nan.hrry").read_bytes()
    (tmp_path / "nan.hrry").write_bytes(data.replace(tensor.scales.tobytes(), b"\xff" * tensor.scales.nbytes))
    (tmp_path / "cut.hrry").write_bytes(data[:-1])
    for name, words in {
        "nan.hrry": "the reference refuses it",
        "cut.hrry": "cut short",
        "no": "does not exist",
    }.items():
        status, text = command("check", "--impl", "reference", tmp_path / name)
        assert (status, words in text) == (2, True), text
