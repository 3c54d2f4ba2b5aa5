"""A port for each reading of a contested point that is not our ruling.

Each holds to its reading beyond the vectors of its point, so a `must` vector that takes sides fails it.
"""

from collections.abc import Iterator

import yaml

from conformance.cases.kit.points import POINTS
from tools.generate import ROOT
from tools.mutation.lawful import other_answers, stricter, wider
from tools.mutation.lawful.lawful_port import LawfulPort


def _sources() -> dict[str, str]:
    errata = yaml.safe_load((ROOT / "spec/errata.yaml").read_bytes())
    return {
        point: entry["where"][0] for group in errata.values() for entry in group for point in entry.get("points", ())
    }


def ports() -> Iterator[LawfulPort]:
    sources = _sources()
    for name, (operations, change) in sorted((stricter.READINGS | wider.READINGS | other_answers.READINGS).items()):
        point, reading = name.split("/")
        freedom = f"{POINTS[point]['doc']} {POINTS[point]['readings'][reading]}"
        yield LawfulPort(
            f"reading/{name}", freedom, sources.get(point, ""), operations, change, reading=(point, reading)
        )
