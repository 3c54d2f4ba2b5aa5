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


def test_their_addresses_agree_with_every_valid_vector(run, adapter, whole_suite):
    patterns = ("data/*", "large/*/elements/*", "disk/lookup/*", "disk/layout/*")
    outcomes = run("--impl", f"{adapter} --elements", *(f"--id={pattern}" for pattern in patterns)).outcomes
    valid = [v for v in whole_suite if v.id in outcomes and "ok" in (v.expect or {}) and "numerics" not in v.needs]
    listed = [vector.id for vector in valid if vector.operation in ("tensor.elements", "file.fetch")]
    assert (len(listed) > 1500, {outcomes[id_] for id_ in listed}) == (True, {"pass"})
