import subprocess
import zipfile

import pytest

from tests.helpers import ROOT, python


@pytest.mark.toolchain
def test_the_wheel_works_from_any_folder(tmp_path):
    assert python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT).returncode == 0
    (wheel,) = tmp_path.glob("*.whl")
    assert "hurray_ref/hurray.ksy" in zipfile.ZipFile(wheel).namelist()
    python("-m", "venv", tmp_path / "env")
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", wheel], check=True)
    command = [
        tmp_path / "env/bin/hurray-conformance",
        "run",
        "--impl",
        "reference",
        "--impl",
        "kaitai",
        "--id",
        "*/nf4/*",
    ]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
