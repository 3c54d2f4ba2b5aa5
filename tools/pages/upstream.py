"""Runs the known implementations, and lists where upstream's depart from the spec."""

import json
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator

from conformance._generated.rules import RULES
from conformance.runner.assessment import assess
from conformance.runner.grading import Standard
from conformance.runner.known_failures import KnownFailures
from conformance.runner.port import Port
from conformance.runner.reports.annotation import annotated
from conformance.runner.results import Extent, Outcome, Result, Verdict
from conformance.suite import DEFAULT_TIMEOUT, Vector, manifest, of_scale
from tools.generate import ROOT
from tools.pages.markdown import Files, code, names, page, rule_link, spec_link, table

_FOLDER = ROOT / "conformance/adapters/upstream"
_SHOWN_BYTES = 200


def judge_all(suite: list[Vector]) -> list[Verdict]:
    verdicts = []
    for impl, known in ((shlex.quote(str(_FOLDER / "rust/run")), "rust.known"), ("pyhurray", "pyhurray.known")):
        verdict = assess(Port(impl, DEFAULT_TIMEOUT), of_scale(suite), Standard(), Extent.WHOLE)
        KnownFailures(_FOLDER / known).excuse(verdict, [vector.id for vector in suite])
        verdicts.append(verdict)
    return verdicts


def smallest(vectors: list[Vector]) -> Vector:
    return min(vectors, key=lambda vector: (bool(vector.recipe), len(json.dumps(vector.request)), vector.size))


def input_of(vector: Vector) -> str:
    """The whole input if it is short, or else the fields that matter."""
    if vector.recipe:
        return code([f"hurray-conformance explain {vector.id}"])
    data = vector.data
    if data is None or "hex" not in vector.request:
        return code([json.dumps(vector.request)[: 10 * _SHOWN_BYTES]], "json")
    if len(data) <= _SHOWN_BYTES:
        return code(data[start : start + 32].hex(" ", -4) for start in range(0, len(data), 32))
    return code([line for line in annotated(vector) if "the fault" in line] or [f"({len(data)} bytes)"])


def _findings(verdict: Verdict) -> Iterator[str]:
    by_reason: dict[str, list[Result]] = defaultdict(list)
    for result in verdict.results:
        if result.known_reason:
            by_reason[result.known_reason].append(result)
    yield f"## {verdict.name}"
    for number, (reason, results) in enumerate(by_reason.items(), 1):
        topic, _, words = reason.partition(": ")
        vector = smallest([result.vector for result in results])
        # Not the rule's id, for which a search should find the rule itself.
        yield f"### Finding {number} in {verdict.claims.name}"
        yield f"{words} Vectors that fail: {len(results)}."
        if rule := RULES.get(topic):
            yield f"The rule {rule_link(topic)}, from {spec_link(rule.source)}: {rule.doc}"
        yield f"The smallest is `{vector.id}`, for `{vector.operation}`. {vector.doc}"
        yield input_of(vector)


def _tally(verdict: Verdict, profile: str) -> str:
    def label(result: Result) -> str:
        if result.is_failure:
            return "fail" if result.fails_run else "miss a `strict` rule"
        return "not offered" if result.outcome is Outcome.SKIPPED else result.outcome

    counts = Counter(label(result) for result in verdict.results if result.vector.profile == profile)
    return ", ".join(f"{count} {word}" for word, count in counts.most_common())


def _differing_readings(rust: Verdict) -> Iterator[str]:
    points = manifest()["points"]
    differing = {name: taken for name, taken in rust.readings.items() if points[name]["ruling"] not in taken}
    source = f"https://github.com/pgillet/hurray/blob/{manifest()['upstream_commit']}/docs/impl/rust-reference.md"
    yield "## Where the crates read the spec otherwise"
    yield (
        "Upstream lets its Rust implementation decide wherever the spec is unclear, and the spec wherever the two "
        f"conflict ([rust-reference.md]({source})). We rule from the text, and accept each reading of a "
        f"[contested point](errata.md). The crates answer on {len(rust.readings)} of the {len(points)} points, and "
        f"differ from our ruling on these {len(differing)}. An `accepted` can mean that they have no check at all."
    )
    rows = (
        [f"`{name}`", points[name]["doc"], f"`{points[name]['ruling']}`", names(taken) or "No one reading"]
        for name, taken in sorted(differing.items())
    )
    yield table(["Point", "Question", "Our ruling", rust.name], rows)


def pages(verdicts: list[Verdict]) -> Files:
    rows = ([f"`{name}`", *(_tally(verdict, name) for verdict in verdicts)] for name in manifest()["profiles"])
    text = page(
        "Upstream's implementations",
        "We run the 0.1.0 release of the crates and of the bindings. `hurray-core` stands for that crate together with "
        "`hurray-io`. The crates were built from commit `b1de52c`, which is later than our pinned commit. The source "
        "of `hurray-io` is the same in both. In the release, `hurray-core` also checks the sign and float fields when "
        "a private type is constructed, can size a buffer of such a type, and has renamed some constants. We have not "
        "compared the source of the bindings.",
        "Each adapter calls the library's public validators, and limits the size of a stream's buffers. It "
        "refuses private layouts and memory classes, since the libraries leave such agreements to their caller, and "
        "adds no other check. Operations that a library does not offer are not sent to it, and count against no rule: "
        "neither lists elements or dequantizes.",
        table(["Profile", *(verdict.name for verdict in verdicts)], rows),
        *_differing_readings(verdicts[0]),
        "## Faults",
        "Below is each fault that fails a run, with its smallest input. `hurray-conformance explain ID` shows any of "
        "them in full. [The page of rules](rules.md) also has the `strict` rules, which give readers no duty.",
        *(block for verdict in verdicts for block in _findings(verdict)),
    )
    return {"upstream.md": text}
