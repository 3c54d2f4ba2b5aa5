import pytest

from tests.runner.conftest import TRIGGER, broken

NF4 = ["--id", "quant/nf4/decode/*"]


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.txt"


def test_a_written_file_excuses_the_failures_until_they_are_mended(run, known):
    assert run("--impl", broken("wrong-field"), "--write-known-failures", known).status == 0
    excused = run("--impl", broken("wrong-field"), "--known-failures", known)
    assert (excused.status, excused.report["earned"]) == (0, [])
    mended = run("--impl", broken("none"), "--known-failures", known)
    assert (mended.status, f"line 2, is stale: {TRIGGER} passes now" in mended.text) == (1, True)


def test_updating_keeps_reasons_and_entries_that_were_not_run(run, known):
    kept = f"# We know.\n{TRIGGER}  # since May\nquant/mxfp/decode/basic\n"
    known.write_text(f"{kept}quant/nf4/decode/basic\n")
    run("--impl", broken("wrong-field"), "--write-known-failures", known, *NF4)
    assert known.read_text() == kept


@pytest.mark.parametrize(
    "text", [f"\ufeff{TRIGGER}", f"# why\r\n\r\n  {TRIGGER}\t# a reason \r\n", "quant/nf4/*/axis-1\n"]
)
def test_files_as_people_save_them(run, known, text):
    known.write_bytes(text.encode())
    assert run("--impl", broken("crash"), "--known-failures", known, *NF4).status == 0


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"quant/nf4/gone\n", 1, "matches no vector"),
        (b"quant/nf4/decode/axis-*\n", 1, "which passes"),
        (f"{TRIGGER} because\n".encode(), 2, "line 1: expected one id"),
        (TRIGGER.encode("utf-16"), 2, "not UTF-8"),
    ],
)
def test_a_wrong_file_is_named(run, known, data, status, words):
    known.write_bytes(data)
    result = run("--impl", broken("wrong-field"), "--known-failures", known, *NF4)
    assert (result.status, words in result.text) == (status, True)


def test_each_file_belongs_to_the_impl_before_it(run, known):
    known.write_text(TRIGGER)
    assert run("--impl", "reference", "--impl", broken("wrong-field"), "--known-failures", known, *NF4).status == 0
    assert run("--impl", "reference", "--known-failures", known, "--impl", broken("wrong-field"), *NF4).status == 1


def test_no_report_overwrites_the_list(run, tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("# mine\n")
    result = run("--impl", "reference", "--known-failures", known, "--html", known)
    assert (result.status, known.read_text()) == (2, "# mine\n")
