"""`hurray-conformance check`: compares a port with the reference on every tensor of real files."""

import os
import shlex
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tqdm import tqdm

from conformance.checking.comparison import Comparison, Finding
from conformance.checking.model import Item, items_of
from conformance.runner import output_files
from conformance.runner.interruption import Interrupted
from conformance.runner.port import Port
from conformance.runner.reports.failure import render
from conformance.runner.reports.text import one_line
from conformance.saving import Saver
from conformance.suite import DEFAULT_TIMEOUT, CannotRunError, Vector
from conformance.traits import describe_tensor

_NAMES_SHOWN = 5


def main(options: Namespace) -> int:
    # A right port may be checked from a folder that is read-only.
    if options.out != Path("findings") or os.path.lexists(options.out):
        output_files.check_folder(options.out)
    items = [item for path in options.files for item in items_of(path)]
    findings: list[Finding] = []
    errors: list[str] = []
    cut_by: BaseException | None = None
    with Port(options.impl, options.timeout) as port, Port("reference", max(options.timeout, DEFAULT_TIMEOUT)) as ours:
        try:
            for finding in _compare(Comparison(port, ours), items, options, errors):
                findings.append(finding)
        except (Interrupted, CannotRunError) as cause:
            cut_by = cause
    differing = [finding for finding in findings if finding.result]
    skipped = sum(bool(finding.skipped) for finding in findings)
    same = len(findings) - skipped - len(differing)
    if rest := differing[max(options.max_failures, 0) :]:
        print(f"{len(rest)} more differ: {_names(rest)}. See --max-failures.")
    print(*_omissions(findings), sep="", end="")
    refused = any(finding.is_refused_by_reference for finding in findings)
    if differing:
        verdict = "FAILED"
    elif cut_by or refused or not same:
        verdict = "INCOMPLETE"
    else:
        verdict = "OK"
    name = one_line(f"{port.claims.name} {port.claims.version}")
    left = f", {len(items) - len(findings)} not reached" if cut_by else ""
    print(f"{name}: {verdict}: {same} tensors are the same, {len(differing)} differ, {skipped} skipped{left}")
    if errors:
        raise CannotRunError("\n".join(errors))
    if cut_by:
        raise cut_by
    if verdict == "INCOMPLETE":
        raise CannotRunError(
            "The reference refuses a tensor." if refused else "Nothing was compared, so this shows nothing."
        )
    return int(bool(differing))


def _compare(comparison: Comparison, items: list[Item], options: Namespace, errors: list[str]) -> Iterator[Finding]:
    shown = 0
    with tqdm(total=sum(item.size for item in items), unit="B", unit_scale=True, leave=False, disable=None) as bar:
        for item in items:
            finding = comparison.compare(item, explain=shown < options.max_failures)
            if finding.result and (shown := shown + 1) <= options.max_failures:
                bar.write("\n".join(_account(finding, options, errors)))
            finding.saved = None
            yield finding
            bar.update(item.size)


def _save(vector: Vector, path: Path) -> None:
    output_files.write_text(path, Saver(path.parent).line(vector))


def _account(finding: Finding, options: Namespace, errors: list[str]) -> Iterator[str]:
    item, result = finding.item, finding.result
    assert result
    sections = [
        ("Tensor", [f"{describe_tensor(item.fields)}, in {one_line(item.file.path.name)}"]),
        ("Request", [" ".join(filter(None, [result.vector.operation, result.vector.request.get("want")]))]),
        ("Problem", [one_line(result.detail), *finding.notes]),
        ("Output", [f"| {line}" for line in result.output.split("\n")[-12:] if result.output]),
    ]
    if finding.saved:
        path = options.out / f"{finding.saved.id.replace('/', '-')}.jsonl"
        if error := output_files.attempt(partial(_save, finding.saved, path)):
            errors.append(error)
        else:
            rerun = ["hurray-conformance", "run", "--impl", options.impl, "--vectors", str(path)]
            sections.append(("Rerun", [shlex.join(rerun)]))
    yield from (f"DIFFERS {one_line(item.located.name, 200)}", *render(sections), "")


def _names(findings: list[Finding]) -> str:
    names = ", ".join(one_line(finding.item.located.name, 80) for finding in findings[:_NAMES_SHOWN])
    return f"{names} and {len(findings) - _NAMES_SHOWN} others" if len(findings) > _NAMES_SHOWN else names


def _omissions(findings: list[Finding]) -> Iterator[str]:
    by_reason = defaultdict(list)
    for finding in findings:
        if finding.skipped or finding.values_skipped:
            by_reason[
                "Skipped" if finding.skipped else "Compared only the codes of",
                finding.skipped or finding.values_skipped,
            ].append(finding)
    for (what, reason), own in by_reason.items():
        yield f"{what} {len(own)}, because {one_line(reason).rstrip('.')}: {_names(own)}.\n"
