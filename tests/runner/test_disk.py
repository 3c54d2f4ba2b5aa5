import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers import python
from tests.runner.conftest import sized

PIPE, FETCH, COPY = "disk/buffers/stream-pipe/65537", "disk/buffers/file-fetch/4097-w", "disk/buffers/file-copy/4097"


@pytest.mark.parametrize(
    ("fault", "id_", "words"),
    [
        ("never-opens", PIPE, "without opening the pipe"),
        ("closes-early", PIPE, "refused valid input"),
        ("hangs", PIPE, "no reply within"),
        *((fault, id_, "no regular file") for fault in ("no-out", "pipe-out", "folder-out") for id_ in (FETCH, COPY)),
        ("endless-out", FETCH, "Wrong number of elements"),
        ("endless-out", COPY, "no alignment explains"),
    ],
)
@pytest.mark.slow
def test_a_port_fails_without_hanging_us_or_leaving_a_file(run, scratch, fault, id_, words):
    result = run("--impl", sized(fault), "--id", id_, "--timeout", 1 if fault == "hangs" else 10)
    assert (result.status, words in result.text, list(scratch.iterdir())) == (1, True, [])


def test_a_file_that_cannot_be_written_is_no_verdict(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    arguments = ("-m", "conformance.runner", "--impl", "reference", "--id", FETCH)
    result = python(*arguments, preexec_fn=limit, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert (result.returncode, "too little disk" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.slow
def test_no_room_for_the_ports_output_is_no_verdict(run, scratch, monkeypatch):
    usage = shutil.disk_usage(scratch)._replace(free=1 << 30)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    result = run("--impl", "reference", "--huge", "--id", "disk/huge/file-fetch/uint8")
    assert (result.status, "1024 MiB are free" in result.text, list(scratch.iterdir())) == (2, True, [])


@pytest.mark.parametrize("id_", [PIPE, FETCH])
@pytest.mark.slow
def test_a_run_that_is_ended_leaves_no_file(tmp_path, id_):
    command = [sys.executable, "-m", "conformance.runner", "--impl", sized("hangs"), "--id", id_]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as runner:
        deadline = time.monotonic() + 30
        while not list(tmp_path.glob("*/*")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        runner.terminate()
    assert (runner.returncode, list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [])
