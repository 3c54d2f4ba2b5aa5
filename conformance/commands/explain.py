"""`hurray-conformance explain`: what a vector, a rule or a contested point is."""

from argparse import Namespace
from collections import Counter

from conformance._generated.rules import RULES
from conformance.runner.reports.annotation import annotated
from conformance.runner.reports.failure import Sections, describe_vector, render
from conformance.runner.reports.text import hex_dump, one_line
from conformance.suite import CannotRunError, Vector, load_vectors, manifest, suggestion

_LARGEST_SHOWN, _LARGE_LIMIT, _MOST_ROWS = 1 << 18, 256, 2000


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
            f"{name}: {text} (our ruling)" if name == point["ruling"] else f"{name}: {text}"
            for name, text in point["readings"].items()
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
        _show_vector(min(vectors, key=lambda vector: (not vector.twin, bool(vector.recipe), vector.size)))


def _show_vector(vector: Vector) -> None:
    # The annotation says more than the plain dump, and a reader of this wants a small answer in full.
    limit = 100_000 if vector.size < _LARGEST_SHOWN else _LARGE_LIMIT
    sections = [section for section in describe_vector(vector, limit=limit) if section[0] != "Input"]
    sections.append(("Claims", [", ".join([vector.profile, *vector.needs])]))
    sections.append(("Twin", [vector.twin] if vector.twin else []))
    if vector.recipe:
        sections += _derived(vector)
    elif rows := _first_rows(annotated(vector)):
        sections.append(("Bytes", rows))
    elif "hex" in vector.request:
        sections.append(("Bytes", hex_dump(b"")))
    print(f"{one_line(vector.id)} ({vector.level})", *render(sections), sep="\n")


def _derived(vector: Vector) -> Sections:
    from conformance.recipes.deriving import in_full

    whole = in_full(vector)
    parts = [own for own in describe_vector(whole, limit=_LARGE_LIMIT) if own[0].startswith(("Buffer", "Expected"))]
    descriptor = annotated(whole) if "tensor" in vector.recipe else []
    command = f"hurray-conformance export DIR --id {vector.id}{' --huge' if vector.is_huge else ''}"
    return [
        ("Bytes", descriptor),
        *((own.replace("Expected", "Answer"), lines) for own, lines in parts),
        ("In full", [command]),
    ]


def _first_rows(rows: list[str]) -> list[str]:
    return rows if len(rows) <= _MOST_ROWS else [*rows[:_MOST_ROWS], f"... and {len(rows) - _MOST_ROWS} more fields"]
