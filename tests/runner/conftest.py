import json
import shlex
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

from conformance import cli

TRIGGER = "quant/nf4/decode/axis-1"


def broken(*arguments):
    return shlex.join([sys.executable, str(Path(__file__).with_name("broken_port.py")), *map(str, arguments)])


def sized(fault):
    return shlex.join([sys.executable, str(Path(__file__).with_name("sized_port.py")), fault])


class Run(NamedTuple):
    status: int
    text: str
    report: dict

    @property
    def outcomes(self):
        return {result["id"]: result["outcome"] for result in self.report["results"]}


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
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
def scratch(tmp_path, monkeypatch):
    """The folder that takes the runner's temporary files."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"
