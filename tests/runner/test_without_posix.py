import pytest

from tests.helpers import python

# Leaves about what Windows has. The standard library has chosen its own ways by then, as it would there.
WITHOUT_POSIX = """
import os
os.supports_dir_fd.clear()
import select, shutil, signal, subprocess, sys, tempfile
for name in ("fcntl", "termios", "resource", "pwd", "grp", "pty", "tty"):
    sys.modules[name] = None
for name in "killpg mkfifo fork setsid getuid geteuid chown fchmod statvfs O_NONBLOCK pread sched_getaffinity".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGPIPE SIGKILL SIGALRM SIGXFSZ pthread_sigmask".split():
    delattr(signal, name)
del select.poll
"""
COMMANDS = """
from conformance.cli import main
print([main(line.split()) for line in sys.argv[1:]])
"""


def test_commands_that_start_no_port_work_and_the_others_say_why_not(tmp_path):
    working = [
        "explain quant/nf4/decode/basic",
        "explain disk/buffers/stream-pipe/65537",
        "list rules",
        f"export {tmp_path}/vectors --id disk/buffers/*/4097*",
        f"init python {tmp_path}/port",
    ]
    refused = ["run --impl reference", "fuzz --impl reference", "check --impl reference model.hrry"]
    result = python("-c", WITHOUT_POSIX + COMMANDS, *working, *refused)
    assert result.stdout.endswith("[0, 0, 0, 0, 0, 2, 2, 2]\n"), result.stderr
    assert result.stderr.count("needs a POSIX system") == 3


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("from conformance.cli import main; main(['--help'])", "usage: hurray-conformance"),
        ("from conformance.testing import vector_tests; vector_tests('reference')('run')", "needs a POSIX system"),
    ],
)
def test_help_and_the_pytest_plugin_load(code, words):
    result = python("-c", WITHOUT_POSIX + code)
    assert words in result.stdout + result.stderr
