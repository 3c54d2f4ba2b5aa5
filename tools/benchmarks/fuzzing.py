"""The requests that `fuzz` puts to a port in a second, beside those of `run`. The port is the reference."""

import os
import re
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from tools.benchmarks.timing import print_table, ratio

_SECONDS = 30
# Only requests to the port count, and not those that `fuzz` puts to its own reference.
_COUNTED = re.compile(r"(\d+) (?:passed|valid inputs|refusals)")


class _Rate(NamedTuple):
    requests: int
    by_clock: float
    # Over the CPU time of the command and all its ports.
    by_cpu: float


def _cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _rate(*arguments: object) -> _Rate:
    command = [sys.executable, "-m", "conformance", *map(str, arguments), "--impl", "reference"]
    start, cpu_start = time.perf_counter(), _cpu_seconds()
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    seconds, cpu_seconds = time.perf_counter() - start, _cpu_seconds() - cpu_start
    requests = sum(map(int, _COUNTED.findall(text.splitlines()[-1])))
    return _Rate(requests, requests / seconds, requests / cpu_seconds)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rates = {"run --quick": _rate("run", "--quick")}
        fuzz = rates[f"fuzz --seconds {_SECONDS}"] = _rate("fuzz", "--seconds", _SECONDS, "--out", folder)
        rates["run"] = _rate("run")
    header = ["Command", "Requests", "A second", "`fuzz` / this", "A CPU second", "`fuzz` / this"]
    rows = (
        [
            f"`{name}`",
            str(own.requests),
            f"{own.by_clock:.0f}",
            ratio(fuzz.by_clock, own.by_clock),
            f"{own.by_cpu:.0f}",
            ratio(fuzz.by_cpu, own.by_cpu),
        ]
        for name, own in rates.items()
    )
    print_table("Requests to the reference", header, rows)
