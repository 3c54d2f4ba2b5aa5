"""The operations and claims of the adapter protocol, with messages from real vectors."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator

from conformance.cases.confirming import ruling
from conformance.recipes.deriving import in_full
from conformance.suite import LEVELS, Json, Vector, manifest
from conformance.wire.spelling import protocol_schema
from tools.generator.model import Grammar
from tools.pages.markdown import Files, code, names, page, table

_LONGEST_HEX = 260


def _line(message: Json) -> str:
    def shortened(value: object) -> object:
        return f"{value[:40]}..." if isinstance(value, str) and len(value) > _LONGEST_HEX else value

    return json.dumps({"seq": "1", **{key: shortened(value) for key, value in message.items()}}, separators=(",", ":"))


def _operation(name: str, doc: str, suite: list[Vector]) -> Iterator[str]:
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
    yield f"{doc} Profile: {names(sorted({vector.profile for vector in own}))}. From `{vector.id}`:"
    yield code([_line(request), _line({"ok": ruling(vector)["ok"]})], "json")


def pages(grammar: Grammar, suite: list[Vector]) -> Files:
    about, counts = manifest(), Counter((vector.profile, vector.level) for vector in suite)
    profiles = (
        [f"`{name}`", doc, *(counts[name, level] for level in LEVELS)] for name, doc in about["profiles"].items()
    )
    by_meaning: dict[str, list[str]] = {}
    for name, doc in about["features"].items():
        by_meaning.setdefault(doc, []).append(name)
    objects = (
        [
            f"`{name}`",
            names(
                f'{key}: "{field["const"]}"' if "const" in field else key for key, field in schema["properties"].items()
            ),
        ]
        for name, schema in protocol_schema()["$defs"].items()
        if "description" in schema and "properties" in schema and name != "reply"
    )
    text = page(
        "Operations and claims",
        "[The adapter protocol](../protocol.md) says how these messages travel and how values are spelled.",
        "## Profiles",
        f"The suite has {len(suite)} vectors. {sum(bool(v.recipe) for v in suite)} of them are "
        f"[large](../large-vectors.md), and {sum(v.is_huge for v in suite)} of those run only with `--huge`.",
        table(["Profile", "Covers", *LEVELS], profiles),
        "## Features",
        table(["Features", "Each is"], ([names(listed), doc] for doc, listed in by_meaning.items())),
        "## Operations",
        *(block for name, doc in about["operations"].items() for block in _operation(name, doc, suite)),
        "## Objects",
        "The keys of each structure in JSON. Lengths, counts, flags and reserved bytes are left out, as they follow "
        "from the rest.",
        table(["Structure", "Keys"], objects),
        "## Error codes",
        table(["Code", "Meaning"], ([f"`{name}`", doc] for name, doc in grammar.errors.items())),
    )
    return {"operations.md": text}
