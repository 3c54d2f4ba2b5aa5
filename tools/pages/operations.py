"""The operations and claims of the adapter protocol, with the type of each key and messages from real vectors."""

import json
from collections import Counter
from collections.abc import Iterator

from conformance.cases.confirming import ruling
from conformance.recipes.deriving import in_full
from conformance.suite import LEVELS, Json, Vector, manifest
from conformance.wire.spelling import protocol_schema
from tools.generator.messages.model import (
    Alias,
    Definition,
    Key,
    ListOf,
    Messages,
    Named,
    Nullable,
    Record,
    Scalar,
    Tags,
    Type,
    Union,
    Words,
)
from tools.generator.messages.reading import read_messages, scalar_named
from tools.generator.model import Grammar
from tools.pages.field_words import prose
from tools.pages.markdown import Files, anchor, code, names, page, table

_LONGEST_HEX = 260


def _line(message: Json) -> str:
    def shortened(value: object) -> object:
        return f"{value[:40]}..." if isinstance(value, str) and len(value) > _LONGEST_HEX else value

    return json.dumps({"seq": "1", **{key: shortened(value) for key, value in message.items()}}, separators=(",", ":"))


def _type(type_: Type, messages: Messages) -> str:
    match type_:
        case Scalar():
            return f"`{type_.name}`"
        case Named(name):
            if isinstance(tags := messages[name], Tags):
                return f"`{tags.base.name}` ([{name}](tags.md#{name}))"
            return f"[`{name}`](#{anchor(name)})"
        case ListOf(item):
            return (
                f"list of ({_type(item, messages)})"
                if isinstance(item, Nullable)
                else f"list of {_type(item, messages)}"
            )
        case Nullable(value):
            return f"{_type(value, messages)}, or null"


def _rows(record: Record, messages: Messages, prefix: str = "") -> Iterator[list[str]]:
    def row(key: Key, note: str) -> list[str]:
        return [f"`{prefix}{key.name}`", _type(key.type, messages), f"{note} {key.doc}".strip()]

    if record.tag and record.tag.member:
        yield [f"`{record.tag.key}`", _tag_value(record, messages), ""]
    yield from (row(key, "Optional." if key.is_optional else "") for key in record.keys)
    yield from (row(key, "Only in exported vectors, and never sent.") for key in record.unsent)


def _tag_value(variant: Record, messages: Messages) -> str:
    assert variant.tag
    tags = messages[variant.tag.key]
    assert isinstance(tags, Tags)
    return f'`"{tags.members[variant.tag.member]}"`' if variant.tag.member else "Any other"


def _answer_rows(answer: Definition, messages: Messages) -> list[list[str]]:
    match answer:
        case Alias(type=Named(name)):
            return _answer_rows(messages[name], messages)
        case Alias():
            return [["`ok`", _type(answer.type, messages), answer.doc]]
    assert isinstance(answer, Record)
    return list(_rows(answer, messages, "ok.")) or [["`ok`", "`{}`", "An empty object."]]


def _keys(operation: str, messages: Messages) -> Iterator[str]:
    request = messages[f"{operation}.request"]
    assert isinstance(request, Record)
    yield table(["Request", "Type", "Meaning"], _rows(request, messages))
    yield table(["Reply", "Type", "Meaning"], _answer_rows(messages[f"{operation}.ok"], messages))


def _scalars() -> Iterator[list[str]]:
    for name, schema in protocol_schema()["$defs"].items():
        if (scalar := scalar_named(name)) and "description" in schema:
            yield [f"`{scalar.name}`", "String", schema["description"]]
    yield from (["`text`", "String", "Any Unicode text."], ["`flag`", "`true` or `false`", ""])


def _envelope() -> Iterator[list[str]]:
    yield ["`seq`", "Both", "`uint64`", "The number of the request, which its reply repeats."]
    yield ["`op`", "Request", "`text`", "The name of the operation."]
    for key, schema in protocol_schema()["$defs"]["reply"]["properties"].items():
        if key != "seq":
            yield [f"`{key}`", "Reply", "`text`" if "type" in schema else "By operation", schema["description"]]


def _objects(messages: Messages) -> Iterator[str]:
    for name, own in messages.items():
        # Operations, tags and error codes have their own sections.
        if name.endswith((".request", ".ok")) or isinstance(own, Tags) or name == "error_code":
            continue
        yield from (f"### {name}", prose(own.doc))
        match own:
            case Record():
                yield table(["Key", "Type", "Meaning"], _rows(own, messages))
            case Union(key=key, variants=variants):
                rows = ([_tag_value(variant, messages), _type(Named(variant.name), messages)] for variant in variants)
                yield table([f"`{key}`", "Object"], rows)
            case Words(meanings=meanings):
                yield table(["String", "Meaning"], ([f'`"{word}"`', doc] for word, doc in meanings.items()))


def _operation(name: str, doc: str, suite: list[Vector], messages: Messages) -> Iterator[str]:
    own = [vector for vector in suite if vector.operation == name]
    telling = [
        v for v in own if v.expect and "ok" in v.expect and not any(w in v.id for w in ("/no-", "empty", "scalar"))
    ]
    vector = min(telling, key=lambda vector: vector.size)
    vector = in_full(vector)
    # The runner chooses the paths, and keeps the sizes of a pipe's pieces to itself.
    paths = {"path": "/tmp/1.pipe"} if name == "stream.pipe" else {"path": "/tmp/1.hrry", "out": "/tmp/2.out"}
    request = {key: value for key, value in vector.request.items() if key != "pieces"} | (
        paths if "path" in vector.request else {}
    )
    yield f"### {name}"
    yield f"{doc} Profile: {names(sorted({vector.profile for vector in own}))}."
    yield from _keys(name, messages)
    yield f"From `{vector.id}`:"
    yield code([_line(request), _line({"ok": ruling(vector)["ok"]})], "json")


def pages(grammar: Grammar, suite: list[Vector]) -> Files:
    about, counts = manifest(), Counter((vector.profile, vector.level) for vector in suite)
    profiles = (
        [f"`{name}`", doc, *(counts[name, level] for level in LEVELS)] for name, doc in about["profiles"].items()
    )
    by_meaning: dict[str, list[str]] = {}
    for name, doc in about["features"].items():
        by_meaning.setdefault(doc, []).append(name)
    messages, error_codes = read_messages(protocol_schema()), protocol_schema()["$defs"]["error_code"]["oneOf"]
    text = page(
        "Operations and claims",
        "[The adapter protocol](../protocol.md) says how these messages travel and how values are spelled.",
        "A *port* is an implementation under test. In its answer to `hello` it *claims* what it supports: *profiles*, "
        "which are groups of test vectors, and *features*, which single vectors need. It is judged by those claims. "
        "[Grading](../grading.md#terms) explains the other terms.",
        "## Profiles",
        f"The suite has {len(suite)} vectors. {sum(bool(v.recipe) for v in suite)} of them are "
        f"[large](../large-vectors.md), and {sum(v.is_huge for v in suite)} of those run only with `--huge`. "
        "The last columns count a profile's vectors at each [level](../grading.md#levels).",
        table(["Profile", "Covers", *LEVELS], profiles),
        "## Features",
        table(["Features", "Each is"], ([names(listed), doc] for doc, listed in by_meaning.items())),
        "## Types",
        table(["Type", "In JSON", "Meaning"], _scalars()),
        "A key's type holds only within its own object, so one name may have two types. A reply may leave out a key "
        "that is null. An optional key is left out when it does not apply, and is never null.",
        "## Operations",
        "These keys are the same for every operation.",
        table(["Key", "In", "Type", "Meaning"], _envelope()),
        "### hello",
        "The first request. Its answer says what to judge.",
        *_keys("hello", messages),
        *(block for name, doc in about["operations"].items() for block in _operation(name, doc, suite, messages)),
        "## Objects",
        "The keys of each structure in JSON. Lengths, counts, flags and reserved bytes are left out, as they follow "
        "from the rest.",
        *_objects(messages),
        "## Error codes",
        table(["Code", "Meaning"], ([f"`{own['const']}`", own["description"]] for own in error_codes)),
    )
    return {"operations.md": text}
