"""The lawful ports, and the freedom that each uses."""

import json

from tools.generate import ROOT
from tools.pages.markdown import Files, page, spec_link, table

# For each port: its freedom, and its place in the spec.
Ports = dict[str, dict[str, str]]

_KINDS = {
    "claims": ("Narrow claims", "Each port really refuses or skips what it does not claim."),
    "read": ("Readers", "The ports that trust their input leave out rules of the level [`strict`](../grading.md)."),
    "reading": (
        "Contested points",
        "Each reading that is not [our ruling](errata.md) has a port, and the report has to name that reading.",
    ),
    "encode": ("Writers of descriptors and metadata", ""),
    "pack": ("Writers of buffers", ""),
    "file": ("Writers of files", ""),
    "protocol": ("Adapters", "These freedoms are those of [our protocol](../protocol.md)."),
}


def results() -> Ports:
    found: Ports = json.loads((ROOT / "tools/mutation/lawful/results.json").read_bytes())
    return found


def _section(kind: str, ports: Ports) -> list[str]:
    title, remark = _KINDS[kind]
    own = {id_: port for id_, port in ports.items() if id_.partition("/")[0] == kind}
    header = ["Port", "Freedom", "In the spec"] if any(port["source"] for port in own.values()) else ["Port", "Freedom"]
    rows = (
        [f"`{id_}`", port["freedom"], port["source"] and spec_link(port["source"])][: len(header)]
        for id_, port in own.items()
    )
    return [f"## {title}", remark, table(header, rows)]


def _lawful(ports: Ports) -> str:
    return page(
        "Lawful ports",
        "The [mutants](mutants.md) show that wrong ports fail. These "
        f"{len(ports)} ports show that right ones pass, even if they differ from the reference. Each wraps the "
        "reference and uses a freedom that the spec leaves. A model wrote them, from the spec's text.",
        "`python -m tools.mutation.lawful` gives each a default run, or only those whose ids match its arguments, "
        "such as `'file/*'`. It fails if a port fails its run, misses a profile that it claims, or never departs from "
        "the reference. A port decides by its requests alone, and sees neither ids nor expected answers.",
        "To save time, the reference's result stands for every request that a port answers in the same way. Most "
        "writers, adapters and ports with narrow claims use their freedom on the small vectors only.",
        *(block for kind in _KINDS for block in _section(kind, ports)),
    )


def pages() -> Files:
    return {"lawful.md": _lawful(results())}
