"""The official compiler's JavaScript and C++ parsers give the verdicts of its Python parser."""

import io
import os
import re
import subprocess
from pathlib import Path

import kaitaistruct
import pytest

from conformance._generated.construct_grammar import CONSTANTS
from conformance._generated.kaitai_parser import Hurray
from conformance.wire.building import locate
from tests.helpers import ROOT, inputs_of
from tools.generate import GRAMMAR

pytestmark = pytest.mark.toolchain

LANGUAGES = Path(__file__).with_name("languages")
TYPES = {
    "root": Hurray,
    "quantization_descriptor": Hurray.QuantizationDescriptor,
    "tensor_descriptor": Hurray.TensorDescriptor,
}
DYNAMIC = CONSTANTS["tensor"]["dynamic"]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """The folder of the parsers, and what the compiler printed."""
    folder = tmp_path_factory.mktemp("kaitai")
    run("mvn", "-q", "-B", "-f", LANGUAGES / "pom.xml", "dependency:copy-dependencies", f"-DoutputDirectory={folder}")
    targets = ["-t", "javascript", "-t", "cpp_stl", "--cpp-standard", "11"]
    result = run("java", "-cp", f"{folder}/*", "io.kaitai.struct.JavaMain", *targets, "-d", folder, ROOT / GRAMMAR)
    return folder, result.stdout + result.stderr


@pytest.fixture(scope="module")
def inputs(suite):
    descriptors = {"quantization_descriptor": "quant.decode", "tensor_descriptor": "tensor.decode"}
    found = [
        (name, data)
        for name, operation in descriptors.items()
        for valid in (True, False)
        for data in inputs_of(suite, operation, valid=valid)
    ]
    return found + [("root", data) for op in ("file.read", "stream.read") for data in inputs_of(suite, op, valid=True)]


def in_python(name, data):
    stream = kaitaistruct.KaitaiStream(io.BytesIO(data))
    try:
        TYPES[name](stream)
    except kaitaistruct.ValidationFailedError as error:
        return error.src_path
    except EOFError:
        return "end"
    return str(stream.pos())


def differences(inputs, *command, **options):
    lines = "\n".join(f"{name} {data.hex()}" for name, data in inputs)
    verdicts = run(*command, input=lines, **options).stdout.split()
    return [(*given, said) for given, said in zip(inputs, verdicts, strict=True) if said != in_python(*given)]


def test_cpp(compiled, inputs):
    folder = compiled[0] / "cpp_stl"
    sources = [folder / "hurray.cpp", LANGUAGES / "verdicts.cpp"]
    run("g++", "-std=c++23", f"-I{LANGUAGES}", f"-I{folder}", *sources, "-o", folder / "verdicts")
    assert differences(inputs, folder / "verdicts") == []


def test_javascript(compiled, inputs):
    modules = os.environ | {"NODE_PATH": str(ROOT / "tools/generator/kaitai/node_modules")}
    found = differences(inputs, "node", LANGUAGES / "verdicts.js", compiled[0] / "javascript/Hurray.js", env=modules)
    # Its numbers are doubles, in which the very longest axes look like the mark of a dynamic one.
    for name, data, _ in found:
        values = [span.value for span in locate(name, data).values() if isinstance(span.value, int)]
        assert any(value != DYNAMIC and float(value) == float(DYNAMIC) for value in values), data.hex()
    assert len(found) == 2


def test_the_only_style_warnings_are_about_the_name_rank(compiled):
    warnings = re.findall(r"warning: (.*)", compiled[1])
    assert warnings
    assert [warning for warning in warnings if not re.match(r"use `num_\w+` instead of `rank`", warning)] == []
