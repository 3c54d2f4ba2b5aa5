"""Every rule under a heading of its own. Reports link to these headings, so each is exactly the rule's id."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from conformance._generated.rules import RULES
from conformance.runner.results import Outcome, Verdict
from conformance.suite import Vector
from tools.generator.model import Rule
from tools.pages import coverage, errata, mutants
from tools.pages.field_rules import places_of_rules
from tools.pages.field_words import prose
from tools.pages.markdown import Files, page, spec_link
from tools.pages.places import grammar, record_of
from tools.pages.rule_examples import example
from tools.pages.structures import structure_link

_INTRODUCTION = """\
These are all {count} rules, by structure. A rule's id is permanent, and failures and reports name it. The reference
passes every vector. [Grading](../grading.md#levels) explains the levels, and [its terms](../grading.md#terms) the
other words. A *contested point* is a question that the spec leaves open, and on which the suite accepts each reading.

Each rule shows the smallest test vector that breaks it, beside its *twin*: a valid vector like it. We pass over
vectors without any bytes, and prefer one that differs from its twin in the very bytes that it marks as the fault.

In the table, the fault is bold, and the other rows are fields that the rule also reads. Some faults lie between
several fields. Then the bold ones are those in which the vector differs from its twin, if there are any. An offset
counts from the start of the vector, or of the buffer that its row names. `#0` is the first tensor of a stream, or of a
file's index.

The number of a rule's vectors is followed by how [upstream's two implementations](upstream.md) do on those that they
are sent. A *mutant* is a [port with one deliberate fault](mutants.md). It counts for the rule that it breaks, or else
for the rule of the vector that caught it. A rule whose breach is a permitted reading has no mutant to catch."""


def _result(verdict: Verdict, rule_id: str) -> str:
    own = [r for r in verdict.results if r.vector.rule == rule_id and r.outcome is not Outcome.SKIPPED]
    failed = sum(result.is_failure for result in own)
    words = f"**fails {failed} of {len(own)}**" if failed else "passes" if own else "does not offer them"
    return f"{verdict.name} {words}."


def _mutants_caught(suite: list[Vector]) -> Counter[str | None]:
    rule_of = {vector.id: vector.rule for vector in suite}
    return Counter(
        target if target in RULES else rule_of.get(witness)
        for target, how, witness in mutants.results().values()
        if how not in mutants.UNCAUGHT
    )


def _errata(own: list[Vector]) -> list[str]:
    """Those that have one of these vectors as their example, or contest one."""
    ids, points = {vector.id for vector in own}, {vector.point for vector in own}
    entries = sorted(errata.entries(), key=lambda e: e["number"])
    return [errata.link(e) for e in entries if ids & {*errata.examples(e)} or points & {*e.get("points", ())}]


def _structure(rule: Rule) -> str:
    record = record_of(rule.id.partition(".")[0])
    assert record
    return record.name


def _facts(rule: Rule, own: list[Vector], caught: int, verdicts: list[Verdict]) -> Iterator[str]:
    tolerance = " It binds only writers: our readers accept its breach." if rule.tolerated else ""
    yield f"**Level:** `{rule.level}`, with the error code `{rule.error}`.{tolerance}"
    others = sorted({place.structure for place in places_of_rules()[rule.id]} - {_structure(rule)})
    reach = f" It also reads {', '.join(map(structure_link, others))}." if others else ""
    yield f"**Structure:** {structure_link(_structure(rule))}.{reach}"
    listed = f" See also {', '.join(links)}." if (links := _errata(own)) else ""
    yield f"**In the spec:** {spec_link(rule.source)}.{listed}"
    if points := sorted({vector.point for vector in own if vector.point}):
        yield f"**Contested points:** {', '.join(errata.point_links()[point] for point in points)}."
    yield " ".join([f"**Vectors:** {len(own)}.", *(_result(verdict, rule.id) for verdict in verdicts)])
    yield f"**Mutants caught:** {caught}."
    if rule.coded_because:
        yield f"**Parsers made from the grammar do not check it.** {rule.coded_because}"


def pages(suite: list[Vector], verdicts: list[Verdict]) -> Files:
    caught, by_id, blocks = _mutants_caught(suite), {vector.id: vector for vector in suite}, list[str]()
    for structure, rules in groupby(grammar().rules, _structure):
        blocks.append(f"## Rules of {structure}")
        for rule in rules:
            own = [vector for vector in suite if vector.rule == rule.id]
            facts = "\n".join(f"- {fact}" for fact in _facts(rule, own, caught[rule.id], verdicts))
            blocks += [f"### {rule.id}", prose(rule.doc), facts, *example(rule, by_id)]
    introduction = _INTRODUCTION.format(count=len(grammar().rules))
    return {"rules.md": page("Rules", introduction, *blocks, *coverage.untested())}
