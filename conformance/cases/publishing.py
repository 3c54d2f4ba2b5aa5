"""Gathers the cases into the files of `conformance/vectors/`."""

import hashlib
import json
from collections import defaultdict

from conformance._generated.construct_grammar import UPSTREAM_COMMIT
from conformance._generated.rules import RULES
from conformance.cases import boundaries
from conformance.cases.confirming import confirm
from conformance.cases.containers import composites, files, metadata, streams
from conformance.cases.data import (
    binding,
    chosen_scales,
    elements,
    indexed,
    pack_requests,
    quantized_layouts,
    unsound_schemes,
    values,
)
from conformance.cases.descriptors import buffers, header, layouts, quantized, sections, writer_duties
from conformance.cases.kit import claims
from conformance.cases.kit.case import Case
from conformance.cases.kit.points import POINTS
from conformance.cases.late_checks import with_late_checks
from conformance.cases.quantization import payloads, scheme_header
from conformance.suite import Vector

_MODULES = (
    *(scheme_header, payloads),
    *(header, buffers, layouts, sections, quantized, writer_duties),
    *(elements, indexed, values, unsound_schemes, quantized_layouts, chosen_scales, pack_requests, binding),
    *(streams, composites, files, metadata),
    boundaries,
)


def all_vectors() -> list[Vector]:
    """Each twin comes before the rejections that rest on it."""
    found: dict[str, Vector] = {}

    def add(case: Case) -> None:
        if case.twin:
            add(case.twin)
        if found.setdefault(case.vector.id, case.vector) != case.vector:
            raise ValueError(f"Two different cases have the id {case.vector.id}.")

    for module in _MODULES:
        for cases in module.CASES:
            for case in cases():
                add(case)
    return [with_late_checks(vector, found) for vector in found.values()]


def vector_files() -> dict[str, bytes]:
    vectors = all_vectors()
    confirm(vectors)
    lines = defaultdict(list)
    for vector in vectors:
        lines[f"{vector.id.partition('/')[0]}.jsonl"].append(vector.as_line())
    contents = {name: "".join(own).encode() for name, own in lines.items()}
    manifest = {
        "comment": "Generated from conformance/cases by `make generate`. Do not edit.",
        "format": 1,
        "upstream_commit": UPSTREAM_COMMIT,
        "files": {
            name: {"vectors": len(lines[name]), "sha256": hashlib.sha256(data).hexdigest()}
            for name, data in contents.items()
        },
        "profiles": claims.PROFILES,
        "prerequisites": claims.PREREQUISITES,
        "features": claims.FEATURES,
        "operations": claims.OPERATIONS,
        "points": POINTS,
        "rules": {
            rule.id: {"level": rule.level, "error": rule.error, "doc": rule.doc, "source": rule.source}
            for rule in RULES.values()
        },
    }
    return contents | {"manifest.json": json.dumps(manifest, indent=1).encode() + b"\n"}
