import subprocess

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.toolchain
FOLDER = ROOT / "conformance/adapters/upstream"


@pytest.fixture(scope="module")
def adapter():
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=FOLDER / "rust", check=True)
    # The crates allocate what a file claims. With a cap, that fails alike on every machine.
    return f"sh -c 'ulimit -v 8000000; exec {FOLDER}/rust/target/release/hurray-rust-adapter $@' adapter"


def test_the_crates_fail_exactly_as_recorded(run, adapter):
    result = run("--impl", adapter, "--known-failures", FOLDER / "rust.known")
    assert result.status == 0, result.text


def test_their_addresses_agree_with_every_valid_vector(run, adapter, suite):
    outcomes = run("--impl", f"{adapter} --elements", "--id", "data/*").outcomes
    valid = [vector.id for vector in suite if vector.operation == "tensor.elements" and "ok" in (vector.expect or {})]
    assert (len(valid) > 500, {outcomes[id_] for id_ in valid}) == (True, {"pass"})
