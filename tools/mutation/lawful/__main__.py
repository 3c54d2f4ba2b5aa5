"""Tries every lawful port and rewrites `results.json`, or tries only those whose ids match the arguments."""

import json
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from conformance.suite import load_suite, of_scale
from tools.mutation.lawful.catalogue import every_port, listing
from tools.mutation.lawful.default_run import try_all

_FAULTS_SHOWN = 12


def main(patterns: list[str]) -> int:
    chosen = [port for port in every_port() if any(fnmatchcase(port.id, pattern) for pattern in patterns or ["*"])]
    if not chosen:
        print("No lawful port has such an id.", file=sys.stderr)
        return 1
    failed = 0
    for finding in try_all(chosen, of_scale(load_suite(with_large=True))):
        if finding.faults:
            failed += 1
            hidden = len(finding.faults) - _FAULTS_SHOWN
            more = [f"And {hidden} more."] if hidden > 0 else []
            print(f"Failed: {finding.port.id}", *finding.faults[:_FAULTS_SHOWN], *more, sep="\n  ", flush=True)
    print(f"{len(chosen)} lawful ports, {failed} fail.")
    if not patterns:
        text = json.dumps(listing(chosen), indent=1, ensure_ascii=False)
        Path(__file__).with_name("results.json").write_text(text + "\n", encoding="utf-8")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
