import json
import shlex
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from conformance import cli
from conformance.runner import command as run_command
from conformance.suite import load_vectors

TRIGGER = "quant/nf4/decode/axis-1"


def broken(*arguments):
    return shlex.join([sys.executable, str(Path(__file__).with_name("broken_port.py")), *map(str, arguments)])


def sized(fault):
    return shlex.join([sys.executable, str(Path(__file__).with_name("sized_port.py")), fault])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Run(NamedTuple):
    status: int
    text: str
    report: dict

    @property
    def outcomes(self):
        return {result["id"]: result["outcome"] for result in self.report["results"]}


@pytest.fixture
def command(capsys):
    return lambda *arguments: (cli.main(list(map(str, arguments))), "".join(capsys.readouterr()))


@pytest.fixture
def run(command, tmp_path):
    def run(*arguments):
        path = tmp_path / "report.json"
        path.unlink(missing_ok=True)
        status, text = command("run", "--json", path, *arguments)
        report = json.loads(path.read_text())["implementations"][0] if path.exists() else {}
        return Run(status, text, report)

    return run


@pytest.fixture
def suite_of(whole_suite, monkeypatch):
    """Makes some families the whole suite of a run. Reporting on thousands of skipped vectors takes a while."""

    def narrow(*prefixes):
        kept = [vector for vector in whole_suite if vector.id.startswith(prefixes)]
        monkeypatch.setattr(run_command, "load_vectors", lambda paths: load_vectors(paths) if paths else kept)

    return narrow


@pytest.fixture
def quantization_suite(suite_of):
    """All that a `broken` port claims."""
    suite_of("quant/")


class Few(NamedTuple):
    path: Path
    ids: list[str]

    def port(self, *habits):
        script = Path(__file__).with_name("canned_port.py")
        return shlex.join([sys.executable, "-S", str(script), str(self.path), *map(str, habits)])

    def options(self, *habits):
        return "--vectors", self.path, "--impl", self.port(*habits)


@pytest.fixture(scope="session")
def few(suite, tmp_path_factory):
    """A file of valid vectors, and a port that knows their answers. Such a run takes next to no time."""
    chosen = [v for v in suite if v.id.startswith("quant/nf4/decode/") and "ok" in (v.expect or {})]
    chosen = list({vector.request["hex"]: vector for vector in chosen}.values())
    path = tmp_path_factory.mktemp("few") / "few.jsonl"
    path.write_text("".join(vector.as_line() for vector in chosen))
    return Few(path, [vector.id for vector in chosen])


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder that takes the runner's temporary files."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"
