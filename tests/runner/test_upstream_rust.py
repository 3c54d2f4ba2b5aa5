import shlex
import subprocess

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.toolchain
FOLDER = ROOT / "conformance/adapters/upstream"


@pytest.fixture(scope="module")
def adapter():
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=FOLDER / "rust", check=True)
    return shlex.quote(str(FOLDER / "rust/run"))


def test_the_crates_fail_exactly_as_recorded(run, adapter):
    result = run("--impl", adapter, "--known-failures", FOLDER / "rust.known")
    assert result.status == 0, result.text


def test_their_addresses_agree_with_every_valid_vector(run, adapter, suite):
    outcomes = run("--impl", f"{adapter} --elements", "--id", "data/*").outcomes
    valid = [vector.id for vector in suite if vector.operation == "tensor.elements" and "ok" in (vector.expect or {})]
    assert (len(valid) > 500, {outcomes[id_] for id_ in valid}) == (True, {"pass"})
