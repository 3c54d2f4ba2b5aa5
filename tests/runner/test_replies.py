import pytest

from conformance.runner import port, process


@pytest.mark.parametrize(
    "habit",
    [
        "encoding=utf-8-sig",
        'log={"seq": 7, "level": "info"}',
        'log={"seq": SEQ, "message": "working"}',
        'log={"seq": "SEQ"}',
        'log={"seq": "SEQ", "level": "info", "msg": "working"}',
        'log={"seq": "SEQ", "level": "warn", "error": "no cache"}',
        'log={"seq": "SEQ", "ok": true}',
        'log={"seq": "SEQ", "ok": true, "error": null, "ms": 3}',
        'log={"seq": SEQ, "error": "no cache"}',
        'log={"time": 1, "seq": "77", "error": "no cache"}',
        'log={"request": {"seq": "SEQ"}}',
        'log={"seq": SEQ} took 3 ms',
    ],
)
def test_a_right_port_passes_whatever_else_it_prints(run, few, habit):
    result = run(*few.options(habit))
    assert (result.status, set(result.outcomes.values())) == (0, {"pass"})


def test_a_reply_may_have_keys_of_its_own(run, few, monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_IN_DOUBT", 0.05)
    assert run(*few.options('extra={"ms": "3"}', 'log={"seq": "SEQ", "ok": true, "level": "info"}')).status == 0


def test_a_log_line_does_not_hide_a_wrong_answer(run, few):
    result = run(*few.options('log={"seq": "SEQ", "level": "info", "ok": true}', f"wrong={few.ids[1]}"))
    assert [id_ for id_, outcome in result.outcomes.items() if outcome != "pass"] == [few.ids[1]]


@pytest.mark.slow
def test_a_line_that_came_close_is_named_if_no_reply_follows(run, few):
    result = run(*few.options('log={"seq": "SEQ", "result": {}}', f"hang={few.ids[-1]}"), "--timeout", 0.5)
    assert (result.outcomes[few.ids[-1]], "without exactly one of ok" in result.text) == ("timeout", True)


def test_utf_16_is_named(run, few, monkeypatch):
    monkeypatch.setattr(port, "MIN_START_SECONDS", 5)
    result = run(*few.options("encoding=utf-16"))
    assert (result.status, "replied in UTF-16" in result.text) == (2, True)
