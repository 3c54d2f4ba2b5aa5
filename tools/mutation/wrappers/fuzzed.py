"""Fuzzes some ports of each kind: `python -m tools.mutation.wrappers.fuzzed`.

A port counts as found if it has a finding within 30 s. It runs in this process, so that is our CPU time and its own.
"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from random import Random
from typing import NamedTuple

from conformance.fuzzing.findings import Finding
from conformance.fuzzing.known import Known
from conformance.fuzzing.search import Search
from conformance.runner.asking import Question
from conformance.runner.function_port import FunctionPort
from conformance.suite import Vector
from hurray_ref.adapter import answer
from tools.mutation.wrappers import KINDS, container_faults, kernel_faults
from tools.mutation.wrappers.catching import witnesses
from tools.mutation.wrappers.wrapper import Wrapper

SECONDS = 30


class Trial(NamedTuple):
    finding: Finding | None
    # Until the finding, and with its shrinking.
    inputs: int
    seconds: float


@contextmanager
def searching(port: FunctionPort) -> Iterator[Search]:
    with port, FunctionPort(answer) as reference:
        yield Search(port, reference, lambda requests: list(map(answer, requests)), Known(None))


def trial(wrapper: Wrapper, seed: int, seconds: float = SECONDS) -> Trial:
    start = time.process_time()
    with searching(FunctionPort(wrapper.around(answer))) as search:
        # The limit is on CPU time, which a busy machine does not stretch.
        for _ in search.run(seed, 100 * seconds):
            if search.findings or time.process_time() - start > seconds:
                break
    return Trial(next(iter(search.findings), None), search.counts.total(), time.process_time() - start)


class _Survey(FunctionPort):
    """The reference, which shows each input to all the ports. Until a port has a finding, its inputs are the same."""

    def __init__(self, wrappers: Sequence[Wrapper]) -> None:
        super().__init__(answer)
        self.hidden, self.seconds_aside = list(wrappers), 0.0

    def prepare(self, vector: Vector) -> Question:
        start = time.process_time()
        # The others are changes to fields, which no fault of size needs.
        if vector.mark is None:
            touched = [wrapper for wrapper in self.hidden if wrapper.touches(vector.request)]
            for wrapper, _ in witnesses(touched, [vector]):
                self.hidden.remove(wrapper)
        self.seconds_aside += time.process_time() - start
        return super().prepare(vector)


def _survey(wrappers: Sequence[Wrapper], seed: int) -> list[Wrapper]:
    """Those that no input of the first 30 s exposes."""
    start, port = time.process_time(), _Survey(wrappers)
    with searching(port) as search:
        for _ in search.run(seed, 100 * SECONDS):
            if time.process_time() - start - port.seconds_aside > SECONDS:
                break
    return port.hidden


def _print_survey(wrappers: Sequence[Wrapper], hidden: Sequence[Wrapper]) -> int:
    totals, missed = Counter(own.kind for own in wrappers), Counter(own.kind for own in hidden)
    print(*(f"Not found: {wrapper.id}" for wrapper in hidden), "| Kind | Ports | Found |\n|---|---|---|", sep="\n")
    print(*(f"| `{kind}` | {total} | {total - missed[kind]} |" for kind, total in totals.items()), sep="\n")
    return 1 if any(missed[kind] == total for kind, total in totals.items()) else 0


def _sample(wrappers: Sequence[Wrapper], each: int, random: Random) -> Iterator[Wrapper]:
    for kind in KINDS:
        own = [wrapper for wrapper in wrappers if wrapper.kind == kind]
        yield from random.sample(own, min(each, len(own)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="PATTERN", help="of the ports' ids")
    parser.add_argument("--each", type=int, default=1, metavar="N", help="ports of each kind, drawn at random")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the draw and for the fuzzer")
    parser.add_argument("--all", action="store_true", help="count the ports that one search exposes; shrink none")
    options = parser.parse_args()
    # As the command does.
    gc.set_threshold(1_000_000)
    every = [*kernel_faults.wrappers(), *container_faults.wrappers()]
    matching = [wrapper for wrapper in every if any(fnmatchcase(wrapper.id, own) for own in options.patterns)]
    if options.all:
        return _print_survey(matching, _survey(matching, options.seed))
    missed = 0
    print("| Port | Inputs | CPU seconds | Shrunk to |\n|---|---|---|---|")
    for wrapper in _sample(matching, options.each, Random(options.seed)):
        finding, inputs, seconds = trial(wrapper, options.seed)
        missed += finding is None
        smallest = f"{finding.cause}: {finding.contents}" if finding else "Not found"
        print(f"| `{wrapper.id}` | {inputs} | {seconds:.1f} | {smallest} |", flush=True)
    return 1 if missed or not matching else 0


if __name__ == "__main__":
    raise SystemExit(main())
