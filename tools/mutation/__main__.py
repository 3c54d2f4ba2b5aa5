"""Tries every mutant and rewrites `results.json`, or tries only those whose ids match the arguments."""

import gc
import json
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

import hurray_ref.adapter  # noqa: F401
from conformance.runner.reports.text import table
from conformance.suite import load_suite
from tools.generate import load_grammar
from tools.generator import loader
from tools.mutation import coded_rules, from_grammar, from_mistakes, from_source, reloading
from tools.mutation.mutant import Mutant
from tools.mutation.trial import TOO_SLOW, Finding, spread_out, try_all

_HERE = Path(__file__).parent
_COLUMNS = ("must", "strict", "contested", "advisory", "breakdown", "reading", "equivalent", "outside", "SURVIVED")
# Each has a file that lists the mutants that no vector catches, by reason.
_EXCUSES = ("equivalent", "outside")


def _settled(mutant: Mutant, finding: Finding, excused: dict[str, Finding]) -> Finding:
    # Whether a right but slow answer comes in time depends on the machine.
    if finding == TOO_SLOW and mutant.id in excused:
        return excused[mutant.id]
    return finding if finding.how else excused.get(mutant.id, Finding("SURVIVED", mutant.doc))


def _excused() -> dict[str, Finding]:
    listed = {how: loader.read_document(_HERE / f"{how}.yaml") for how in _EXCUSES}
    return {id_: Finding(how, reason) for how in _EXCUSES for reason, ids in listed[how].items() for id_ in ids}


def main(patterns: list[str]) -> int:
    grammar = load_grammar()
    mutants = [*from_grammar.mutants(grammar), *coded_rules.mutants(), *from_mistakes.mutants(), *from_source.mutants()]
    chosen = [mutant for mutant in mutants if any(fnmatchcase(mutant.id, pattern) for pattern in patterns or ["*"])]
    excused = _excused()
    suite = spread_out(load_suite())
    # Each trial is a fork, which should find the work done and the pages shared.
    reloading.original_code()
    gc.freeze()
    trials = tqdm(try_all(chosen, suite), total=len(chosen), unit=" mutants", leave=False, disable=None)
    findings = {mutant.id: _settled(mutant, finding, excused) for mutant, finding in trials}
    counts = Counter((mutant.kind, findings[mutant.id].how) for mutant in chosen)
    rows = [[kind, *(str(counts[kind, how] or "-") for how in _COLUMNS)] for kind in sorted({m.kind for m in chosen})]
    print(*table([["Kind", *_COLUMNS], *rows]), sep="\n")
    problems = [f"Survived: {id_}  {doc}" for id_, (how, doc) in sorted(findings.items()) if how == "SURVIVED"]
    exempt = {mutant.id for mutant in mutants if mutant.id not in findings or findings[mutant.id].how in _EXCUSES}
    problems += [f"Excused, but caught or gone: {id_}" for id_ in excused if id_ not in exempt]
    print(*problems, f"{len(chosen)} mutants, {len(problems)} problems.", sep="\n")
    if not patterns and not problems:
        lines = (f"{json.dumps(m.id)}: {json.dumps([m.target, *findings[m.id]])}" for m in chosen)
        (_HERE / "results.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return 1 if problems or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
