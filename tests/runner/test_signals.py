import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import hurray_ref as hr
from conformance.runner.assessment import CutShortError, assess
from conformance.runner.function_port import FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.interruption import Interrupted
from conformance.runner.port import Port
from conformance.runner.results import Extent
from hurray_ref.adapter import answer
from tests.runner.conftest import broken, wait_until

ENDINGS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def started(*arguments, handling=signal.SIG_DFL):
    return subprocess.Popen(
        [sys.executable, "-m", "conformance", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: [signal.signal(ending, handling) for ending in ENDINGS],
    )


@pytest.fixture
def interrupt_at(monkeypatch):
    """Sends us SIGTERM as a port is asked for the nth time."""

    def arrange(count):
        ask, asked = Port.ask, []

        def counting(self, question):
            asked.append(question)
            if len(asked) == count:
                os.kill(os.getpid(), signal.SIGTERM)
            ask(self, question)

        monkeypatch.setattr(Port, "ask", counting)
        return asked

    return arrange


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_interrupted_run_writes_what_it_knows(few, tmp_path, ending):
    reports = [word for name in ("json", "junit", "markdown", "html") for word in (f"--{name}", tmp_path / name)]
    options = few.options(f"hang={few.ids[2]}", f"hanging={tmp_path / 'hanging'}")
    with started("run", *options, "--impl", few.port(), *reports, "--timeout", 60) as runner:
        wait_until((tmp_path / "hanging").exists)
        runner.send_signal(ending)
        runner.send_signal(ending)
        text = runner.stdout.read()
    assert (runner.returncode, "INCOMPLETE: 2 passed" in text, "Traceback" in text) == (128 + ending, True, False)
    first, second = json.loads((tmp_path / "json").read_text())["implementations"]
    assert [result["outcome"] for result in first["results"]] == ["pass"] * 2 + ["not_run"] * (len(few.ids) - 2)
    assert [(own["complete"], own["as_expected"]) for own in (first, second)] == [(False, False)] * 2
    assert len(ElementTree.parse(tmp_path / "junit").findall(".//failure")) == 2
    for name in ("junit", "markdown", "html"):
        assert f"incomplete, and earns nothing. Interrupted by {ending.name}" in (tmp_path / name).read_text()


def test_a_run_that_is_interrupted_while_the_port_starts_has_a_report_too(few, tmp_path):
    with started("run", *few.options("start=60", f"started={tmp_path / 'up'}"), "--json", tmp_path / "json") as runner:
        wait_until((tmp_path / "up").exists)
        runner.terminate()
        runner.stdout.read()
    (report,) = json.loads((tmp_path / "json").read_text())["implementations"]
    assert (runner.returncode, {result["outcome"] for result in report["results"]}) == (143, {"not_run"})


def test_ignored_signals_stay_ignored(few, tmp_path):
    options = few.options(f"hang={few.ids[2]}", f"hanging={tmp_path / 'hanging'}", f"until={tmp_path / 'go'}")
    with started("run", *options, "--timeout", 60, handling=signal.SIG_IGN) as runner:
        wait_until((tmp_path / "hanging").exists)
        for ending in ENDINGS:
            runner.send_signal(ending)
        (tmp_path / "go").touch()
        text = runner.stdout.read()
    assert (runner.returncode, f"OK: {len(few.ids)} passed" in text) == (0, True)


def test_an_interrupted_run_earns_not_even_a_profile_that_it_has_finished(suite):
    def port(request):
        if request["op"] == "tensor.decode":
            raise Interrupted(signal.SIGINT)
        return answer(request)

    vectors = [vector for vector in suite if vector.id.startswith("quant/nf4/decode/")]
    assert assess(FunctionPort(port), vectors, Standard(), Extent.WHOLE).earned == ["quantization"]
    vectors.append(next(vector for vector in suite if vector.operation == "tensor.decode"))
    with pytest.raises(CutShortError) as cut:
        assess(FunctionPort(port), vectors, Standard(), Extent.WHOLE)
    assert cut.value.verdict.earned == []


def test_an_interrupted_run_keeps_the_entries_that_it_did_not_reach(command, few, tmp_path, interrupt_at):
    interrupt_at(3)
    known = tmp_path / "known.txt"
    known.write_text(f"{few.ids[0]}\n{few.ids[-1]}\n")
    status, _ = command("run", *few.options(), "--write-known-failures", known)
    assert (status, known.read_text()) == (143, f"{few.ids[-1]}\n")


@pytest.mark.parametrize("count", [1, 8])
def test_fuzz_stops_at_once_and_finds_nothing_in_a_right_port(command, tmp_path, interrupt_at, count):
    asked = interrupt_at(count)
    status, text = command("fuzz", "--impl", broken("none"), "--out", tmp_path)
    assert (status, len(asked), list(tmp_path.iterdir())) == (143, count, [])
    assert ": 0 findings" in text and "The search is incomplete." in text


def test_fuzz_keeps_what_it_had_found(command, tmp_path, interrupt_at):
    interrupt_at(8)
    status, _ = command("fuzz", "--impl", broken("rejects-all"), "--out", tmp_path)
    assert (status, len(list(tmp_path.iterdir()))) == (143, 1)


def test_check_says_how_far_it_came(command, tmp_path, interrupt_at):
    hr.save(tmp_path / "model.hrry", {name: np.ones(4, np.float32) for name in "abc"})
    interrupt_at(5)
    status, text = command("check", "--impl", "reference", tmp_path / "model.hrry")
    assert (status, "INCOMPLETE: 1 tensors are the same, 0 differ, 0 skipped, 2 not reached" in text) == (143, True)
