import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from conformance.runner import patience, port
from tests.runner.conftest import TRIGGER, broken, wait_until

AROUND = ["--id", "quant/nf4/decode/axis-*"]


@pytest.mark.parametrize(
    ("fault", "outcome", "words"),
    [
        ("crash", "crash", "crashed (Killed)"),
        ("crash", "crash", "| last words"),
        ("exit", "crash", "exited with status 3"),
        ("hang", "timeout", "no reply within 0.5 s"),
        ("flood", "bad_reply", "flooded us"),
        ("flood-stderr", "bad_reply", "flooded us"),
        ("out-of-turn", "bad_reply", "answered out of turn"),
        ("two-kinds", "bad_reply", "exactly one of"),
        ("broken-json", "bad_reply", "broken JSON"),
        ("bug", "bug", "reported a bug: oops"),
        ("unsupported", "fail", "claims this, but answered unsupported"),
        ("number", "fail", "no JSON numbers"),
    ],
)
@pytest.mark.usefixtures("quantization_suite")
def test_a_breakdown_is_named_and_the_run_goes_on(run, fault, outcome, words):
    result = run("--impl", broken(fault), *AROUND, "--timeout", 0.5 if fault == "hang" else 10)
    assert result.status == 1
    assert words in result.text
    others = result.outcomes
    assert others.pop(TRIGGER) == outcome
    assert set(others.values()) == {"pass"}


@pytest.mark.usefixtures("quantization_suite")
def test_noise_is_never_graded(run):
    assert run("--impl", broken("noise"), *AROUND).status == 0


@pytest.mark.parametrize(
    ("impl", "words"),
    [
        ("no-such-program --flag", "cannot start 'no-such-program'"),
        ("'unclosed", "cannot split"),
        (f"{sys.executable} -c 'import missing_module'", "No module named 'missing_module'"),
        (broken("no-flush"), "forgot to flush"),
        (broken("typo"), "Did you mean 'quantization'?"),
    ],
)
@pytest.mark.usefixtures("quantization_suite")
def test_a_port_that_cannot_start_is_no_verdict(run, monkeypatch, impl, words):
    if "no-flush" in impl:
        monkeypatch.setattr(port, "MIN_START_SECONDS", 2)
    result = run("--impl", impl, "--timeout", 1)
    assert result.status == 2
    assert words in result.text


@pytest.mark.parametrize("fault", ["rejects-all", "skips-all", "claims-nothing"])
@pytest.mark.usefixtures("quantization_suite")
def test_a_port_that_does_nothing_scores_nothing(run, fault):
    result = run("--impl", broken(fault))
    assert (result.status, result.report["earned"]) == (1, [])
    assert "pass" not in result.outcomes.values()


def test_a_port_that_always_crashes_is_given_up_on(run, monkeypatch):
    monkeypatch.setattr(patience, "BEFORE_FIRST_ANSWER", 3)
    result = run("--impl", broken("crashes-always"))
    assert result.status == 1
    assert "We gave up after 3 breakdowns" in result.text
    assert set(result.outcomes.values()) == {"crash", "not_run", "skipped"}


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return state and not state.startswith("Z")


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_no_process_is_left_behind(few, tmp_path, ending):
    pids = Path(tmp_path, "pids")
    command = [sys.executable, "-m", "conformance.runner", "--impl", broken("hang-with-child", pids)]
    with subprocess.Popen(
        [*command, "--vectors", few.path, "--timeout", "60" if ending else "0.5"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        wait_until(lambda: pids.exists() and pids.read_text())
        if ending:
            os.kill(runner.pid, ending)
        assert b"Traceback" not in runner.stderr.read()
    assert runner.returncode == (128 + ending if ending else 1)
    wait_until(lambda: not any(map(is_alive, pids.read_text().split())))
