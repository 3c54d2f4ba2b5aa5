"""What the suite covers: its rules and the statements of the spec."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from conformance._generated.rules import RULES
from conformance.runner.results import Outcome, Verdict
from conformance.suite import Vector
from tools.pages.markdown import Files, names, page, spec_link, table
from tools.pages.mutants import UNCAUGHT, Mutants, results
from tools.traceability import Statement, kinds, statements


def _result(verdict: Verdict, rule_id: str) -> str:
    own = [r for r in verdict.results if r.vector.rule == rule_id and r.outcome is not Outcome.SKIPPED]
    failed = sum(result.is_failure for result in own)
    return f"**{failed} of {len(own)} fail**" if failed else "pass" if own else "not offered"


def _rules(suite: list[Vector], verdicts: list[Verdict], mutants: Mutants) -> str:
    counts, rule_of = Counter(vector.rule for vector in suite), {vector.id: vector.rule for vector in suite}
    caught = Counter(
        target if target in RULES else rule_of.get(witness)
        for target, how, witness in mutants.values()
        if how not in UNCAUGHT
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
    return found.reason or names([*found.rules, *found.vector_patterns])


def _kinds() -> str:
    counts = Counter(found.kind for found in statements())
    return table(["Kind", "Statements", "Meaning"], ([kind, counts[kind], words] for kind, words in kinds().items()))


def _headings(found: Statement) -> str:
    return ", ".join(spec_link(f"{found.file} § {heading}", with_file=False) for heading in found.headings)


def _statements() -> Iterator[str]:
    by_file = defaultdict(list)
    for found in statements():
        by_file[found.file].append(found)
    for file, listed in by_file.items():
        yield f"## {file}"
        rows = ([found.text, found.kind, _evidence(found), _headings(found)] for found in listed)
        yield table(["Statement", "Kind", "Rules and vectors, or the reason for none", "Under"], rows)


def pages(suite: list[Vector], verdicts: list[Verdict]) -> Files:
    introduction = (
        "Every statement of the spec that says MUST or SHOULD or is listed as mandatory, in our own words, with the "
        "rules and the patterns of vector ids that bear on it. Statements that say the same thing share an entry. A "
        "model drew this up, chose the evidence, and checked that each heading with such a statement is here. A test "
        "checks each kind against the levels of the vectors. A statement about an optional feature binds only the "
        "ports that claim the feature, unless it says what the others do."
    )
    return {
        "rules.md": _rules(suite, verdicts, results()),
        "statements.md": page("Statements of the spec", introduction, _kinds(), *_statements()),
    }
