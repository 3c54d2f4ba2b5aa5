"""How a file's metadata names a release of Burn."""

import re
from collections.abc import Mapping, Set
from typing import Any

from hurray_ref.interop.burn_releases import RELEASES
from hurray_ref.wire.errors import InvalidArgumentError

STABLE, NEXT = RELEASES
# Those that the tests' files come from.
VERSIONS = {STABLE: "0.22.1", NEXT: "0.23.0-pre.1"}
# Burnpack came with 0.19. So a lower version is that of a model, which Burn lets its author put under the same key.
UNALIGNED = "0.19"
KNOWN = (UNALIGNED, "0.20", "0.21", *RELEASES)
_OWN_KEY = "burn.release"
_VERSION = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})(?:\.|\Z)")


def check_release(release: object) -> None:
    if release is not None and not (isinstance(release, str) and release in RELEASES):
        raise InvalidArgumentError(f"Unknown release {release!r:.40}. Choose from: {', '.join(map(repr, RELEASES))}.")


def option(release: str) -> str:
    return f'--burn {release} (in Python, release="{release}")'


def named(metadata: Mapping[str, Any]) -> str | None:
    """The release as in "0.22". It may be later than those that we know."""
    version = metadata.get(_OWN_KEY, metadata.get("version") if metadata.get("producer") == "burn" else None)
    if not isinstance(version, str) or not (match := _VERSION.match(version)):
        return None
    major, minor = map(int, match.groups())
    return f"{major}.{minor}" if (major, minor) >= (0, 19) else None


def naming(metadata: Mapping[str, Any], release: str) -> dict[str, Any]:
    """The metadata with the release under Burn's keys, or under ours if the model has its own use for those."""
    kept = {key: value for key, value in metadata.items() if key != _OWN_KEY}
    is_burns = (named(kept) or "").startswith("0.")
    if is_burns or ("version" not in kept and kept.get("producer", "burn") == "burn"):
        return kept | {"producer": "burn", "version": VERSIONS[release]}
    return kept | {_OWN_KEY: VERSIONS[release]}


def is_outdated(label: str | None, held: Set[str]) -> bool:
    """Whether that release would fail to read a file of today's form, with tensors of the kinds in `held`."""
    respelled = {"0.20": {"bool", "quantized"}, "0.21": {"quantized"}}
    return label == UNALIGNED or not held.isdisjoint(respelled.get(label or "", ()))
