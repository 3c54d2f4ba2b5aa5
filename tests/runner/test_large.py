import json
import sys
from dataclasses import replace

import pytest

import hurray_ref as hr
from conformance.recipes.deriving import in_full
from conformance.runner.function_port import FunctionPort
from conformance.runner.judging import judge
from conformance.suite import CannotRunError, load_vectors
from hurray_ref.adapter import answer
from tests.runner.conftest import sized

MILLION = "large/nf4/values/uint4-2741x384-axis-1-by-64"


@pytest.fixture(scope="module")
def by_id(whole_suite):
    return {vector.id: vector for vector in whole_suite}


def test_a_failure_says_where_and_stays_short(run, tmp_path):
    reports = [f"--{form}={tmp_path / form}" for form in ("junit", "html", "markdown")]
    result = run("--impl", sized("zeros"), "--id", MILLION, *reports)
    assert result.status == 1
    assert "uint4 [2741, 384], row_major, nf4 along axis 1 in blocks of 64" in result.text
    assert "Element [13, " in result.text and " of 1052544 differ, all within [13..2740, 0..383]." in result.text
    sizes = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
    # The page also holds its style and its script.
    assert sizes.pop("html") < 40_000 and max(len(result.text), *sizes.values()) < 20_000


def test_a_quick_run_earns_nothing_and_keeps_known_failures(run, suite_of, tmp_path):
    suite_of("quant/nf4/", "values/nf4/", "large/")
    known = tmp_path / "known.txt"
    assert (
        run(
            "--impl", sized("zeros"), "--id", MILLION, "--id", "*/int8/values/63", "--write-known-failures", known
        ).status
        == 0
    )
    result = run("--impl", sized("zeros"), "--quick", "--write-known-failures", known)
    assert (result.status, result.report["earned"], MILLION in result.outcomes) == (0, [], False)
    assert "quick run" in result.text and MILLION in known.read_text()


def test_huge_vectors_run_only_on_request(run):
    result = run("--impl", "reference", "--id", "disk/huge/*")
    assert (result.status, "--huge" in result.text) == (2, True)


@pytest.mark.slow
def test_the_time_limit_grows_with_the_request(run):
    outcomes = run("--impl", sized("slow"), "--timeout", 0.5, "--id", MILLION, "--id", "large/int8/values/63").outcomes
    assert outcomes == {MILLION: "pass", "large/int8/values/63": "timeout"}


def test_new_kinds_of_request_go_only_to_ports_that_claim_them(whole_suite):
    new_claims = {"disk", "packs_batches", "packs_quantized", "checks_packing"}
    for vector in whole_suite:
        if vector.operation == "tensor.pack" and not new_claims & set(vector.needs):
            assert any("ok" in answer for answer in vector.expectations.values())
            assert not any(need in vector.needs for need in ("quantization", "nf4", "mxfp"))
            assert len(vector.request.get("lengths", [0])) == 1
        assert (vector.profile == "disk") == (vector.operation in ("file.fetch", "file.copy", "stream.pipe"))


def test_a_wrong_digest_is_our_fault_and_not_the_ports(by_id):
    vector = by_id["large/int8/values/63"]
    with pytest.raises(CannotRunError, match="our fault"):
        judge(replace(vector, recipe=vector.recipe | {"answer": "x"}), answer(in_full(vector).request))


def test_a_writer_may_choose_its_pages(by_id):
    vector = by_id["data/block-paged/pack/two-sequences"]
    pool, _, starts = vector.expect["ok"]
    pages = [pool[at : at + 24] for at in range(0, len(pool), 24)]
    moved = "".join([pages[2], "ee" * 12, pages[0], pages[1]])
    for table, words in (("020000000300000000000000", ""), ("030000000200000000000000", "Element [0, 0, 0]")):
        result = judge(vector, {"ok": [moved, table, starts]})
        assert (result.is_failure, words in result.detail) == (bool(words), True)
    assert "Page 4 is not among" in judge(vector, {"ok": [moved, "020000000400000000000000", starts]}).detail


def test_a_writer_with_the_widest_alignment_passes(run, tmp_path):
    (tmp_path / "wide.py").write_text(
        "import functools, hurray_ref as hr\n"
        "hr.FileWriter.__init__ = functools.partialmethod(hr.FileWriter.__init__, alignment=1 << 21)\n"
        "import hurray_ref.adapter.__main__\n"
    )
    chosen = ("--id", "file/tensors/write/names", "--id", "*/buffers/file-[wc]*/quantized")
    result = run("--impl", f"{sys.executable} {tmp_path}/wide.py", *chosen)
    assert list(result.outcomes.values()) == ["pass"] * 3


@pytest.mark.parametrize("id_", [MILLION, "large/metadata/file-read/8209-numbers", "disk/holes/file-fetch/stride-2-32"])
def test_explain_is_short(command, id_):
    status, text = command("explain", id_)
    assert (status, f"export DIR --id {id_}" in text, len(text) < 6000) == (0, True, True)


def test_a_function_is_judged_on_large_and_disk_vectors(whole_suite):
    chosen = [vector for vector in whole_suite if "/buffers/" in vector.id and vector.id.endswith("/4097")]
    with FunctionPort(answer) as port:
        assert [result.outcome for result in port.run(chosen)] == ["pass"] * 6


def test_an_export_needs_no_runner_and_the_runner_reads_it(command, run, tmp_path):
    patterns = ("large/int4/*/1025", "*/buffers/*/4097*", "disk/holes/*/stride-2-32", "quant/nf4/reject/block-size-4")
    assert command("export", tmp_path / "out", *(f"--id={pattern}" for pattern in patterns))[0] == 0
    for line in (tmp_path / "out/large.jsonl").read_text().splitlines():
        vector = json.loads(line)
        assert answer(vector["request"]) == vector["expect"]
    for line in (tmp_path / "out/disk/disk.jsonl").read_text().splitlines():
        request, expect = (json.loads(line)[key] for key in ("request", "expect"))
        if request["op"] == "file.fetch":
            array = hr.open(tmp_path / "out/disk" / request["path"])[request["name"]].to_numpy()
            assert array.tobytes() == (tmp_path / "out/disk" / expect["out"]).read_bytes()
    folders = [tmp_path / "out", tmp_path / "out/disk"]
    outcomes = run("--impl", "reference", *(f"--vectors={folder}" for folder in folders)).outcomes
    assert list(outcomes.values()) == ["pass"] * len(load_vectors(folders)) and len(outcomes) == 14
    status, text = command("export", tmp_path / "out", "--quick")
    assert (status, "not an empty folder" in text) == (2, True)
