"""`hurray-conformance fuzz`: reports and saves the inputs on which a port and the reference disagree."""

import time
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from conformance.fuzzing.batches import BatchedReference
from conformance.fuzzing.findings import Finding
from conformance.fuzzing.known import Known
from conformance.fuzzing.search import Search
from conformance.runner import output_files
from conformance.runner.interruption import Interrupted
from conformance.runner.port import Port
from conformance.runner.reports.failure import describe_failure, heading
from conformance.runner.reports.text import one_line, printable, table
from conformance.runner.results import BREAKDOWNS, Extent, Verdict
from conformance.saving import Saver
from conformance.suite import DEFAULT_TIMEOUT, CannotRunError


def main(options: Namespace) -> int:
    known = Known(options.known_failures)
    output_files.check_folder(options.out)
    output_files.real(options.out).mkdir(parents=True, exist_ok=True)
    cut_by: BaseException | None = None
    our_timeout = max(options.timeout, DEFAULT_TIMEOUT)
    with (
        Port(options.impl, options.timeout) as port,
        Port("reference", our_timeout) as ours,
        closing(BatchedReference(our_timeout)) as batched,
    ):
        search = Search(port, ours, batched.replies, known)
        try:
            _search(search, options)
        except (Interrupted, CannotRunError) as cause:
            # What was found is worth keeping.
            cut_by = cause
    findings = sorted(search.findings, key=lambda finding: finding.identity)
    errors = [error for finding in findings if (error := output_files.attempt(partial(_save, finding, options.out)))]
    _report(search, findings, options, is_saved=not errors, is_complete=not cut_by and not port.gave_up)
    if errors:
        raise CannotRunError("\n".join(errors))
    if cut_by:
        raise cut_by
    if not search.counts:
        raise CannotRunError("No input was tried. Allow more --seconds.")
    binding = ("must", "strict") if options.strict else ("must",)
    return int(any(f.result.outcome in BREAKDOWNS or f.result.vector.level in binding for f in findings))


def _search(search: Search, options: Namespace) -> None:
    start = time.monotonic()
    with tqdm(total=options.seconds, bar_format="{l_bar}{bar}{postfix}", leave=False, disable=None) as bar:
        for _ in search.run(options.seed, options.seconds):
            bar.n = min(time.monotonic() - start, options.seconds)
            bar.set_postfix_str(f"{len(search.findings)} findings")


def _report(search: Search, findings: list[Finding], options: Namespace, *, is_saved: bool, is_complete: bool) -> None:
    rerun = ["--impl", options.impl, "--strict", "--vectors", str(options.out)]
    verdict = Verdict(options.impl, rerun, search.port.claims, [], Extent.FILTERED)
    for finding in findings:
        print(heading(finding.result), *describe_failure(finding.result, verdict), "", sep="\n")
    if findings:
        rows = [[*map(one_line, found.group), found.result.vector.level, found.result.vector.id] for found in findings]
        print(*table([["Rule or operation", "Outcome", "Level", "Smallest input"], *rows]), "", sep="\n")
    if search.excused:
        lines = sorted({entry.line for found in search.excused if (entry := search.known.entry_for(found))})
        where = one_line(f"{options.known_failures}, lines {', '.join(map(str, lines))}")
        print(f"Left out {len(search.excused)} known findings ({where}).")
    if search.port.gave_up:
        print(printable(search.port.gave_up))
    counts = ", ".join(f"{count} {label}" for label, count in sorted(search.counts.items(), reverse=True))
    where = f", saved in {options.out}" if findings and is_saved else ""
    tried = f"Tried {counts or 'nothing'}." + ("" if is_complete else " The search is incomplete.")
    print(f"{one_line(verdict.name)}, seed {options.seed}: {len(findings)} findings{where}. {tried}")


def _save(finding: Finding, folder: Path) -> None:
    """The name comes from the input, so no run overwrites what another has found."""
    vector, saver = finding.result.vector, Saver(folder)
    lines = [saver.line(saved) for saved in (finding.twin, vector) if saved]
    output_files.write_text(folder / f"{finding.group[0]}-{vector.id.rpartition('/')[2]}.jsonl", "".join(lines))
