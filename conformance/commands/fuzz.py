"""`hurray-conformance fuzz`: reports and saves the inputs on which a port and the reference disagree."""

from __future__ import annotations

import time
from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from conformance.fuzzing.search import Finding, Search
from conformance.runner.port import Port
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line, table
from conformance.runner.results import BREAKDOWNS, Extent, Verdict
from conformance.suite import CannotRunError


def main(options: Namespace) -> int:
    options.out.mkdir(parents=True, exist_ok=True)
    with Port(options.impl, options.timeout) as port, Port("reference", options.timeout) as reference:
        search, start = Search(port, reference), time.monotonic()
        try:
            with tqdm(total=options.seconds, bar_format="{l_bar}{bar}{postfix}", leave=False, disable=None) as bar:
                for _ in search.run(options.seed, options.seconds):
                    bar.n = min(time.monotonic() - start, options.seconds)
                    bar.set_postfix_str(f"{len(search.findings)} findings")
        finally:
            # What was found is worth keeping, even after Ctrl-C.
            findings = [finding for _, finding in sorted(search.findings.items())]
            for finding in findings:
                _save(finding, options.out)
    rerun = ["--impl", options.impl, "--strict", "--vectors", str(options.out)]
    verdict = Verdict(options.impl, rerun, port.claims, [], Extent.FILTERED)
    for finding in findings:
        print(heading(finding.result), *describe_failure(finding.result, verdict), "", sep="\n")
    if findings:
        rows = [[*map(one_line, found.group), found.result.vector.level, found.result.vector.id] for found in findings]
        print(*table([["Rule or operation", "Outcome", "Level", "Smallest input"], *rows]), "", sep="\n")
    if not search.counts:
        raise CannotRunError("No input was tried. Allow more --seconds.")
    counts = ", ".join(f"{count} {label}" for label, count in sorted(search.counts.items(), reverse=True))
    where = f", saved in {options.out}" * bool(findings)
    print(f"{one_line(verdict.name)}, seed {options.seed}: {len(findings)} findings{where}. Tried {counts}.")
    binding = ("must", "strict") if options.strict else ("must",)
    return int(any(f.result.outcome in BREAKDOWNS or f.result.vector.level in binding for f in findings))


def _save(finding: Finding, folder: Path) -> None:
    """The name comes from the input, so no run overwrites what another has found."""
    vector = finding.result.vector
    lines = [saved.as_line() for saved in (finding.twin, vector) if saved]
    (folder / f"{finding.group[0]}-{vector.id.rpartition('/')[2]}.jsonl").write_text("".join(lines), encoding="utf-8")
