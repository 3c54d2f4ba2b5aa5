"""The command line of `hurray-conformance`."""

from __future__ import annotations

import argparse
import gc
import importlib
import io
import math
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from conformance.runner import interruption
from conformance.runner.posix import require_posix
from conformance.runner.reports.text import printable
from conformance.suite import DEFAULT_TIMEOUT, FILTERS, CannotRunError

_EXIT_CODES = "Exit status: 0 if all is as expected, 1 for unexpected results, 2 if the run was not possible."
_IMPL_HELP = "`reference`, `kaitai`, `pyhurray`, or the command line of an adapter"
# What a shell reports for a process that SIGPIPE has ended.
_BROKEN_PIPE_STATUS = 141


class _ListOfLastImpl(argparse.Action):
    """A known-failures file belongs to the --impl before it, or else to the first."""

    def __call__(self, parser: Any, options: Any, path: Any, option: str | None = None) -> None:
        position = max(len(options.impl or ()) - 1, 0)
        if position in options.lists and options.lists[position][0] != path:
            parser.error("each --impl takes one known-failures file")
        options.lists = options.lists | {position: (path, self.const or options.lists.get(position, (0, False))[1])}


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a positive number of seconds")
    return float(text)


def _add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters", "Shell-style patterns. Each may be repeated.")
    for name in FILTERS:
        group.add_argument(
            f"--{name}", action="append", default=[], metavar="PATTERN", help=f"vectors with this {name}"
        )


def _add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vectors", action="append", default=[], type=Path, metavar="PATH", help="a file or folder of other vectors"
    )


def _add_scale(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--quick", action="store_true", help="leave out the large vectors; such a run earns nothing")
    group.add_argument("--huge", action="store_true", help="add those that need over 1 GiB of disk or memory")


def _add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for one small request, and more for a large one (default: %(default)g)",
    )


def _run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = _EXIT_CODES
    add("--impl", action="append", required=True, metavar="X", help=f"{_IMPL_HELP}; repeat it for a matrix")
    add("--require", action="append", default=[], metavar="PROFILE", help="fail unless this profile is earned")
    add("--strict", action="store_true", help="also fail on the rules that give readers no duty")
    add("--strict-errors", action="store_true", help="also fail on a rejection with another error code")
    lists: dict[str, Any] = {"action": _ListOfLastImpl, "dest": "lists", "default": {}, "type": Path, "metavar": "PATH"}
    add("--known-failures", const=False, help="failures to expect of the --impl before this option", **lists)
    add(
        "--write-known-failures", const=True, help="the same, but first create the file or bring it up to date", **lists
    )
    _add_scale(parser)
    _add_vectors(parser)
    _add_timeout(parser)
    _add_filters(parser)
    reports = parser.add_argument_group("reports")
    reports.add_argument("--max-failures", type=int, default=10, metavar="N", help="to show in full (default: 10)")
    for name in ("json", "junit", "markdown", "html"):
        reports.add_argument(f"--{name}", type=Path, metavar="PATH", help=f"write a report as {name}")


def _init_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "language", choices=sorted(path.name for path in Path(__file__).with_name("starters").iterdir())
    )
    parser.add_argument("folder", type=Path, help="where to write it")


def _list_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", choices=("vectors", "rules", "points"), default="vectors")
    _add_vectors(parser)
    _add_filters(parser)


def _explain_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", help="of a vector, a rule or a contested point")
    _add_vectors(parser)


def _export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    _add_scale(parser)
    _add_filters(parser)


def _check_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Exit status: 0 if all that was compared is the same, 1 if not, 2 if the check was not possible."
    add("files", nargs="+", type=Path, metavar="FILE", help="a .hrry file")
    add("--impl", required=True, metavar="X", help=_IMPL_HELP)
    add("--out", type=Path, default=Path("findings"), metavar="FOLDER", help="for the vectors (default: findings)")
    add("--max-failures", type=int, default=10, metavar="N", help="tensors to show and save (default: 10)")
    _add_timeout(parser)


def _fuzz_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = _EXIT_CODES
    add("--impl", required=True, metavar="X", help=_IMPL_HELP)
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same inputs (default: 0)")
    add("--seconds", type=_seconds, default=60.0, help="how long to search (default: 60)")
    add("--strict", action="store_true", help="also fail on the rules that give readers no duty")
    add("--out", type=Path, default=Path("findings"), metavar="FOLDER", help="for the vectors (default: findings)")
    _add_timeout(parser)


_COMMANDS = {
    "init": ("write an adapter to start a port from", _init_options),
    "run": ("judge implementations against the vectors", _run_options),
    "check": ("compare a port with the reference on every tensor of real files", _check_options),
    "fuzz": ("search for inputs on which a port and the reference disagree", _fuzz_options),
    "list": ("list vectors, rules or contested points", _list_options),
    "explain": ("show a vector with its bytes annotated, a rule or a contested point", _explain_options),
    "export": ("write every vector out in full, for use without the runner", _export_options),
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="hurray-conformance", description="The conformance suite for Hurray.")
    commands = root.add_subparsers(dest="command", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        add_options(commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."))
    return root


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # Vectors and replies are a great many objects, and none of them is in a cycle.
    gc.set_threshold(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _execute(options)
    except BrokenPipeError:
        return _end(_BROKEN_PIPE_STATUS)
    except (CannotRunError, OSError) as error:
        return _end(2, printable(error))
    except interruption.Interrupted as interrupted:
        return _end(interrupted.status, printable(interrupted))
    except KeyboardInterrupt:
        return _end(128 + signal.SIGINT, "Interrupted.")


def _execute(options: argparse.Namespace) -> int:
    def command() -> int:
        status = importlib.import_module(f"conformance.commands.{options.command}").main(options)
        # Output that cannot be written is an error like any other.
        print(end="", flush=True)
        return int(status)

    if options.command in ("list", "explain"):
        return command()
    if "impl" in options:
        require_posix()
    # These have ports to end or files to finish, however they are stopped.
    with interruption.deferred():
        return command()


def _end(status: int, message: str = "") -> int:
    for output, text in ((sys.stdout, ""), (sys.stderr, f"{message}\n" if message else "")):
        try:
            print(text, end="", file=output, flush=True)
        except OSError:
            # The terminal or the reader has gone. Python would try again at exit, and change the status.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), output.fileno())
    return status
