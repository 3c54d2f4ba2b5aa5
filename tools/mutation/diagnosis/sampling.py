"""Draws the faulty ports to measure on."""

import json
import random
from pathlib import Path

from tools.generate import load_grammar
from tools.mutation import coded_rules, from_grammar, from_mistakes, from_source
from tools.mutation.mutant import Mutant
from tools.mutation.wrappers import container_faults, kernel_faults
from tools.mutation.wrappers.wrapper import Wrapper

_MUTANTS, _WRAPPERS = 80, 20
# The other ways to be caught fail no run, and so have no cause.
_FAILING = ("must", "strict", "contested", "breakdown")


def mutants(seed: int) -> list[Mutant]:
    findings = json.loads((Path(__file__).parents[1] / "results.json").read_bytes())
    grammar = load_grammar()
    every = [*from_grammar.mutants(grammar), *coded_rules.mutants(), *from_mistakes.mutants(), *from_source.mutants()]
    caught = [mutant for mutant in every if mutant.id in findings and findings[mutant.id][1] in _FAILING]
    return random.Random(seed).sample(caught, _MUTANTS)


def wrappers(seed: int) -> list[Wrapper]:
    return random.Random(seed).sample([*kernel_faults.wrappers(), *container_faults.wrappers()], _WRAPPERS)
