"""The faulty ports, and how each was caught."""

from __future__ import annotations

import json
from collections import Counter, defaultdict

from mutation.wrappers import KINDS
from spec.generate import ROOT
from spec.pages.markdown import Files, names, page, table

# For each mutant: what it aims at, how it was caught, and the vector, point or reason.
Mutants = dict[str, tuple[str, str, str]]
UNCAUGHT = ("reading", "equivalent")


def results() -> Mutants:
    found: Mutants = json.loads((ROOT / "mutation/results.json").read_bytes())
    return found


def _mutants(mutants: Mutants) -> str:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    reasons = defaultdict(list)
    for id_, (_, how, witness) in mutants.items():
        column = how if how in (*UNCAUGHT, "breakdown") else "wrong"
        kinds[id_.partition("/")[0]][column] += 1
        reasons[how, witness].append(id_)
    kinds["All"] = sum(kinds.values(), Counter())
    sized = json.loads((ROOT / "mutation/wrappers/results.json").read_bytes())
    columns = ("wrong", "breakdown", *UNCAUGHT)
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
        "## Faults that show only at size",
        "These ports wrap the reference, and go wrong from some length, count or offset on. Each kind is planted in "
        "every type, layout, scheme and operation that it can touch, at several thresholds. Each port gives a wrong "
        "answer to a `must` vector of a default run. A model wrote the kinds, most of them after bugs in real ports "
        "of other formats.",
        table(["Kind", "What goes wrong", "Ports"], ([kind, KINDS[kind], count] for kind, count in sized.items())),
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


def pages() -> Files:
    return {"mutants.md": _mutants(results())}
