import io
import sys

import pytest

from hurray_ref import cli


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(cli.signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return cli.main(list(map(str, arguments))), "".join(capsys.readouterr())

    return command
