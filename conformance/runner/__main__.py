"""`python -m conformance.runner`, which is `hurray-conformance run`."""

import argparse
import sys

from conformance.runner import command
from conformance.runner.exiting import exit_status
from conformance.runner.options import RUN_SUMMARY, add_run_options

parser = argparse.ArgumentParser(prog="hurray-conformance run", description=f"{RUN_SUMMARY.capitalize()}.")
add_run_options(parser)
options = parser.parse_args()
sys.exit(exit_status(lambda: command.main(options), starts_ports=True))
