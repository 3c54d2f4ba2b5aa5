"""The command line of `hurray-conformance`."""

import argparse
import importlib
from collections.abc import Sequence
from pathlib import Path

from conformance.fuzzing.options import add_fuzz_options
from conformance.interop.options import add_interop_options
from conformance.runner.exiting import exit_status
from conformance.runner.options import (
    IMPL_HELP,
    RUN_SUMMARY,
    add_filters,
    add_run_options,
    add_scale,
    add_timeout,
    add_vectors,
)


def _init_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "language", choices=sorted(path.name for path in Path(__file__).with_name("starters").iterdir())
    )
    parser.add_argument("folder", type=Path, help="where to write it")


def _list_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="?", choices=("vectors", "rules", "points"), default="vectors")
    add_vectors(parser)
    add_filters(parser)


def _explain_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", help="of a vector, a rule or a contested point")
    add_vectors(parser)


def _export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add_scale(parser)
    add_filters(parser)


def _check_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Exit status: 0 if all that was compared is the same, 1 if not, 2 if the check was not possible."
    add("files", nargs="+", type=Path, metavar="FILE", help="a .hrry file")
    add("--impl", required=True, metavar="X", help=IMPL_HELP)
    add("--out", type=Path, default=Path("findings"), metavar="FOLDER", help="for the vectors (default: findings)")
    add("--max-failures", type=int, default=10, metavar="N", help="tensors to show and save (default: 10)")
    add_timeout(parser)


_COMMANDS = {
    "init": ("write an adapter to start a port from", _init_options),
    "run": (RUN_SUMMARY, add_run_options),
    "check": ("compare a port with the reference on every tensor of real files", _check_options),
    "interop": ("have each port read what each port has written", add_interop_options),
    "fuzz": ("search for inputs on which a port and the reference disagree", add_fuzz_options),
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

    def command() -> int:
        module = "runner.command" if options.command == "run" else f"commands.{options.command}"
        return int(importlib.import_module(f"conformance.{module}").main(options))

    return exit_status(command, starts_ports="impl" in options, only_prints=options.command in ("list", "explain"))
