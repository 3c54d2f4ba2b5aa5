"""Reads the operations page as a porter would, and looks up every key of the vectors in it."""

import re
from functools import cache

import pytest

from conformance.recipes.deriving import derived
from conformance.suite import of_scale
from tests.helpers import ROOT
from tests.runner.exchanges import HELLO, as_sent

PAGE = (ROOT / "docs/reference/operations.md").read_text(encoding="utf-8")


@cache
def sections(page):
    """For each heading, the first two cells of its tables' rows, as plain text."""
    plain = re.sub(r" \(\[\w+\]\(tags\.md#\w+\)\)|\]\(#\w+\)|[`\[]", "", page)
    parts = re.split(r"^#+ (.*)\n", plain, flags=re.MULTILINE)
    rows = (re.findall(r"^\| (.*?) \| (.*?) \|", text, re.MULTILINE) for text in parts[2::2])
    return dict(zip(parts[1::2], map(dict, rows), strict=True))


def is_scalar(kind, value):
    if kind == "flag" or not isinstance(value, str):
        return kind == "flag" and isinstance(value, bool)
    if sized := re.fullmatch(r"(uint|int|float)(\d+)", kind):
        bits = int(sized[2])
        lowest = -(1 << bits - 1) if sized[1] == "int" else 0
        return len(value) * 4 == bits if sized[1] == "float" else 0 <= int(value) - lowest < 1 << bits
    return kind in ("text", f'"{value}"') or (kind == "bytes" and len(value) % 2 == 0)


def faults_of_keys(tables, section, message, prefix=""):
    for key, value in message.items():
        if kind := tables[section].get(prefix + key):
            yield from faults(tables, kind, value, f"{section}: {prefix}{key}")
        else:
            yield f"{section}: {prefix}{key} is not on the page"


def faults(tables, kind, value, where):
    if kind.endswith(", or null"):
        yield from () if value is None else faults(tables, kind.removesuffix(", or null"), value, where)
    elif kind.startswith("list of ") and isinstance(value, list):
        for item in value:
            yield from faults(tables, kind.removeprefix("list of ").strip("()"), item, where)
    elif kind in tables and isinstance(value, dict):
        (first, second), *_ = tables[kind].items()
        if second == "Object":
            kind = tables[kind].get(f'"{value[first]}"') or tables[kind]["Any other"]
        yield from faults_of_keys(tables, kind, value)
    elif not (is_scalar(kind, value) or f'"{value}"' in tables.get(kind, ()) or kind == str(value) == "{}"):
        yield f"{where} is not {kind}"


def faults_of_exchange(tables, request, answers):
    operation = request["op"]
    yield from faults_of_keys(tables, operation, {key: value for key, value in request.items() if key != "op"})
    for answer in answers:
        if "error" in answer and answer["error"] not in tables["Error codes"]:
            yield f"the error {answer['error']} is not on the page"
        if "corrected" in answer:
            yield from faults_of_keys(tables, "tensor_descriptor", answer["corrected"])
        if isinstance(answer.get("ok"), dict) and answer["ok"]:
            yield from faults_of_keys(tables, operation, answer["ok"], "ok.")
        elif "ok" in answer:
            yield from faults_of_keys(tables, operation, {"ok": answer["ok"]})


def faults_of_vectors(vectors, page=PAGE):
    tables = sections(page)
    pairs = ((vector.request | as_sent(vector.request), vector.expectations.values()) for vector in vectors)
    return {fault for pair in pairs for fault in faults_of_exchange(tables, *pair)}


def test_the_page_has_the_type_of_every_key_of_the_small_vectors(suite):
    assert faults_of_vectors(suite) == set()


@pytest.mark.slow
def test_the_page_has_the_type_of_every_key_of_the_large_vectors(whole_suite):
    assert faults_of_vectors(derived(vector) for vector in of_scale(whole_suite) if vector.recipe) == set()


def test_the_page_has_the_keys_of_hello():
    answer = {"ok": HELLO | {"operations": [], "grammar_only": True}}
    assert list(faults_of_exchange(sections(PAGE), {"op": "hello", "protocol": "1"}, [answer])) == []


@pytest.mark.parametrize(
    ("row", "spoiled", "family", "fault"),
    [
        ("| `members` |", "| `parts` |", "file/", "named_tensor: members is not on the page"),
        ("| `has_nan` | `uint8`", "| `has_nan` | `flag`", "tensor/statistics/", "statistics: has_nan is not flag"),
        ("| `ok.consumed` |", "| `ok.used` |", "quant/nf4/", "quant.decode: ok.consumed is not on the page"),
    ],
)
def test_a_missing_key_and_a_wrong_type_are_noticed(suite, row, spoiled, family, fault):
    vectors = (vector for vector in suite if vector.id.startswith(family))
    assert faults_of_vectors(vectors, PAGE.replace(row, spoiled)) == {fault}
