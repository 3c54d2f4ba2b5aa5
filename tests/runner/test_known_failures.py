import pytest

from conformance.runner import patience
from tests.runner.conftest import TRIGGER, broken

NF4 = ["--id", "quant/nf4/decode/*"]


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.txt"


@pytest.mark.usefixtures("quantization_suite")
def test_a_written_file_excuses_the_failures_until_they_are_mended(run, known):
    assert run("--impl", broken("wrong-field"), "--write-known-failures", known).status == 0
    excused = run("--impl", broken("wrong-field"), "--known-failures", known)
    assert (excused.status, excused.report["earned"]) == (0, [])
    mended = run("--impl", broken("none"), "--known-failures", known)
    assert (mended.status, f"line 2, is stale: {TRIGGER} passes now" in mended.text) == (1, True)


@pytest.mark.usefixtures("quantization_suite")
def test_updating_keeps_reasons_and_entries_that_were_not_run(run, known):
    kept = f"# We know.\n{TRIGGER}  # since May\nquant/mxfp/decode/basic\n"
    known.write_text(f"{kept}quant/nf4/decode/basic\n")
    run("--impl", broken("wrong-field"), "--write-known-failures", known, *NF4)
    assert known.read_text() == kept


@pytest.mark.parametrize(
    "text", [f"\ufeff{TRIGGER}", f"# why\r\n\r\n  {TRIGGER}\t# a reason \r\n", "quant/nf4/*/axis-1\n"]
)
@pytest.mark.usefixtures("quantization_suite")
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
@pytest.mark.usefixtures("quantization_suite")
def test_a_wrong_file_is_named(run, known, data, status, words):
    known.write_bytes(data)
    result = run("--impl", broken("wrong-field"), "--known-failures", known, *NF4)
    assert (result.status, words in result.text) == (status, True)


@pytest.mark.usefixtures("quantization_suite")
def test_each_file_belongs_to_the_impl_before_it(run, known):
    known.write_text(TRIGGER)
    assert run("--impl", broken("none"), "--impl", broken("wrong-field"), "--known-failures", known, *NF4).status == 0
    assert run("--impl", broken("none"), "--known-failures", known, "--impl", broken("wrong-field"), *NF4).status == 1


def test_no_report_overwrites_the_list(run, tmp_path):
    known = tmp_path / "known.txt"
    known.write_text("# mine\n")
    result = run("--impl", "reference", "--known-failures", known, "--html", known)
    assert (result.status, known.read_text()) == (2, "# mine\n")


def test_a_run_of_other_vectors_keeps_every_entry_that_it_did_not_try(command, few, known):
    kept = "# Ours.\ntensor/mxfp/reject/axis-of-1  # why\nlarge/*\nfuzz/quant-decode/0123\nmine/other\n"
    known.write_text(kept + few.ids[0])
    assert command("run", *few.options(f"wrong={few.ids[1]}"), "--write-known-failures", known)[0] == 0
    assert known.read_text() == f"{kept}\n# quant/nf4\n{few.ids[1]}\n"
    assert command("run", *few.options(f"wrong={few.ids[1]}"), "--known-failures", known)[0] == 0


def test_a_run_of_the_suite_keeps_the_entries_for_other_vectors(command, few, known, tmp_path):
    own = few._replace(path=tmp_path / "own.jsonl")
    own.path.write_text(few.path.read_text().replace('"id":"quant/', '"id":"my vectors/'))
    known.write_text("check/values/0123\n")
    assert command("run", *own.options("wrong=2"), "--write-known-failures", known)[0] == 0
    written = known.read_text()
    assert command("run", "--impl", few.port(), "--id", few.ids[0], "--write-known-failures", known)[0] == 0
    assert (known.read_text(), "my?vectors/nf4/" in written) == (written, True)


@pytest.mark.parametrize("partial", ["--id", "--vectors"])
def test_a_stale_pattern_leaves_the_vectors_that_were_not_run(command, few, known, suite, tmp_path, partial):
    known.write_text("quant/nf4/decode/*  # why\n")
    (tmp_path / "one.jsonl").write_text(few.path.read_text().splitlines()[0])
    choice = few.ids[0] if partial == "--id" else tmp_path / "one.jsonl"
    assert command("run", "--impl", few.port(), partial, choice, "--write-known-failures", known)[0] == 0
    others = [v.id for v in suite if v.id.startswith("quant/nf4/decode/") and v.id != few.ids[0]]
    assert known.read_text().splitlines() == [f"{id_}  # why" for id_ in others]


@pytest.mark.usefixtures("quantization_suite")
def test_a_contested_answer_that_passes_only_alone_stays_listed(run, known):
    port, point = ("--impl", broken("refuses-some-wide-axes")), ("--point", "lone-axis")
    assert run(*port, *point, "--write-known-failures", known).status == 0
    written = known.read_text()
    assert run(*port, "--id", written.split()[-1], "--write-known-failures", known).status == 0
    assert known.read_text() == written


def test_ports_that_share_a_list_keep_each_others_entries(command, few, known):
    known.write_text(f"{few.ids[0]}\n{few.ids[3]}\n")
    write = ("--write-known-failures", known)
    command("run", *few.options(f"wrong={few.ids[0]}"), *write, "--impl", few.port(f"wrong={few.ids[1]}"), *write)
    assert [line for line in known.read_text().split("\n") if line.startswith("quant")] == few.ids[:2]
    command("run", *few.options(), *write, "--impl", "no-such-program", *write)
    assert [line for line in known.read_text().split("\n") if line.startswith("quant")] == few.ids[:2]


def test_giving_up_keeps_the_entries_that_were_not_reached(command, few, known, monkeypatch):
    monkeypatch.setattr(patience, "BEFORE_FIRST_ANSWER", 1)
    known.write_text(f"{few.ids[-1]}\n")
    assert command("run", *few.options("crash=1"), "--write-known-failures", known)[0] == 1
    assert known.read_text() == f"{few.ids[-1]}\n\n# quant/nf4\n{few.ids[0]}\n"
