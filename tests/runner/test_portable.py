"""Reports that are read elsewhere hold no path of this machine."""

import html
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from conformance.runner.reports import portable
from tests.helpers import ROOT
from tests.runner.conftest import TRIGGER, broken


@pytest.fixture
def here(tmp_path, monkeypatch):
    for name in ("work", "my ports", "it's"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "port.py").touch()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("HOME", str(tmp_path / "my ports"))
    return tmp_path


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{0}/work/port.py, line 3", "./port.py, line 3"),
        ('File "{0}/my ports/port.py", line 3', 'File "path/to/port.py", line 3'),
        ("No room in {0}/my ports.", "No room in path/to/home."),
        ("gone: {0}/removed/3.out: no such file", "gone: path/to/3.out: no such file"),
        ("LIB={0}/work:{0}/lib -I{0}/include", "LIB=.:path/to/lib -Ipath/to/include"),
        ("at file://{0}/work/port.py:3\\n{0}/x", "at file:./port.py:3\\npath/to/x"),
        ("{0}/work/../secret/port.py", "path/to/port.py"),
    ],
)
def test_a_path_is_shortened(here, text, shown):
    assert portable.text(text.format(here)) == shown


@pytest.mark.parametrize(
    "text", ["a/tmp/b */tmp/* 3 / 4", "</script>", "/no-such-top/w", "/dev/null", "https://x.org/tmp"]
)
def test_other_text_is_kept(text):
    assert portable.text(text) == text


def test_a_command_keeps_its_words(here):
    impl = shlex.join([shutil.which("env"), sys.executable, str(here / "it's/port.py"), "a b"])
    words = shlex.split(portable.command(shlex.join(["run", "--impl", impl, "--vectors", str(here / "work/v w")])))
    assert words[3:] == ["--vectors", "./v w"]
    assert shlex.split(words[2]) == ["env", Path(sys.executable).name, "path/to/port.py", "a b"]


def test_the_root_is_no_working_folder(here, monkeypatch):
    monkeypatch.chdir("/")
    assert portable.text(str(here / "work/port.py")) == "path/to/port.py"


def paths_in(text):
    return [path for path in (ROOT, sys.prefix, tempfile.gettempdir(), Path.home()) if f"{path}/" in text]


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_the_rerun_of_a_report_has_no_path_and_fails_again(run, few, tmp_path, monkeypatch, form):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    known = tmp_path / "my list"
    known.write_text(few.ids[1])
    run(*few.options(f"wrong={few.ids[0]}"), "--known-failures", known, f"--{form}", tmp_path / "report")
    text = html.unescape((tmp_path / "report").read_text())
    assert paths_in(text) == [] and "path/to/my list, line 1, is stale" in text
    rerun = re.search(r"hurray-conformance run ([^<\n]*)", text)[1]
    assert " ./tests/runner/canned_port.py " in rerun
    again = run(*shlex.split(rerun.replace("path/to", str(few.path.parent))))
    assert again.outcomes == {few.ids[0]: "fail"}


def test_the_reports_of_interop_have_no_path(command, tmp_path):
    ports = ["--impl", broken("none"), "--impl", broken("wrong-field"), "--impl", tmp_path / "absent"]
    id_ = TRIGGER.replace("decode", "encode")
    command("interop", *ports, "--id", id_, "--html", tmp_path / "html", "--markdown", tmp_path / "markdown")
    for form in ("html", "markdown"):
        text = html.unescape((tmp_path / form).read_text())
        assert paths_in(text) == []
        assert "path/to/absent did not start" in text and "broken_port.py wrong-field" in text
