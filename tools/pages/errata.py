"""The errata, with their vectors, the readings of their contested points and those that upstream takes."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from conformance.runner.reports.failure import describe_vector, render
from conformance.runner.results import Verdict
from conformance.suite import Vector, manifest
from tools.generate import ROOT
from tools.generator.loader import read_document
from tools.pages.markdown import Files, anchor, code, page, rule_link, spec_link, table
from tools.pages.upstream import smallest

Entry = dict[str, Any]

_LABELS = {
    "ruling": "Our ruling",
    "upstream": "Upstream",
    "correction": "Proposed correction",
    "mended": "Mended since the pinned commit",
}

_INTRODUCTION = """\
This page lists where the Hurray spec at commit `{commit}` is wrong or unclear, and proposes a correction for each
place. It is written for the format's authors, and for anyone who implements the format. *Upstream* is the authors'
repository, with the Rust library and the Python bindings that they release.

The errata are grouped by the harm that they do, with the worst first. The gaps in the network transport (compliance
Level 3) and in the C ABI follow as a group of their own. Neither this project nor upstream implements that transport,
and the suite tests neither of the two, so those errata have no ruling and no vector. They come from reading the text
and upstream's C header, and an implementation may well find more.

An erratum keeps its number for good. If it is withdrawn, a short entry stays in its place. The entries use these words:

- A **reading** is one way to understand the text.
- A **ruling** is the reading that this project takes, and that its reference implementation follows. It is not
  upstream's decision.
- A **port** is any implementation of the format that the suite tests.
- A **vector** is one test: a request to a port, with the right answer. Its [level](../grading.md#levels) says whether
  a wrong answer fails the run.
- A **point** is a named question on which the suite accepts each of several readings. Its vectors have the level
  `contested`.

Each vector comes with the command that shows it in full, and with its bytes and its answer where those are short. The
table of a point shows which reading upstream's release takes when it is run. Where an erratum has no point, the
suite may [enforce our ruling](#rulings-that-the-suite-enforces). Upstream has
[mended some errata](#what-upstream-has-mended) since that commit. What we say about the OCP's formats and NF4 rests on
the libraries ml_dtypes, gfloat, gguf and bitsandbytes, and not on the standards' own text."""


@cache
def errata() -> dict[str, list[Entry]]:
    """By harm, the worst first."""
    return read_document(ROOT / "spec/errata.yaml")


def entries() -> list[Entry]:
    return [entry for group in errata().values() for entry in group]


def _heading(entry: Entry) -> str:
    """It leaves the title out, so that links outlive a change of title."""
    return f"Erratum {entry['number']}"


def link(entry: Entry, text: str = "") -> str:
    """From any page of the reference."""
    return f"[{text or _heading(entry)}](errata.md#{anchor(_heading(entry))})"


def point_links() -> dict[str, str]:
    return {name: link(entry, name) for entry in entries() for name in entry.get("points", ())}


def examples(entry: Entry) -> list[str]:
    """The ids of the vectors that an entry names itself. Its points have more."""
    return [id_ for id_ in (entry.get("vector"), *entry.get("also", ())) if id_]


def _rules(vectors: list[Vector]) -> str:
    rules = sorted({vector.rule for vector in vectors if vector.rule})
    links = ", ".join(map(rule_link, rules))
    return f" Rules tested: {links}." if rules else ""


def _excerpt(vector: Vector) -> str:
    """The command that shows a vector in full, and those of its parts that are short."""

    def is_shown(label: str, lines: list[str]) -> bool:
        # A part that is cut off seldom keeps what matters, unless it is cut around the fault.
        is_whole = not any(line.endswith("...") for line in lines)
        if label.startswith(("Input", "Buffer")):
            return is_whole or vector.mark is not None
        return is_whole and label in ("Request", "Expected")

    sections = [section for section in describe_vector(vector) if is_shown(*section)]
    return code([f"hurray-conformance explain {vector.id}", *render(sections)])


def _example(vector: Vector) -> Iterator[str]:
    yield f"**Vector** `{vector.id}`, of the level `{vector.level}`. {vector.doc}{_rules([vector])}"
    yield _excerpt(vector)


def _point(name: str, suite: list[Vector], verdicts: list[Verdict]) -> Iterator[str]:
    point, vectors = manifest()["points"][name], [vector for vector in suite if vector.point == name]

    def takers(reading: str) -> str:
        ports = [verdict.claims.name for verdict in verdicts if reading in verdict.readings.get(name, ())]
        return ", ".join(["us", *ports] if reading == point["ruling"] else ports)

    yield f"**Point** `{name}`. {point['doc']}{_rules(vectors)}"
    yield table(
        ["Reading", "Argument", "Taken by"], ([f"`{r}`", words, takers(r)] for r, words in point["readings"].items())
    )
    which = "Its only vector" if len(vectors) == 1 else f"The smallest of its {len(vectors)} vectors"
    vector = smallest(vectors)
    yield f"{which} is `{vector.id}`. {vector.doc}"
    yield _excerpt(vector)


def _entry(entry: Entry, suite: list[Vector], verdicts: list[Verdict]) -> Iterator[str]:
    yield f"### {_heading(entry)}"
    yield f"**{entry['title']}**"
    if "withdrawn" in entry:
        yield f"Withdrawn. {entry['withdrawn']}"
    else:
        yield from _argument(entry)
    for name in entry.get("points", ()):
        yield from _point(name, suite, verdicts)
    for id_ in examples(entry):
        yield from _example(next(vector for vector in suite if vector.id == id_))


def _argument(entry: Entry) -> Iterator[str]:
    yield f"In {', '.join(map(spec_link, entry['where']))}."
    yield entry["conflict"]
    yield f"**Example.** {entry['example']}"
    if "readings" in entry:
        yield "**Readings.** " + " ".join(f"({n}) {reading}" for n, reading in enumerate(entry["readings"], 1))
    items = {label: entry[key] for key, label in _LABELS.items() if key in entry}
    if "related" in entry:
        items["See also"] = ", ".join(link(other) for other in entries() if other["number"] in entry["related"])
    yield "\n".join(f"- **{label}:** {text}" for label, text in items.items())


def _index() -> Iterator[str]:
    harms = {entry["number"]: harm for harm, group in errata().items() for entry in group}
    in_order = sorted(entries(), key=lambda entry: entry["number"])
    yield "## Index"
    yield table(["Number", "Title", "Harm"], ([link(e), e["title"], harms[e["number"]]] for e in in_order))


def enforced(suite: list[Vector]) -> list[Entry]:
    """The entries that have no contested point, and a `must` vector for their ruling."""
    binding = {vector.id for vector in suite if vector.level == "must"}
    return [entry for entry in entries() if "points" not in entry and entry.get("vector") in binding]


def _summaries(suite: list[Vector]) -> Iterator[str]:
    yield "## Rulings that the suite enforces"
    yield (
        "These errata have no point. A port that is sent the vector has to answer it by our ruling, although the "
        "text can be read otherwise. A ruling of several parts may say more than the suite enforces."
    )
    rows = ([link(entry), entry["title"], entry["ruling"], f"`{entry['vector']}`"] for entry in enforced(suite))
    yield table(["Number", "Title", "Our ruling", "A `must` vector"], rows)
    yield "## What upstream has mended"
    yield (
        "Of upstream's text after the pinned commit, we have read one version of `layouts/strided.md`, and one of "
        "`file-format.md` from the metadata's value types on. Other errata may have been mended too."
    )
    rows = ([link(entry), entry["title"], entry["mended"]] for entry in entries() if "mended" in entry)
    yield table(["Number", "Title", "Mended"], rows)


def pages(suite: list[Vector], verdicts: list[Verdict]) -> Files:
    blocks = [_INTRODUCTION.format(commit=manifest()["upstream_commit"][:7]), *_index()]
    for harm, group in errata().items():
        blocks += [f"## {harm}", *(block for entry in group for block in _entry(entry, suite, verdicts))]
    return {"errata.md": page("Errata", *blocks, *_summaries(suite))}
