"""`python -m tools.mutation.diagnosis SEED` measures on a sample of faulty ports, and rewrites `results.json`.

A port is diagnosed if it has at most three causes, and the first names the mutated thing as `naming` defines it.
The reference's messages cite its rules, which would give many a mutant away. So the figures are taken without them.
"""

import gc
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from conformance.runner.causes.finding import causes_of
from conformance.runner.results import Result
from tools.mutation import reloading
from tools.mutation.diagnosis import naming, runs, sampling

_MOST_CAUSES = 3


class Trial(NamedTuple):
    id: str
    names: naming.Names
    summaries: list[str]

    @property
    def is_diagnosed(self) -> bool:
        return len(self.summaries) <= _MOST_CAUSES and naming.is_named(self.names, self.summaries[0])


def _without_message(result: Result) -> Result:
    reply = {key: own for key, own in (result.reply or {}).items() if key in ("ok", "error", "unsupported")}
    return replace(result, reply=reply)


def _summaries(results: list[Result], *, quick: bool) -> list[str]:
    return [cause.summary for cause in causes_of(runs.verdict_of(list(map(_without_message, results)), quick=quick))]


def _trials(seed: int) -> Iterator[Trial]:
    mutants = sampling.mutants(seed)
    # Each trial is a fork, which should find the work done and the pages shared.
    reloading.original_code()
    gc.freeze()
    for mutant, results in zip(mutants, runs.of_mutants(mutants), strict=True):
        yield Trial(mutant.id, naming.of_mutant(mutant), _summaries(results or [], quick=True))
    for wrapper in sampling.wrappers(seed):
        yield Trial(wrapper.id, naming.of_wrapper(wrapper), _summaries(runs.of_wrapper(wrapper), quick=False))


def main(seed: int) -> None:
    drawn = list(_trials(seed))
    trials = [trial for trial in drawn if trial.summaries]
    pairs = [naming.is_named(one.names, other.summaries[0]) for one, other in permutations(trials, 2)]
    figures = {
        "seed": seed,
        "drawn": len(drawn),
        "measured": len(trials),
        "with at most three causes": sum(len(trial.summaries) <= _MOST_CAUSES for trial in trials),
        "with a name to look for": sum(all(trial.names) for trial in trials),
        "diagnosed": sum(trial.is_diagnosed for trial in trials),
        "share that another port's first cause would name": round(sum(pairs) / len(pairs), 3),
    }
    print(json.dumps(figures, indent=1))
    details = {
        "not measured, as they kill the trial or fail no vector": [trial.id for trial in drawn if not trial.summaries],
        "misses": {trial.id: trial.summaries for trial in trials if not trial.is_diagnosed},
    }
    Path(__file__).with_name("results.json").write_text(json.dumps(figures | details, indent=1) + "\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
