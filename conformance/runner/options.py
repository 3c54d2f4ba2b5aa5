"""The options of a run. The other commands share some of them."""

import argparse
import math
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from conformance.suite import DEFAULT_TIMEOUT, FILTERS

EXIT_CODES = "Exit status: 0 if all is as expected, 1 for unexpected results, 2 if the run was not possible."
IMPL_HELP = "`reference`, `kaitai`, `pyhurray`, or the command line of an adapter"
RUN_SUMMARY = "judge implementations against the vectors"


class _ListOfLastImpl(argparse.Action):
    """A known-failures file belongs to the --impl before it, or else to the first."""

    def __call__(self, parser: Any, options: Any, path: Any, option: str | None = None) -> None:
        position = max(len(options.impl or ()) - 1, 0)
        if position in options.lists and options.lists[position][0] != path:
            parser.error("each --impl takes one known-failures file")
        options.lists = options.lists | {position: (path, self.const or options.lists.get(position, (0, False))[1])}


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a positive number of seconds")
    return float(text)


def site_address(text: str) -> str:
    """The value of --site, ending in a slash, and with nothing in it that could end a link in HTML or Markdown."""
    parts = urlsplit(text)
    is_on_web = parts.scheme in ("http", "https") and bool(parts.netloc)
    is_relative = not parts.scheme and bool(text) and not text.startswith("//")
    if not (is_on_web or is_relative or parts.scheme == "file"):
        raise argparse.ArgumentTypeError("expected an http, https or file URL, or a path from the report's folder")
    if "?" in text or "#" in text:
        raise argparse.ArgumentTypeError("expected the address of the site's folder, without `?` or `#`")
    return quote(text.removesuffix("/"), safe="/:@%[]") + "/"


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters", "Shell-style patterns. Each may be repeated.")
    for name in FILTERS:
        group.add_argument(
            f"--{name}", action="append", default=[], metavar="PATTERN", help=f"vectors with this {name}"
        )


def add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vectors", action="append", default=[], type=Path, metavar="PATH", help="a file or folder of other vectors"
    )


def add_scale(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--quick", action="store_true", help="leave out the large vectors; such a run earns nothing")
    group.add_argument("--huge", action="store_true", help="add those that need over 1 GiB of disk or memory")


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for one small request, and more for a large one (default: %(default)g)",
    )


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = EXIT_CODES
    add("--impl", action="append", required=True, metavar="X", help=f"{IMPL_HELP}; repeat it for a matrix")
    add("--require", action="append", default=[], metavar="PROFILE", help="fail unless this profile is earned")
    add("--strict", action="store_true", help="also fail on the rules that give readers no duty")
    add("--strict-errors", action="store_true", help="also fail on a rejection with another error code")
    lists: dict[str, Any] = {"action": _ListOfLastImpl, "dest": "lists", "default": {}, "type": Path, "metavar": "PATH"}
    add("--known-failures", const=False, help="failures to expect of the --impl before this option", **lists)
    add(
        "--write-known-failures", const=True, help="the same, but first create the file or bring it up to date", **lists
    )
    add_scale(parser)
    add_vectors(parser)
    add_timeout(parser)
    add_filters(parser)
    add(
        "--span", nargs=2, metavar=("FIRST", "LAST"), help="only the vectors from one id to another, in the run's order"
    )
    reports = parser.add_argument_group("reports")
    reports.add_argument("--verbose", action="store_true", help="print every cause, and the tables of rules and points")
    reports.add_argument(
        "--max-failures", type=int, metavar="N", help="to show in full after the causes (default: 10 with --verbose)"
    )
    for name in ("json", "junit", "markdown", "html"):
        reports.add_argument(f"--{name}", type=Path, metavar="PATH", help=f"write a report as {name}")
    reports.add_argument(
        "--site",
        type=site_address,
        metavar="URL",
        help="link the rules in HTML and Markdown to the site at this address, which may be relative to the report",
    )
