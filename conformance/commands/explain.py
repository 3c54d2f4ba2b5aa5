"""`hurray-conformance explain`: what a vector, a rule or a contested point is."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter

from conformance._generated.rules import RULES
from conformance.runner.reports.annotation import annotated
from conformance.runner.reports.failure import Sections, describe_vector, render
from conformance.runner.reports.text import hex_dump, one_line
from conformance.suite import CannotRunError, Vector, load_vectors, manifest, suggestion


def main(options: Namespace) -> int:
    suite, wanted, points = load_vectors(options.vectors), options.id.strip(), manifest()["points"]
    by_id = {vector.id: vector for vector in suite}
    if wanted in by_id:
        _show_vector(by_id[wanted])
    elif rule := RULES.get(wanted):
        sections = [("Says", [rule.doc]), ("Level", [rule.level]), ("Error", [rule.error]), ("Source", [rule.source])]
        _show_topic("rule", wanted, sections, [vector for vector in suite if vector.rule == wanted])
    elif point := points.get(wanted):
        readings = [
            f"{name}: {text}{' (our ruling)' * (name == point['ruling'])}" for name, text in point["readings"].items()
        ]
        sections = [("Question", [point["doc"]]), ("Readings", readings)]
        _show_topic("point", wanted, sections, [vector for vector in suite if vector.point == wanted])
    else:
        hint = suggestion(wanted, by_id if "/" in wanted else [*RULES, *points])
        raise CannotRunError(f"No vector, rule or contested point has the id {wanted!r}.{hint}")
    return 0


def _show_topic(kind: str, name: str, sections: Sections, vectors: list[Vector]) -> None:
    counts = ", ".join(f"{count} {level}" for level, count in Counter(vector.level for vector in vectors).items())
    listing = f"hurray-conformance list --{kind} {name}"
    print(f"The {kind} {name}", *render([*sections, ("Vectors", [counts or "none", listing])]), sep="\n")
    if vectors:
        print()
        _show_vector(min(vectors, key=lambda vector: (not vector.twin, len(str(vector.request)))))


def _show_vector(vector: Vector) -> None:
    # The annotation says more than the plain dump, and a reader of this wants the answer in full.
    sections = [section for section in describe_vector(vector, limit=100_000) if section[0] != "Input"]
    sections.append(("Claims", [", ".join([vector.profile, *vector.needs])]))
    sections.append(("Twin", [vector.twin] if vector.twin else []))
    sections.append(("Bytes", annotated(vector) or hex_dump(b"") * ("hex" in vector.request)))
    print(f"{one_line(vector.id)} ({vector.level})", *render(sections), sep="\n")
