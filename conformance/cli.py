"""The command line of `hurray-conformance`."""

from __future__ import annotations

import argparse
import importlib
import io
import math
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_EXIT_CODES = "Exit status: 0 if all is as expected, 1 for unexpected results, 2 if the run was not possible."
_IMPL_HELP = "`reference`, `kaitai`, `pyhurray`, or the command line of an adapter"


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
    for name in ("id", "rule", "profile", "point"):
        group.add_argument(
            f"--{name}", action="append", default=[], metavar="PATTERN", help=f"vectors with this {name}"
        )


def _add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=_seconds, default=10.0, metavar="SECONDS", help="for one request (default: 10)"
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
    add("--vectors", action="append", default=[], type=Path, metavar="PATH", help="a file or folder of other vectors")
    _add_timeout(parser)
    _add_filters(parser)
    reports = parser.add_argument_group("reports")
    reports.add_argument("--max-failures", type=int, default=10, metavar="N", help="to show in full (default: 10)")
    for name in ("json", "junit"):
        reports.add_argument(f"--{name}", type=Path, metavar="PATH", help=f"write a {name} report")


_COMMANDS = {
    "run": ("judge implementations against the vectors", _run_options),
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="hurray-conformance", description="The conformance suite for Hurray.")
    commands = root.add_subparsers(dest="command", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        add_options(commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."))
    return root


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    from conformance.runner.reports.text import printable
    from conformance.suite import CannotRunError

    # Ports live in sessions of their own, so it falls to us to end them, however we are stopped.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(importlib.import_module(f"conformance.commands.{options.command}").main(options))
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except (CannotRunError, OSError) as error:
        print(printable(error), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 128 + signal.SIGINT
