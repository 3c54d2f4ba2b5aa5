"""Whatever goes wrong while a file is written, the old one stays, and the command says so."""

import errno
import os
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import hurray_ref as hr

SUFFIXES = [".hrry", ".safetensors", ".npy", ".npz", ".bpk"]


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(params=SUFFIXES)
def target(request, command):
    hr.save("in.hrry", {"w": np.arange(101_000, dtype=np.float32)})
    path = Path(f"out{request.param}")
    path.write_text("precious")
    return path


def assert_refused(result, target, cause):
    status, text = result
    assert (status, cause in text, target.name in text) == (2, True, True), text
    assert (target.read_text(), sorted(Path().iterdir())) == ("precious", [Path("in.hrry"), target])


def test_a_write_may_fail_at_any_byte(command, target):
    command("convert", "in.hrry", target)
    size = target.stat().st_size
    target.write_text("precious")
    for room in (0, 1, 100, 4096, size // 2, 393 * 1024, 404_000, size - 100, size - 1):
        with room_for(room):
            result = command("convert", "in.hrry", target)
        assert_refused(result, target, os.strerror(errno.EFBIG))
    with room_for(size):
        assert command("convert", "in.hrry", target)[0] == 0


def test_a_disk_may_report_its_failure_only_when_it_is_synced(command, target, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(os, "fsync", fail)
    assert_refused(command("convert", "in.hrry", target), target, "No space")


def test_a_write_protected_file_stays(command, target):
    target.chmod(0o444)
    assert_refused(command("convert", "in.hrry", target), target, "write-protected")
    with pytest.raises(PermissionError):
        hr.save(target, {})


def test_a_loop_of_links_is_named(command, target):
    target.unlink()
    target.symlink_to(target.name)
    status, text = command("convert", "in.hrry", target)
    assert (status, os.strerror(errno.ELOOP) in text) == (2, True)


@pytest.mark.parametrize("before", [signal.SIG_IGN, signal.SIG_DFL])
def test_nohup_is_respected(command, monkeypatch, before):
    handled = []
    monkeypatch.setattr(signal, "getsignal", lambda number: before if number == signal.SIGHUP else signal.SIG_DFL)
    monkeypatch.setattr(signal, "signal", lambda number, _: handled.append(number))
    command("validate", "--hex", "00")
    assert (signal.SIGHUP in handled) == (before is signal.SIG_DFL)
