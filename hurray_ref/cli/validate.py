"""`hurray-ref validate`: reports every fault of each input."""

import json
import sys
from argparse import Namespace
from typing import Any

from hurray_ref import HurrayError
from hurray_ref.cli.inputs import labels, read_input
from hurray_ref.cli.listing import all_faults
from hurray_ref.cli.text import counted, fault_json, fault_line, level_of, shown

_NOUNS = {"descriptor": "descriptor, without its buffers", "quantization": "quantization payload"}


def main(options: Namespace) -> int:
    status, reports = 0, list[dict[str, Any]]()
    for label in labels(options):
        try:
            source = read_input(label, options)
        except (HurrayError, OSError) as error:
            status = 2
            reports.append({"input": label, "valid": None, "error": str(error)})
            print(shown(f"{label}: {getattr(error, 'strerror', error)}"), file=sys.stderr)
            continue
        faults = all_faults(source)
        levels = {level_of(fault) for fault in faults} - (set() if options.strict else {"tolerated"})
        # Input beyond one of our limits may well be valid.
        status = max(status, 2 if levels == {"limit"} else int(bool(levels)))
        reports.append(
            {"input": label, "valid": not levels, "kind": source.kind, "faults": list(map(fault_json, faults))}
        )
        if not options.json:
            verdict = "not wholly checked" if levels == {"limit"} else "invalid" if levels else "valid"
            found = f", {counted(len(faults), 'fault' if levels else 'tolerated fault')}" if faults else ""
            print(f"{shown(label)}: {verdict} {_NOUNS.get(source.kind, source.kind)}{found}")
            print(*(f"  {fault_line(fault)}\n" for fault in faults), sep="", end="")
    if options.json:
        print(json.dumps({"inputs": reports}))
    return status
