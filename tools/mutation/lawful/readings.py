"""A port for each reading of a contested point that is not our ruling.

Each holds to its reading beyond the vectors of its point, so a `must` vector that takes sides fails it.
"""

from collections.abc import Iterator

import yaml

from conformance.cases.kit.points import POINTS
from tools.generate import ROOT
from tools.mutation.lawful import other_answers, stricter, wider
from tools.mutation.lawful.lawful_port import LawfulPort

# The places that `results.json` records for points whose errata have since been split off.
_RECORDED_SOURCES = {
    "unaligned-offset": "data-model.md § Scalar Tensors",
    "hilbert-offset": "data-model.md § Scalar Tensors",
    "private-device": "data-model.md § Scalar Tensors",
    "negative-zero-scale": "quantization/per-block-affine.md § Validity Constraints",
    "empty-member": "layouts/composite.md § Head Layout-Specific Fields",
    "empty-array-writing": "file-format.md § Index Encoding",
}


def _sources() -> dict[str, str]:
    errata = yaml.safe_load((ROOT / "spec/errata.yaml").read_bytes())
    return {
        point: entry["where"][0] for group in errata.values() for entry in group for point in entry.get("points", ())
    }


def ports() -> Iterator[LawfulPort]:
    sources = _sources() | _RECORDED_SOURCES
    for name, (operations, change) in sorted((stricter.READINGS | wider.READINGS | other_answers.READINGS).items()):
        point, reading = name.split("/")
        freedom = f"{POINTS[point]['doc']} {POINTS[point]['readings'][reading]}"
        yield LawfulPort(
            f"reading/{name}", freedom, sources.get(point, ""), operations, change, reading=(point, reading)
        )
