"""The errata, with the readings of their contested points and those that upstream takes."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from conformance.runner.results import Verdict
from conformance.suite import Vector, manifest
from tools.generate import ROOT
from tools.generator.loader import read_document
from tools.pages.markdown import Files, anchor, page, spec_link, table
from tools.pages.upstream import smallest

_LABELS = {
    "ruling": "Our ruling",
    "upstream": "Upstream",
    "correction": "Proposed correction",
    "mended": "Mended since the pinned commit",
}


@cache
def errata() -> dict[str, list[dict[str, Any]]]:
    """By harm, the worst first."""
    return read_document(ROOT / "spec/errata.yaml")


def _entries() -> list[dict[str, Any]]:
    return [entry for group in errata().values() for entry in group]


def _heading(entry: dict[str, Any]) -> str:
    """It leaves the title out, so that links outlive a change of title."""
    return f"Erratum {entry['number']}"


def link(entry: dict[str, Any], text: str = "") -> str:
    """From any page of the reference."""
    return f"[{text or _heading(entry)}](errata.md#{anchor(_heading(entry))})"


def point_links() -> dict[str, str]:
    return {name: link(entry, name) for entry in _entries() for name in entry.get("points", ())}


def _point(name: str, suite: list[Vector], verdicts: list[Verdict]) -> Iterator[str]:
    point, vector = manifest()["points"][name], smallest([vector for vector in suite if vector.point == name])
    yield f"{point['doc']} This is the point `{name}`, and its smallest vector is `{vector.id}`."

    def takers(reading: str) -> str:
        ports = [verdict.claims.name for verdict in verdicts if reading in verdict.readings.get(name, ())]
        return ", ".join(["us", *ports] if reading == point["ruling"] else ports)

    yield table(
        ["Reading", "Argument", "Taken by"], ([f"`{r}`", words, takers(r)] for r, words in point["readings"].items())
    )


def _entry(entry: dict[str, Any], suite: list[Vector], verdicts: list[Verdict]) -> Iterator[str]:
    yield f"### {_heading(entry)}"
    yield f"**{entry['title']}**"
    yield f"In {', '.join(map(spec_link, entry['where']))}."
    yield entry["conflict"]
    yield f"**Example.** {entry['example']}" + (f" See the vector `{entry['vector']}`." if "vector" in entry else "")
    for name in entry.get("points", ()):
        yield from _point(name, suite, verdicts)
    if "readings" in entry:
        yield "**Readings.** " + " ".join(f"({n}) {reading}" for n, reading in enumerate(entry["readings"], 1))
    yield "\n".join(f"- **{label}:** {entry[key]}" for key, label in _LABELS.items() if key in entry)


def _index() -> Iterator[str]:
    harms = {entry["number"]: harm for harm, entries in errata().items() for entry in entries}
    in_order = sorted(_entries(), key=lambda entry: entry["number"])
    yield "## Index"
    yield table(["Number", "Title", "Harm"], ([link(e), e["title"], harms[e["number"]]] for e in in_order))


def enforced(suite: list[Vector]) -> list[dict[str, Any]]:
    """The entries that have no contested point, and a `must` vector for their ruling."""
    binding = {vector.id for vector in suite if vector.level == "must"}
    return [entry for entry in _entries() if "points" not in entry and entry.get("vector") in binding]


def _summaries(suite: list[Vector]) -> Iterator[str]:
    yield "## Rulings that the suite enforces"
    yield (
        "These errata have no contested point. A port whose claims cover the vector has to answer it by our ruling, "
        "although the text can be read otherwise. A ruling of several parts may say more than the suite enforces."
    )
    rows = ([link(entry), entry["ruling"], f"`{entry['vector']}`"] for entry in enforced(suite))
    yield table(["Erratum", "Our ruling", "A `must` vector"], rows)
    yield "## What upstream has mended"
    yield (
        "Of upstream's text after the pinned commit, we have read one version of `layouts/strided.md`, and one of "
        "`file-format.md` from the metadata's value types on. Other errata may have been mended too."
    )
    yield table(["Erratum", "Mended"], ([link(entry), entry["mended"]] for entry in _entries() if "mended" in entry))


def pages(suite: list[Vector], verdicts: list[Verdict]) -> Files:
    blocks = [
        f"Where the Hurray spec at commit `{manifest()['upstream_commit'][:7]}` is wrong or unclear, with the most "
        "harmful first. The rulings are this project's, and say what the reference does. Where a contested point is "
        "named, the suite accepts each of its readings, and the tables show the one that upstream's release takes "
        "when it is run. Elsewhere it may [enforce our ruling](#rulings-that-the-suite-enforces). Upstream has since "
        "[mended some errata](#what-upstream-has-mended). Claims about the OCP's formats and NF4 rest on ml_dtypes, "
        "gfloat, gguf and bitsandbytes, and not on the standards' own text. The network transport was not reviewed.",
        *_index(),
    ]
    for harm, entries in errata().items():
        blocks += [f"## {harm}", *(block for entry in entries for block in _entry(entry, suite, verdicts))]
    return {"errata.md": page("Errata", *blocks, *_summaries(suite))}
