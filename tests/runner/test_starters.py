import re
import shlex
import subprocess

import pytest

from conformance.testing import vector_tests
from tests.helpers import python
from tests.runner.conftest import TRIGGER

# For each language, the stub of the first operation, and code that knows one answer and refuses all else.
ANSWER = '{"descriptor":{"scheme_tag":"4","axis":"1","block_size":"64","scale_buffer_index":"1"},"consumed":"16"}'
QUOTED = '"' + ANSWER.replace('"', '\\"') + '"'
FILLINGS = {
    "python": (
        "raise NotImplementedError",
        """if request.hex[8] != 64:
        raise Refusal("no")
    return m.QuantDecodeReply(descriptor=m.Nf4(axis=1, block_size=64, scale_buffer_index=1), consumed=16)""",
    ),
    "javascript": (
        "throw new Unsupported();",
        """if (request.hex[8] != 64) throw new Refusal("no");
        return { descriptor: { kind: "nf4", axis: 1, block_size: 64, scale_buffer_index: 1 }, consumed: 16n };""",
    ),
    "c": ("return UNSUPPORTED;", f'if (field_bytes("hex").data[8] != 64) return "no"; answer({QUOTED}); return DONE;'),
    "rust": (
        "Err(Failure::Unsupported) //",
        """if request.hex[8] != 64 { return Err(Failure::Refused("no".into())); }
        let descriptor = QuantizationDescriptor::Nf4(Nf4 { axis: 1, block_size: 64, scale_buffer_index: 1 });
        Ok(QuantDecodeReply { descriptor, consumed: 16 }) //""",
    ),
    "go": (
        "return reply, errors.ErrUnsupported",
        """if request.Hex[8] != 64 { return reply, errors.New("no") }
        return QuantDecodeReply{Descriptor: Nf4{Axis: 1, BlockSize: 64, ScaleBufferIndex: 1}, Consumed: 16}, nil""",
    ),
}


@pytest.mark.parametrize(
    "language", [pytest.param(name, marks=() if name == "python" else pytest.mark.toolchain) for name in FILLINGS]
)
def test_a_starter_runs_at_once_and_carries_answers(command, run, tmp_path, monkeypatch, language):
    status, text = command("init", language, tmp_path / "my port")
    _, *builds, judging = map(shlex.split, text.splitlines()[2:])
    monkeypatch.chdir(tmp_path / "my port")
    monkeypatch.delenv("CARGO_TARGET_DIR", raising=False)

    def judged(*options):
        for build in builds:
            subprocess.run(build, check=True)
        return run(*judging[2:], *options)

    first = judged()
    assert (status, first.status) == (0, 1)
    assert ("Next to implement: quant.decode, then quant.encode." in first.text, "FAIL quant" in first.text) == (
        True,
        False,
    )
    (port,) = (path for path in (tmp_path / "my port").rglob("port.*") if not {"target", "__pycache__"} & {*path.parts})
    source = port.read_text().replace(*FILLINGS[language], 1)
    claim = {"c": '\\"nf4\\"', "rust": '"nf4".into()'}.get(language, '"nf4"')
    port.write_text(re.sub(r"[Ff]eatures\W*[:=] ?(\[\]string\{|vec!\[|\[)", lambda start: start[0] + claim, source))
    outcomes = judged("--id", TRIGGER, "--id", "quant/nf4/decode/block-size-8").report["results"]
    assert [(result["outcome"], result.get("reply", {}).get("error")) for result in outcomes] == [
        ("pass", None),
        ("fail", "no"),
    ]


def test_init_overwrites_nothing(command, tmp_path):
    (tmp_path / "port.py").write_text("mine")
    status, text = command("init", "python", tmp_path)
    assert (status, "port.py" in text, [path.read_text() for path in tmp_path.iterdir()]) == (2, True, ["mine"])


def test_pytest_starts_a_port_that_cannot_be_judged_only_once(tmp_path):
    test = vector_tests(f"sh -c 'echo >> {tmp_path}/starts'", quick=True)
    for vector_id in ("quant/nf4/decode/basic", "run"):
        with pytest.raises(pytest.fail.Exception, match="Cannot judge the port"):
            test(vector_id)
    assert (tmp_path / "starts").read_text() == "\n"


@pytest.mark.slow
def test_pytest_judges_a_port_one_vector_at_a_time(tmp_path):
    (tmp_path / "known.txt").write_text("quant/nf4/decode/axis-0\nquant/nf4/decode/axis-63\n")
    (tmp_path / "test_port.py").write_text("""
from conformance.testing import vector_tests
from hurray_ref.adapter import answer

def port(request):
    if request.get("hex") in ("04010000000000004000000001000000", "04010000010000004000000001000000"):
        raise ZeroDivisionError
    return answer(request)

test_hurray = vector_tests(port, known_failures="known.txt", quick=True)
""")
    result = python("-m", "pytest", "-q", "-k", "quant/nf4/decode/axis- or run]", cwd=tmp_path)
    assert "2 failed, 8 passed" in result.stdout and "1 xfailed" in result.stdout
    assert "ZeroDivisionError" in result.stdout and "axis-63 passes now" in result.stdout
