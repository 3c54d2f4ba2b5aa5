"""`hurray-conformance run`: judges implementations against the vectors."""

from __future__ import annotations

import sys
from argparse import Namespace

from conformance.runner.assessment import assess
from conformance.runner.grading import Standard
from conformance.runner.known_failures import KnownFailures
from conformance.runner.port import Port
from conformance.runner.reports import html, machine, markdown, terminal
from conformance.runner.reports.text import printable
from conformance.runner.results import Extent, Verdict
from conformance.suite import (
    FILTERS,
    CannotRunError,
    Vector,
    load_vectors,
    manifest,
    of_scale,
    select,
    suggestion,
    with_twins,
)

_REPORTS = {
    "json": machine.json_report,
    "junit": machine.junit_report,
    "markdown": markdown.report,
    "html": html.report,
}


def main(options: Namespace) -> int:
    suite = load_vectors(options.vectors)
    filters = {name: getattr(options, name) for name in FILTERS}
    vectors = with_twins(of_scale(select(suite, **filters), quick=options.quick, huge=options.huge), suite)
    for profile in options.require:
        if profile not in manifest()["profiles"]:
            raise CannotRunError(f"There is no profile {profile!r}.{suggestion(profile, manifest()['profiles'])}")
    inputs = {path.resolve() for path in (*options.vectors, *(path for path, _ in options.lists.values()))}
    for name in _REPORTS:
        if (path := getattr(options, name)) and path.resolve() in inputs:
            raise CannotRunError(f"--{name} would overwrite {path}, which this run reads. Choose another name.")
    lists = {position: KnownFailures(path, may_be_new=update) for position, (path, update) in options.lists.items()}
    standard = Standard(options.strict, options.strict_errors, tuple(options.require))
    is_filtered = options.vectors or any(filters.values())
    extent = Extent.FILTERED if is_filtered else Extent.QUICK if options.quick else Extent.WHOLE
    ids = [vector.id for vector in suite]
    verdicts = []
    for position, impl in enumerate(options.impl):
        try:
            verdict = assess(Port(impl, options.timeout), vectors, standard, extent)
        except CannotRunError as error:
            print(printable(f"Cannot judge {impl}: {error}"), file=sys.stderr)
            continue
        verdict.rerun_options += [word for path in options.vectors for word in ("--vectors", str(path))]
        if known := lists.get(position):
            (known.update(verdict, ids) if options.lists[position][1] else known).excuse(verdict, ids)
        verdicts.append(verdict)
    if verdicts:
        _report(verdicts, of_scale(suite, huge=options.huge), options)
    if len(verdicts) < len(options.impl):
        return 2
    return 0 if all(verdict.is_as_expected for verdict in verdicts) else 1


def _report(verdicts: list[Verdict], suite: list[Vector], options: Namespace) -> None:
    try:
        for name, render in _REPORTS.items():
            if path := getattr(options, name):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(render(verdicts, suite), encoding="utf-8")
    finally:
        print(terminal.report(verdicts, suite, options.max_failures))
