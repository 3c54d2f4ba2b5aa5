"""`hurray-conformance interop`: has each port read what each port has written."""

from argparse import Namespace
from contextlib import ExitStack
from functools import partial

from tqdm import tqdm

from conformance.interop import reports
from conformance.interop.findings import Findings
from conformance.interop.options import REPORTS
from conformance.interop.session import Session
from conformance.interop.sources import chosen_vectors
from conformance.interop.summary import Summary, Terms
from conformance.runner import output_files
from conformance.runner.interruption import Interrupted
from conformance.runner.port import Port
from conformance.suite import FILTERS, CannotRunError, Vector


def main(options: Namespace) -> int:
    if len(options.impl) < 2:
        raise CannotRunError("interop needs at least two ports. Add another, such as --impl reference.")
    filters = {name: getattr(options, name) for name in FILTERS}
    vectors = chosen_vectors(filters, quick=options.quick)
    paths = {name: path for name in REPORTS if (path := getattr(options, name))}
    output_files.check_reports(paths)
    errors: list[str] = []
    findings = _exchange(options, vectors, errors)
    is_on_points = bool(options.point or options.id) and all(vector.point for vector in vectors)
    terms = Terms(options.strict, options.quick, options.timeout, any(filters.values()), is_on_points)
    summary = Summary(findings, terms)
    errors += [
        output_files.attempt(partial(output_files.write_report, path, reports.WRITERS[name](summary)))
        for name, path in paths.items()
    ]
    print(reports.terminal(summary, options.max_failures))
    if any(errors):
        raise CannotRunError("\n".join(filter(None, errors)))
    # After a signal, the status is the signal's whatever we return.
    return 1 if summary.fails else 2 if summary.gaps else 0


def _exchange(options: Namespace, vectors: list[Vector], errors: list[str]) -> Findings:
    """Whatever ends it early, what is known by then is returned."""
    ports, session, gaps = [], None, []
    try:
        with ExitStack() as stack:
            for impl in options.impl:
                try:
                    ports.append(stack.enter_context(Port(impl, options.timeout)))
                except CannotRunError as error:
                    errors.append(f"Cannot start {impl}: {error}")
                    gaps.append(f"{impl} did not start.")
            if len(ports) < 2:
                raise CannotRunError("\n".join(errors))
            session = Session(ports)
            for vector in tqdm(vectors, unit=" vectors", leave=False, disable=None):
                session.try_vector(vector)
    except (Interrupted, CannotRunError) as cause:
        if isinstance(cause, CannotRunError):
            if session is None:
                raise
            errors.append(str(cause))
        gaps.append(f"This run is incomplete. {cause}")
    findings = (session or Session(ports)).findings
    findings.gaps += [*gaps, *(f"{port.claims.name} is incomplete. {port.gave_up}" for port in ports if port.gave_up)]
    return findings
