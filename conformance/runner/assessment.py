"""One whole run of one implementation."""

import sys
from collections.abc import Iterable

from conformance.runner.grading import Standard, grade
from conformance.runner.interruption import Interrupted
from conformance.runner.port import Port
from conformance.runner.results import Extent, Outcome, Result, Verdict
from conformance.suite import CannotRunError, Vector


class CutShortError(CannotRunError):
    """Something other than the port has ended the run. The verdict has what was known by then."""

    def __init__(self, verdict: Verdict, cause: BaseException) -> None:
        super().__init__(str(cause))
        self.verdict, self.is_interruption = verdict, isinstance(cause, Interrupted)


def assess(port: Port, vectors: list[Vector], standard: Standard, extent: Extent) -> Verdict:
    answered: dict[str, Result] = {}
    try:
        with port:
            for result in port.run(_with_progress(vectors)):
                answered[result.vector.id] = result
    except (Interrupted, CannotRunError) as cause:
        if isinstance(cause, CannotRunError) and not port.has_started:
            raise
        for vector in vectors:
            if vector.id not in answered and (port.is_asked(vector) or not port.has_started):
                answered[vector.id] = Result(vector, Outcome.NOT_RUN)
        raise CutShortError(_verdict(port, vectors, answered, standard, extent, str(cause)), cause) from None
    # Giving up at the last vector leaves nothing out.
    is_cut = any(result.outcome is Outcome.NOT_RUN for result in answered.values())
    return _verdict(port, vectors, answered, standard, extent, port.gave_up if is_cut else None)


def _verdict(
    port: Port, vectors: list[Vector], answered: dict[str, Result], standard: Standard, extent: Extent, cut: str | None
) -> Verdict:
    results = [answered.get(vector.id) or Result(vector, Outcome.SKIPPED) for vector in vectors]
    flags = {"--strict": standard.strict, "--strict-errors": standard.strict_errors}
    options = ["--impl", port.impl, *(flag for flag, is_set in flags.items() if is_set)]
    verdict = Verdict(port.impl, options, port.claims, results, extent, is_complete=not cut)
    if cut:
        verdict.problems.append(f"This run is incomplete, and earns nothing. {cut}")
    grade(verdict, standard)
    return verdict


def _with_progress(vectors: list[Vector]) -> Iterable[Vector]:
    if not sys.stderr.isatty():
        return vectors
    from tqdm import tqdm

    return tqdm(vectors, unit=" vectors", leave=False)
