import shutil
import subprocess

import pytest

from tests.helpers import ROOT

EXAMPLE = ROOT / "examples/c"


@pytest.mark.toolchain
def test_it_earns_its_profiles_under_sanitizers(run, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "c")
    flags = "CFLAGS=-std=c11 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"
    subprocess.run(["make", "-B", flags], cwd=folder, check=True)
    required = ("--require", "quantization", "--require", "numerics")
    result = run("--impl", folder / "adapter", "--strict", "--strict-errors", *required)
    assert result.status == 0, result.text


@pytest.mark.parametrize("name", ["protocol.c", "protocol.h", "Makefile"])
def test_it_keeps_the_starters_files(name):
    assert (EXAMPLE / name).read_text() == (ROOT / f"conformance/starters/c/{name}.in").read_text()
