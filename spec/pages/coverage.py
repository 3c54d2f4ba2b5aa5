"""What the suite covers: its rules, the statements of the spec, and the mutants."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from conformance._generated.rules import RULES
from conformance.runner.results import Outcome, Verdict
from conformance.suite import Vector
from spec.generate import ROOT
from spec.pages.markdown import Files, names, page, spec_link, table
from spec.traceability import Statement, statements

# For each mutant: what it aims at, how it was caught, and the vector, point or reason.
Mutants = dict[str, tuple[str, str, str]]
_UNCAUGHT = ("reading", "equivalent")


def _result(verdict: Verdict, rule_id: str) -> str:
    results = [r for r in verdict.results if r.vector.rule == rule_id and r.outcome is not Outcome.SKIPPED]
    failed = sum(result.is_failure for result in results)
    return f"**{failed} of {len(results)} fail**" if failed else "pass" if results else "not offered"


def _rules(suite: list[Vector], verdicts: list[Verdict], mutants: Mutants) -> str:
    counts, rule_of = Counter(vector.rule for vector in suite), {vector.id: vector.rule for vector in suite}
    caught = Counter(
        target if target in RULES else rule_of.get(witness)
        for target, how, witness in mutants.values()
        if how not in _UNCAUGHT
    )
    rows = (
        [
            f"`{rule.id}`<br>{rule.doc}",
            rule.level,
            counts[rule.id],
            caught[rule.id],
            *(_result(v, rule.id) for v in verdicts),
        ]
        for rule in RULES.values()
    )
    untested = [found for found in statements() if found.reason]
    by_reason = defaultdict(list)
    for found in untested:
        by_reason[found.reason].append(found)
    return page(
        "Rules",
        f"All {len(RULES)} rules. The reference passes every vector. A mutant counts for the rule that it breaks, or "
        "else for the rule of the vector that caught it. A rule whose breach is a permitted reading has no mutant to "
        "catch.",
        table(["Rule", "Level", "Vectors", "Mutants caught", *(verdict.name for verdict in verdicts)], rows),
        "## Statements that we cannot test",
        f"These are {len(untested)} of the {len(statements())} entries on [the page of statements](statements.md).",
        *(
            block
            for reason, listed in by_reason.items()
            for block in (f"**{reason}**", "\n".join(f"- {spec_link(found.file)}: {found.text}" for found in listed))
        ),
    )


def _evidence(found: Statement) -> str:
    return f"Not tested. {found.reason}" if found.reason else names([*found.rules, *found.vector_patterns])


def _statements() -> Iterator[str]:
    by_file = defaultdict(list)
    for found in statements():
        by_file[found.file].append(found)
    for file, listed in by_file.items():
        yield f"## {file}"
        rows = (
            [f.text, _evidence(f), ", ".join(spec_link(f"{file} § {h}", with_file=False) for h in f.headings)]
            for f in listed
        )
        yield table(["Statement", "Rules and vectors", "Under"], rows)


def _mutants(mutants: Mutants) -> str:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    reasons = defaultdict(list)
    for id_, (_, how, witness) in mutants.items():
        column = how if how in (*_UNCAUGHT, "breakdown") else "wrong"
        kinds[id_.partition("/")[0]][column] += 1
        reasons[how, witness].append(id_)
    kinds["All"] = sum(kinds.values(), Counter())
    columns = ("wrong", "breakdown", *_UNCAUGHT)
    rows = ([kind, counts.total(), *(counts[column] for column in columns)] for kind, counts in kinds.items())
    return page(
        "Mutants",
        "`make mutate` derives faulty ports from the reference, and puts each before the runner's judge at "
        "`--strict`, without regard to error codes. It fails if a mutant survives that is not listed here. Most come "
        "from the grammar. The kinds `addressing`, `arithmetic`, `framing` and `packing` are the porting mistakes in "
        "`mutation/mistakes/`, which a model wrote, some of them after bugs in real ports of other formats.",
        table(
            ["Kind", "Mutants", "Caught by a wrong answer", "Caught by a crash", "Another reading", "Equivalent"], rows
        ),
        "A mistake in quantizing is caught by advisory vectors, which have a score of their own.",
        "## Other readings",
        "These mutants are no faults. Each takes a reading that the spec permits, and the report names it.",
        "\n".join(f"- {point}: {names(ids)}" for (how, point), ids in reasons.items() if how == "reading"),
        "## Equivalent mutants",
        *(
            block
            for (how, reason), ids in reasons.items()
            if how == "equivalent"
            for block in (f"**{reason}**", "\n".join(f"- `{id_}`" for id_ in ids))
        ),
    )


def pages(suite: list[Vector], verdicts: list[Verdict]) -> Files:
    mutants = json.loads((ROOT / "mutation/results.json").read_bytes())
    introduction = (
        "Every statement of the spec that says MUST or SHOULD, in our own words, with the rules and the patterns of "
        "vector ids that test it. Statements that say the same thing share an entry. A model drew this up, and "
        "checked that each heading with such a statement is here."
    )
    return {
        "rules.md": _rules(suite, verdicts, mutants),
        "statements.md": page("Statements of the spec", introduction, *_statements()),
        "mutants.md": _mutants(mutants),
    }
