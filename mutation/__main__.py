"""Tries every mutant and rewrites `results.json`, or tries only those whose ids match the arguments."""

from __future__ import annotations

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
from mutation import coded_rules, from_grammar, from_mistakes, reloading
from mutation.mutant import Mutant
from mutation.trial import Finding, spread_out, try_all
from spec.generate import GRAMMAR, ROOT
from spec.generator import loader

_HERE = Path(__file__).parent
_COLUMNS = ("must", "strict", "contested", "advisory", "breakdown", "reading", "equivalent", "SURVIVED")


def _settled(mutant: Mutant, finding: Finding, equivalents: dict[str, str]) -> Finding:
    if finding.how:
        return finding
    return (
        Finding("equivalent", equivalents[mutant.id]) if mutant.id in equivalents else Finding("SURVIVED", mutant.doc)
    )


def main(patterns: list[str]) -> int:
    grammar = loader.load(loader.read_document(ROOT / GRAMMAR))
    mutants = [*from_grammar.mutants(grammar), *coded_rules.mutants(), *from_mistakes.mutants()]
    chosen = [mutant for mutant in mutants if any(fnmatchcase(mutant.id, pattern) for pattern in patterns or ["*"])]
    listed = loader.read_document(_HERE / "equivalent.yaml")
    equivalents = {id_: reason for reason, ids in listed.items() for id_ in ids}
    suite = spread_out(load_suite())
    # Each trial is a fork, which should find the work done and the pages shared.
    reloading.original_code()
    gc.freeze()
    trials = tqdm(try_all(chosen, suite), total=len(chosen), unit=" mutants", leave=False, disable=None)
    findings = {mutant.id: _settled(mutant, finding, equivalents) for mutant, finding in trials}
    counts = Counter((mutant.kind, findings[mutant.id].how) for mutant in chosen)
    rows = [[kind, *(str(counts[kind, how] or "-") for how in _COLUMNS)] for kind in sorted({m.kind for m in chosen})]
    print(*table([["Kind", *_COLUMNS], *rows]), sep="\n")
    problems = [f"Survived: {id_}  {doc}" for id_, (how, doc) in sorted(findings.items()) if how == "SURVIVED"]
    exempt = {mutant.id for mutant in mutants if mutant.id not in findings or findings[mutant.id].how == "equivalent"}
    problems += [f"Listed as equivalent, but caught or gone: {id_}" for id_ in equivalents if id_ not in exempt]
    print(*problems, f"{len(chosen)} mutants, {len(problems)} problems.", sep="\n")
    if not patterns and not problems:
        lines = (f"{json.dumps(m.id)}: {json.dumps([m.target, *findings[m.id]])}" for m in chosen)
        (_HERE / "results.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return 1 if problems or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
