"""What the suite covers of the spec's statements."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tools.pages.markdown import Files, page, rule_link, spec_link, table
from tools.traceability import Statement, kinds, statements


def untested() -> Iterator[str]:
    by_reason = defaultdict(list)
    for found in statements():
        if found.reason:
            by_reason[found.reason].append(found)
    count = sum(map(len, by_reason.values()))
    yield "## Statements that we cannot test"
    yield f"These are {count} of the {len(statements())} entries on [the page of statements](statements.md)."
    for reason, listed in by_reason.items():
        yield f"**{reason}**"
        yield "\n".join(f"- {spec_link(found.file)}: {found.text}" for found in listed)


def _evidence(found: Statement) -> str:
    return found.reason or ", ".join([*map(rule_link, found.rules), *(f"`{own}`" for own in found.vector_patterns)])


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


def pages() -> Files:
    introduction = (
        "Every statement of the spec that says MUST or SHOULD or is listed as mandatory, in our own words, with the "
        "rules and the patterns of vector ids that bear on it. Statements that say the same thing share an entry. A "
        "model drew this up, chose the evidence, and checked that each heading with such a statement is here. A test "
        "checks each kind against the levels of the vectors. A statement about an optional feature binds only the "
        "ports that [claim](../grading.md#terms) the feature, unless it says what the others do."
    )
    return {"statements.md": page("Statements of the spec", introduction, _kinds(), *_statements())}
