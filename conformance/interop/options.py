"""The options of `interop`."""

import argparse
from pathlib import Path

from conformance.runner.options import IMPL_HELP, add_filters, add_timeout

REPORTS = ("json", "junit", "markdown", "html")


def add_interop_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Exit status: 0 if the ports agree, contested points aside, 1 if not, 2 if that was not shown."
    add("--impl", action="append", required=True, metavar="X", help=f"{IMPL_HELP}; give at least two")
    add("--strict", action="store_true", help="also fail on a difference on a contested point")
    add("--quick", action="store_true", help="leave out the large data")
    add_timeout(parser)
    add_filters(parser)
    reports = parser.add_argument_group("reports")
    reports.add_argument("--max-failures", type=int, default=10, metavar="N", help="to show in full (default: 10)")
    for name in REPORTS:
        reports.add_argument(f"--{name}", type=Path, metavar="PATH", help=f"write a report as {name}")
