"""The faulty ports, and how each was caught."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from tools.generate import ROOT
from tools.mutation import yardstick
from tools.mutation.wrappers import KINDS
from tools.pages.markdown import Files, names, page, table

# For each mutant: what it aims at, how it was caught, and the vector, point or reason.
Mutants = dict[str, tuple[str, str, str]]
UNCAUGHT = ("reading", "equivalent", "outside")
_UNCAUGHT_HEADINGS = ("Another reading", "Equivalent", "Outside the suite")


def results() -> Mutants:
    found: Mutants = json.loads((ROOT / "tools/mutation/results.json").read_bytes())
    return found


def _by_reason(reasons: dict[str, list[str]]) -> Iterator[str]:
    for reason, ids in reasons.items():
        yield f"**{reason}**"
        yield "\n".join(f"- `{id_}`" for id_ in ids)


def _yardstick() -> Iterator[str]:
    found = json.loads(yardstick.RESULTS.read_bytes())
    drawn = found["drawn"]
    yield "## An outside yardstick"
    yield (
        f"universalmutator 1.14.1 makes {found['generated']:,} mutants of the five files of `examples/c` that deal "
        f"with the format. `python -m tools.mutation.yardstick` draws them at random until it has "
        f"{drawn['caught'] + drawn['survived']} that build into other machine code, and judges each on the small "
        f"vectors that the example claims, at `--strict`. They catch {drawn['caught']}. At first they caught 235, and "
        "we added vectors for survivors of this very sample, so a fresh sample would score somewhat lower. CI does "
        "not run it. `tools/mutation/yardstick.json` lists the survivors, which a model sorted:"
    )
    yield table(["Why it survives", "Mutants"], Counter(found["survivors"].values()).most_common())


def _mutants(mutants: Mutants) -> str:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    reasons = defaultdict(list)
    for id_, (_, how, witness) in mutants.items():
        column = how if how in (*UNCAUGHT, "breakdown") else "wrong"
        kinds[id_.partition("/")[0]][column] += 1
        reasons[how, witness].append(id_)
    kinds["All"] = sum(kinds.values(), Counter())
    sized = json.loads((ROOT / "tools/mutation/wrappers/results.json").read_bytes())
    columns = ("wrong", "breakdown", *UNCAUGHT)
    rows = ([kind, counts.total(), *(counts[column] for column in columns)] for kind, counts in kinds.items())
    return page(
        "Mutants",
        "`make mutate` derives faulty ports from the reference, and puts each before the runner's judge at "
        "`--strict`, without regard to error codes. It fails if a mutant survives that is not listed here. Most come "
        "from the grammar. The kinds `addressing`, `arithmetic`, `framing` and `packing` are the porting mistakes in "
        "`tools/mutation/mistakes/`, which a model wrote, some of them after bugs in real ports of other formats.",
        "The kinds `code-*` are one-token slips, derived from the reference's own code for rules, addressing and "
        "containers. `tools/mutation/sites.py` leaves out messages, paths that exist only for speed, and the Python "
        "API's checks of its arguments. These mutants refuse any input that they trip over, as a port with checked "
        "reads does, so a read beyond a buffer does not give them away. So do those of the kind `hidden`, which only a "
        "`must` vector may catch.",
        table(["Kind", "Mutants", "Caught by a wrong answer", "Caught by a crash", *_UNCAUGHT_HEADINGS], rows),
        "A mistake in quantizing is caught by advisory vectors, which have a score of their own.",
        "## Faults that show only at size",
        "These ports wrap the reference, and go wrong from some length, count or offset on. Each kind is planted in "
        "every type, layout, scheme and operation that it can touch, at several thresholds. Each port gives a wrong "
        "answer to a `must` vector of a default run. A model wrote the kinds, most of them after bugs in real ports "
        "of other formats.",
        table(["Kind", "What goes wrong", "Ports"], ([kind, KINDS[kind], count] for kind, count in sized.items())),
        *_yardstick(),
        "## Other readings",
        "These mutants are no faults. Each takes a reading that the spec permits, and the report names it.",
        "\n".join(f"- {point}: {names(ids)}" for (how, point), ids in reasons.items() if how == "reading"),
        "## Equivalent mutants",
        "These accept the same inputs as the reference, with the same answers. A model wrote the reasons, and did not "
        "check whether each refusal keeps its error code.",
        *_by_reason({reason: ids for (how, reason), ids in reasons.items() if how == "equivalent"}),
        "## Outside the suite",
        "These differ from the reference, but only where the suite does not look.",
        *_by_reason({reason: ids for (how, reason), ids in reasons.items() if how == "outside"}),
    )


def pages() -> Files:
    return {"mutants.md": _mutants(results())}
