import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from hurray_ref.adapter import answer
from tests.fuzzing import targets
from tests.helpers import examples, inputs_of, mutated

FINDINGS = Path(__file__).with_name("findings")


@pytest.fixture(scope="module", autouse=True)
def small_limit():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hr.limits, "max_dense_bytes", 1 << 22)
        yield


@pytest.fixture(scope="module")
def seeds(suite):
    return {name: targets.seeds(suite, name) for name in targets.TARGETS}


@pytest.mark.parametrize("name", targets.TARGETS)
@examples(500)
@given(data=st.data())
def test_damaged_input_gets_only_our_own_errors(seeds, name, data):
    targets.TARGETS[name](data.draw(mutated(seeds[name])))


def test_the_rejection_vectors_and_what_the_fuzzer_has_found_get_only_our_own_errors(suite):
    """A rejection vector lies just past a rule, where random damage seldom lands."""
    found = [(path.name.partition("-")[0], path.read_bytes()) for path in sorted(FINDINGS.glob("*-*"))]
    refused = [
        (name, data)
        for name, operations in targets.OPERATIONS.items()
        for data in inputs_of(suite, operations[0], valid=False)
    ]
    assert {name for name, _ in refused} == set(targets.TARGETS)
    for name, data in found + refused:
        targets.TARGETS[name](data)


def test_no_declared_size_is_allocated_on_trust(suite):
    tracemalloc.start()
    for vector in suite:
        if vector.operation.endswith(".read") and vector.twin:
            answer(vector.request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 << 20
