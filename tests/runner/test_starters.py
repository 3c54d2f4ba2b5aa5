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
IN_GO = ANSWER.replace("{", "Object{")
FILLINGS = {
    "python": (
        "raise NotImplementedError",
        f'if request["hex"][16:18] == "40": return {ANSWER}\n    raise Refusal("no")',
    ),
    "javascript": (
        "throw new Unsupported();",
        f'if (request.hex[16] == "4") return {ANSWER}; throw new Refusal("no");',
    ),
    "c": ("return UNSUPPORTED;", f'if (field_bytes("hex").data[8] != 64) return "no"; answer({QUOTED}); return DONE;'),
    "rust": (
        "Err(Failure::Unsupported) //",
        f'if bytes(&request["hex"])[8] == 64 {{ Ok(json!({ANSWER})) }} else {{ Err(Failure::Refused("no")) }} //',
    ),
    "go": (
        "return nil, errors.ErrUnsupported",
        f'if request.Bytes("hex")[8] == 64 {{ return {IN_GO}, nil }}; return nil, errors.New("no")',
    ),
}


@pytest.mark.parametrize(
    "language", [pytest.param(name, marks=() if name == "python" else pytest.mark.toolchain) for name in FILLINGS]
)
def test_a_starter_runs_at_once_and_carries_answers(command, run, tmp_path, monkeypatch, language):
    status, text = command("init", language, tmp_path / "my port")
    _, *builds, judging = map(shlex.split, text.splitlines()[2:])
    monkeypatch.chdir(tmp_path / "my port")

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
    claim = '\\"nf4\\"' if language == "c" else '"nf4"'
    port.write_text(re.sub(r"features\W*: ?(\[\]string\{|\[)", lambda start: start[0] + claim, source))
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
