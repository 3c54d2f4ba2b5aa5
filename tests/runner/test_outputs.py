"""What the commands write is whole or absent, and what cannot be written is found early."""

import errno
import json
import os
import resource
import sys
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import hurray_ref as hr
from conformance.runner import output_files
from conformance.suite import CannotRunError
from tests.helpers import python
from tests.runner.conftest import broken

FILE_OPTIONS = ["--json", "--junit", "--markdown", "--html", "--write-known-failures"]


@contextmanager
def files_of_at_most(size):
    """As `ulimit -f`. Python ignores SIGXFSZ, so the write fails."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        # Python would leave cut `.pyc` files behind.
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        patch.setattr(sys, "dont_write_bytecode", True)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.hrry"
    hr.save(path, {"w": np.ones(4, np.float32)})
    return path


@pytest.mark.parametrize("option", FILE_OPTIONS)
def test_a_failed_write_keeps_the_old_file_and_the_verdict_is_printed(command, few, tmp_path, option):
    path, arguments = tmp_path / "out", ("run", *few.options("wrong=2"), option, tmp_path / "out")
    path.write_text("# good\n")
    command(*arguments)
    for limit in (0, path.stat().st_size // 2, path.stat().st_size - 1):
        path.write_text("# good\n")
        with files_of_at_most(limit):
            status, text = command(*arguments)
        assert (status, contents(tmp_path)) == (2, {"out": b"# good\n"})
        assert f"Cannot write {path}: File too large." in text and "canned 1: FAILED" in text


@pytest.mark.parametrize(
    "arguments", [("init", "c"), ("export", "--id", "quant/nf4/*"), ("export", "--id", "disk/buffers/file-copy/4097")]
)
def test_a_folder_that_lacks_its_last_byte_is_left_without_files(command, tmp_path, arguments):
    assert command(*arguments, tmp_path / "whole")[0] == 0
    with files_of_at_most(max(map(len, contents(tmp_path / "whole").values())) - 1):
        status, text = command(*arguments, tmp_path / "cut")
    assert (status, "File too large" in text, contents(tmp_path / "cut")) == (2, True, {})


def test_a_finding_that_cannot_be_saved_is_still_shown(command, tmp_path):
    with files_of_at_most(100):
        status, text = command("fuzz", "--impl", broken("rejects-all"), "--seconds", 0.01, "--out", tmp_path)
    assert (status, contents(tmp_path)) == (2, {})
    assert "File too large" in text and "refused valid input" in text and "saved in" not in text


def test_a_tensor_that_cannot_be_saved_is_still_shown(command, model, tmp_path):
    arguments = ("check", "--impl", broken("reader-rejects-all"), model, "--out", tmp_path)
    assert command(*arguments)[0] == 1
    (saved,) = tmp_path.glob("*.jsonl")
    before = contents(tmp_path)
    saved.chmod(0o444)
    status, text = command(*arguments)
    assert (status, contents(tmp_path)) == (2, before)
    assert "DIFFERS w" in text and "write-protected" in text and "Rerun" not in text


@pytest.fixture(params=["loop of symbolic links", "write-protected", "is a folder", "Not a directory"])
def bad_path(request, tmp_path):
    path = tmp_path / "out"
    if "loop" in request.param:
        path.symlink_to("out")
    elif "folder" in request.param:
        path.mkdir()
    else:
        path.write_text("# good\n")
        path.chmod(0o444)
    return path / "below" if "directory" in request.param else path, request.param


@pytest.mark.parametrize("option", FILE_OPTIONS)
def test_a_bad_path_is_named_before_the_port_starts(command, few, tmp_path, bad_path, option):
    (path, words), before = bad_path, contents(tmp_path)
    status, text = command("run", *few.options(f"started={tmp_path / 'started'}"), option, path)
    assert (status, f"Cannot write {path}" in text, words in text, contents(tmp_path)) == (2, True, True, before)


@pytest.mark.parametrize("name", ["init", "export", "fuzz", "check"])
def test_a_folder_that_is_a_loop_of_links_is_named(command, model, tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    impl = ("--impl", "never-started", "--out")
    arguments = {"init": ("c",), "export": (), "fuzz": impl, "check": (model, *impl)}[name]
    status, text = command(name, *arguments, tmp_path / "loop")
    assert (status, "loop of symbolic links" in text) == (2, True)


def test_two_reports_cannot_share_a_file(command, few, tmp_path):
    status, text = command("run", *few.options(), "--json", tmp_path / "out", "--html", tmp_path / "out")
    assert (status, "which --json writes" in text) == (2, True)


def test_a_link_stays_a_link_and_the_file_keeps_its_mode(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    output_files.write_text(tmp_path / "link", "new")
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "file").read_text()) == (True, "new")
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def test_a_mounted_file_is_written_in_place_or_left_as_it_was(tmp_path, monkeypatch):
    def busy(*_, **__):
        raise OSError(errno.EBUSY, "Device or resource busy")

    monkeypatch.setattr(Path, "touch", busy)
    (tmp_path / "file").write_text("the old text")
    with files_of_at_most(20), pytest.raises(CannotRunError, match="File too large"):
        output_files.write_text(tmp_path / "file", "x" * 21)
    assert contents(tmp_path) == {"file": b"the old text"}
    output_files.write_text(tmp_path / "file", "new")
    assert contents(tmp_path) == {"file": b"new"}


def test_a_report_may_go_to_standard_output(few):
    result = python("-m", "conformance.runner", *few.options(), "--json", "/dev/stdout", "--html", os.devnull)
    assert (result.returncode, json.loads(result.stdout.splitlines()[0])["suite"]["vectors"]) == (0, len(few.ids))


def test_output_that_cannot_be_printed_is_an_error(few, tmp_path):
    def into_a_small_file():
        os.dup2(os.open(tmp_path / "out", os.O_WRONLY | os.O_CREAT), 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    result = python("-B", "-m", "conformance", "list", "--vectors", few.path, preexec_fn=into_a_small_file)
    assert (result.returncode, result.stderr) == (2, "[Errno 27] File too large\n")


def test_only_the_summary_of_a_step_is_added_to(command, few, tmp_path, monkeypatch):
    summary, report = tmp_path / "summary", tmp_path / "report"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    summary.write_text("Built.")
    for path in (summary, report, report):
        assert command("run", *few.options(), "--markdown", path)[0] == 0
    whole = summary.read_text()
    assert (whole, report.read_text().count("# Hurray conformance")) == (f"Built.\n\n{report.read_text()}", 1)
    with files_of_at_most(len(whole) + 10):
        assert command("run", *few.options(), "--markdown", summary)[0] == 2
    assert summary.read_text() == whole


def test_junit_cases_have_a_time_and_distinct_names(command, few, tmp_path):
    required = ("--require", "reader", "--require", "writer")
    command("run", *few.options("delay=0.01"), "--impl", few.port(), *required, "--junit", tmp_path / "junit")
    root = ElementTree.parse(tmp_path / "junit").getroot()
    cases = root.findall("*/testcase")
    assert len({(case.get("classname"), case.get("name")) for case in cases}) == len(cases) == 2 * (len(few.ids) + 2)
    assert [group.get("name") for group in root] == ["canned 1", "canned 1 (2)"]
    assert min(float(case.get("time")) for case in cases) >= 0 and float(root[0].get("time")) > 0
