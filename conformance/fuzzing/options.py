"""The command line of `fuzz`."""

import argparse
from pathlib import Path

from conformance.runner.options import EXIT_CODES, IMPL_HELP, add_timeout, seconds


def add_fuzz_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = EXIT_CODES
    add("--impl", required=True, metavar="X", help=IMPL_HELP)
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same inputs (default: 0)")
    add("--seconds", type=seconds, default=60.0, help="how long to search (default: 60)")
    add("--strict", action="store_true", help="also fail on the rules that give readers no duty")
    add("--known-failures", type=Path, metavar="PATH", help="a list as for `run`; what it accounts for is no finding")
    add("--out", type=Path, default=Path("findings"), metavar="FOLDER", help="for the vectors (default: findings)")
    add_timeout(parser)
