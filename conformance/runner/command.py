"""`hurray-conformance run`: judges implementations against the vectors."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from conformance.runner import output_files
from conformance.runner.assessment import CutShortError, assess
from conformance.runner.grading import Standard
from conformance.runner.known_failures import KnownFailures
from conformance.runner.port import Port
from conformance.runner.reports import html, machine, markdown, terminal
from conformance.runner.results import Extent, Verdict
from conformance.suite import (
    DEFAULT_TIMEOUT,
    FILTERS,
    CannotRunError,
    Vector,
    load_suite,
    load_vectors,
    manifest,
    of_scale,
    select,
    suggestion,
    with_twins,
)

_FOR_PROGRAMS = {"json": machine.json_report, "junit": machine.junit_report}
_FOR_PEOPLE = {"markdown": markdown.report, "html": html.report}


def main(options: Namespace) -> int:
    suite = load_vectors(options.vectors)
    filters = {name: getattr(options, name) for name in FILTERS}
    vectors = with_twins(of_scale(select(suite, **filters), quick=options.quick, huge=options.huge), suite)
    if options.span:
        vectors = with_twins(_span(vectors, *options.span), suite)
    for profile in options.require:
        if profile not in manifest()["profiles"]:
            raise CannotRunError(f"There is no profile {profile!r}.{suggestion(profile, manifest()['profiles'])}")
    _check_outputs(options)
    # A list speaks of the whole suite, whichever vectors this run has.
    ids = [vector.id for vector in (load_suite(with_large=True) if options.vectors and options.lists else suite)]
    lists = {position: KnownFailures(path, may_be_new=update) for position, (path, update) in options.lists.items()}
    verdicts, errors = _judge(options, vectors, lists)
    if not verdicts:
        raise CannotRunError("\n".join(errors))
    to_update = {output_files.real(path): path for path, update in options.lists.values() if update}
    errors += [output_files.attempt(partial(_update_list, path, lists, verdicts, ids)) for path in to_update.values()]
    for position in lists.keys() & verdicts.keys():
        lists[position].excuse(verdicts[position], ids)
    for position, verdict in verdicts.items():
        _find_causes(verdict, options, suite, lists[position].matching(ids) if position in lists else set())
    judged, scope = list(verdicts.values()), of_scale(suite, huge=options.huge)
    errors += [
        output_files.attempt(partial(_write_report, name, path, judged, scope, options.site))
        for name, path in _reports(options).items()
    ]
    print(terminal.report(judged, scope, options.max_failures, verbose=options.verbose))
    if any(errors):
        raise CannotRunError("\n".join(filter(None, errors)))
    return 0 if all(verdict.is_as_expected for verdict in judged) else 1


def _span(vectors: list[Vector], first: str, last: str) -> list[Vector]:
    positions = {vector.id: position for position, vector in enumerate(vectors)}
    for id_ in (first, last):
        if id_ not in positions:
            raise CannotRunError(f"No vector of this run has the id {id_!r}.{suggestion(id_, positions)}")
    if positions[first] > positions[last]:
        raise CannotRunError(f"No vector is left to run: {first} comes after {last}.")
    return vectors[positions[first] : positions[last] + 1]


def _find_causes(verdict: Verdict, options: Namespace, suite: list[Vector], listed: set[str]) -> None:
    if not verdict.unexpected:
        return
    # Imported late: a run without failures needs none of this.
    from conformance.runner.causes.finding import causes_of
    from conformance.runner.causes.retrying import Retries

    def rerun(vectors: list[Vector]) -> Verdict:
        port = Port(verdict.impl, options.timeout, listed)
        return assess(port, with_twins(vectors, suite), _standard(options), Extent.FILTERED)

    verdict.causes = causes_of(verdict)
    # A port that we gave up on, or a user who has interrupted us, is not kept any longer.
    if verdict.is_complete:
        verdict.causes = Retries(verdict, rerun, _filters(options)).checked(verdict.causes)


def _filters(options: Namespace) -> list[str]:
    words = [word for name in FILTERS for pattern in getattr(options, name) for word in (f"--{name}", pattern)]
    return words + [f"--{scale}" for scale in ("quick", "huge") if getattr(options, scale)]


def _standard(options: Namespace) -> Standard:
    return Standard(options.strict, options.strict_errors, tuple(options.require))


def _reports(options: Namespace) -> dict[str, Path]:
    return {name: path for name in (*_FOR_PROGRAMS, *_FOR_PEOPLE) if (path := getattr(options, name))}


def _check_outputs(options: Namespace) -> None:
    """Before the run, which may be long."""
    for path, update in options.lists.values():
        if update:
            output_files.check_file(path)
            if output_files.is_stream(path):
                raise CannotRunError(f"A list is read as well as written, so it needs a file of its own, not {path}.")
    inputs = [*(path for path, _ in options.lists.values()), *options.vectors]
    inputs += [file for path in options.vectors for file in path.glob("*.jsonl")]
    output_files.check_reports(_reports(options), inputs)


def _extent(options: Namespace) -> Extent:
    if options.vectors or options.span or any(getattr(options, name) for name in FILTERS):
        return Extent.FILTERED
    return Extent.QUICK if options.quick else Extent.WHOLE


def _judge(
    options: Namespace, vectors: list[Vector], lists: dict[int, KnownFailures]
) -> tuple[dict[int, Verdict], list[str]]:
    """The verdicts by the position of their --impl, and what kept us from judging any."""
    listed = {position: known.matching([vector.id for vector in vectors]) for position, known in lists.items()}
    standard, extent = _standard(options), _extent(options)
    verdicts, errors = {}, []
    for position, impl in enumerate(options.impl):
        try:
            verdict = assess(Port(impl, options.timeout, listed.get(position, ())), vectors, standard, extent)
        except CutShortError as error:
            verdict = error.verdict
            errors += [] if error.is_interruption else [str(error)]
        except CannotRunError as error:
            errors.append(f"Cannot judge {impl}: {error}")
            continue
        verdict.rerun_options += [word for path in options.vectors for word in ("--vectors", str(path))]
        if options.timeout != DEFAULT_TIMEOUT:
            verdict.rerun_options += ["--timeout", f"{options.timeout:g}"]
        verdict.is_of_suite = not options.vectors
        verdicts[position] = verdict
    return verdicts, errors


def _update_list(path: Path, lists: dict[int, KnownFailures], verdicts: dict[int, Verdict], ids: list[str]) -> None:
    """The file is read anew, as it may have been edited during the run."""
    users = [position for position, known in lists.items() if output_files.real(known.path) == output_files.real(path)]
    if judged := [verdicts[position] for position in users if position in verdicts]:
        KnownFailures(path, may_be_new=True).update(judged, ids, may_drop=len(judged) == len(users))
        lists.update(dict.fromkeys(users, KnownFailures(path)))


def _write_report(name: str, path: Path, verdicts: list[Verdict], suite: list[Vector], site: str | None) -> None:
    text = _FOR_PEOPLE[name](verdicts, suite, site) if name in _FOR_PEOPLE else _FOR_PROGRAMS[name](verdicts, suite)
    output_files.write_report(path, text)
