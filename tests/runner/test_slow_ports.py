import pytest

from conformance.runner import patience, port
from conformance.runner.patience import Patience
from conformance.runner.results import Outcome
from conformance.suite import DEFAULT_TIMEOUT


def seconds_until_given_up(outcome, every, start, expected=()):
    """A whole run under the default limits, on a clock of our own. None if it reaches its end."""
    own, clock = Patience(DEFAULT_TIMEOUT, expected), start
    own.note_start(start)
    for number in range(1, 14_000):
        if number % every:
            own.note_answer()
            continue
        wait = DEFAULT_TIMEOUT if outcome is Outcome.TIMEOUT else 0
        if own.note_breakdown(outcome, "id", wait):
            return clock + wait
        own.note_start(start)
        clock += wait + start
    return None


@pytest.mark.parametrize("start", [0.5, 15, 60])
@pytest.mark.parametrize("every", [2, 5, 50])
@pytest.mark.parametrize("outcome", [Outcome.TIMEOUT, Outcome.CRASH, Outcome.BAD_REPLY])
def test_breakdowns_cost_about_two_minutes_at_most(outcome, every, start):
    assert seconds_until_given_up(outcome, every, start) <= 140


def test_cheap_rare_and_known_breakdowns_end_no_run():
    assert seconds_until_given_up(Outcome.CRASH, 5, 0.01) is None
    assert seconds_until_given_up(Outcome.TIMEOUT, 10_000, 99) is None
    assert seconds_until_given_up(Outcome.TIMEOUT, 50, 15, expected={"id"}) is None


def test_a_large_request_gets_all_its_time_until_the_port_has_hung():
    own = Patience(10, ())
    assert own.wait_for("large", 600, at_least=10) == 600
    own.note_breakdown(Outcome.TIMEOUT, "small", 10)
    assert own.wait_for("large", 600, at_least=10) == 80


@pytest.mark.parametrize(("habit", "outcome"), [("hang=2", "timeout"), ("crash=2", "crash")])
@pytest.mark.slow
def test_a_port_that_recovers_in_between_is_given_up_on(run, few, monkeypatch, habit, outcome):
    monkeypatch.setattr(patience, "SECONDS_TO_LOSE", 0)
    monkeypatch.setattr(patience, "TIMEOUTS_TO_LOSE", 0)
    result = run(*few.options(habit), "--timeout", 0.4)
    assert (result.status, result.report["complete"], "We gave up after 2 breakdowns" in result.text) == (
        1,
        False,
        True,
    )
    assert list(result.outcomes.values())[:5] == ["pass", outcome, "pass", outcome, "not_run"]


def test_a_right_port_that_is_slow_passes(run, few, monkeypatch):
    monkeypatch.setattr(patience, "SECONDS_TO_LOSE", 0)
    assert run(*few.options("delay=0.02")).status == 0


def test_a_start_and_a_restart_may_take_longer_than_a_request(run, few, tmp_path, monkeypatch):
    monkeypatch.setattr(port, "_QUIET_START_SECONDS", 0.1)
    (tmp_path / "known.txt").write_text(few.ids[1])
    options = few.options("start=0.6", f"crash={few.ids[1]}")
    result = run(*options, "--timeout", 0.5, "--known-failures", tmp_path / "known.txt")
    assert (result.status, result.text.count("Waiting up to 100 s")) == (0, 1)
