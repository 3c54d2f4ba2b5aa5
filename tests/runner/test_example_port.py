import json
import shutil
import subprocess

import numpy as np
import pytest

import hurray_ref as hr
from tests.helpers import ROOT

EXAMPLE = ROOT / "examples/c"


@pytest.mark.toolchain
def test_it_earns_its_profiles_under_sanitizers(run, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "c")
    flags = "CFLAGS=-std=c23 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"
    subprocess.run(["make", "-B", flags], cwd=folder, check=True)
    required = ("--require", "quantization", "--require", "numerics")
    result = run("--impl", folder / "adapter", "--strict", "--strict-errors", *required)
    assert result.status == 0, result.text


@pytest.mark.toolchain
def test_it_agrees_with_the_reference_on_a_quantized_model(command, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "c")
    subprocess.run(["make", "-B"], cwd=folder, check=True)
    weight = np.random.default_rng(0).standard_normal((768, 2304), np.float32)
    tensors = {tag.name: hr.quantize(weight, tag) for tag in hr.SchemeTag}
    hr.save(tmp_path / "model.hrry", tensors | {"bias": weight[0], "ids": np.arange(9)})
    status, text = command("check", "--impl", folder / "adapter", tmp_path / "model.hrry")
    assert (status, "6 tensors are the same, 0 differ, 1 skipped" in text) == (0, True)


@pytest.mark.toolchain
def test_the_starter_reads_any_name_or_path(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "c")
    (folder / "echo.c").write_text(r"""#include "protocol.h"
static Status echo(void) {
    Bytes text = field_text("name");
    answer("\""), answer_hex(text.data, text.size), answer("\"");
    return DONE;
}
const Operation OPERATIONS[] = {{"echo", echo}, {NULL, NULL}};""")
    subprocess.run(["cc", "-fsanitize=address,undefined", "echo.c", "protocol.c"], cwd=folder, check=True)
    name = 'a/"b"\\\n\0\x7f\u00e9\ufeff\U0001f600z'
    line = json.dumps({"seq": "1", "op": "echo", "name": name}, separators=(",", ":"))
    reply = subprocess.run([folder / "a.out"], input=f"{line}\n", capture_output=True, text=True).stdout
    assert json.loads(reply)["ok"] == name.encode().hex()


@pytest.mark.parametrize("name", ["protocol.c", "protocol.h", "Makefile"])
def test_it_keeps_the_starters_files(name):
    assert (EXAMPLE / name).read_text() == (ROOT / f"conformance/starters/c/{name}.in").read_text()
