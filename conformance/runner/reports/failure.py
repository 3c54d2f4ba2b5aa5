"""The account of one vector or one failure, as every report gives it."""

import json
import shlex
import shutil
import sys

from conformance._generated.rules import RULES
from conformance.contents import Contents
from conformance.runner.reports import links, portable
from conformance.runner.reports.text import hex_dump, one_line, printable
from conformance.runner.results import Result, Verdict
from conformance.suite import Json, Vector, manifest
from conformance.wire.spelling import ENTRY_OF_FAMILY

Sections = list[tuple[str, list[str]]]

# Characters of a request or an answer to show in a report.
_BRIEF = 512
_TENSORS_SHOWN, _RULINGS_SHOWN = 4, 3
_SHOWN_OF_RECIPE = ("name", "want", "metadata", "is_sorted", "alignment", "damage", "cut")


def render(sections: Sections) -> list[str]:
    return [
        f"  {'' if position else label:<9} {printable(line)}".rstrip()
        for label, lines in sections
        for position, line in enumerate(lines)
    ]


def describe_vector(vector: Vector, path: str = "", limit: int = _BRIEF) -> Sections:
    sections = [("Case", [vector.doc])]
    if rule := RULES.get(vector.rule or ""):
        sections.append(("Rule", [f"{rule.id}: {rule.doc}", f"({rule.source})"]))
    if point := manifest()["points"].get(vector.point):
        sections.append(("Point", [f"{vector.point}: {point['doc']}"]))
        sections.append(("Ruling", [f"{point['ruling']}: {point['readings'][point['ruling']]}"]))
    if any("ok" in answer for answer in vector.expectations.values()):
        sections += _citations(vector, path)
    if vector.recipe:
        return [*sections, *_recipe(vector)]
    if vector.readings:
        answers = [f"{name}: {_answer(answer, limit)}" for name, answer in vector.readings.items()]
    else:
        answers = [_answer(vector.expectations[""], limit)]
    return [*sections, *_input(vector, path, limit), ("Expected", answers)]


def _citations(vector: Vector, path: str) -> Sections:
    # Imported late, like all that needs NumPy.
    from conformance.runner.reports.citations import rulings_of, sources_of

    rulings = [f"{ruling.title}. Our ruling: {ruling.text}" for ruling in rulings_of(vector)[:_RULINGS_SHOWN]]
    return [("Spec", ["; ".join(sources_of(vector, path))]), ("Erratum", rulings)]


def _recipe(vector: Vector) -> Sections:
    """What a large vector holds, in words. Its bytes would fill pages."""
    from conformance.traits import describe_tensor, tensors_of

    tensors = [
        describe_tensor(fields) + (f" ({times} times)" if times > 1 else "") for fields, times in tensors_of(vector)
    ]
    if len(tensors) > _TENSORS_SHOWN:
        tensors[_TENSORS_SHOWN:] = ["..."]
    options = {key: vector.recipe[key] for key in _SHOWN_OF_RECIPE if key in vector.recipe}
    expected = vector.expectations[""]
    return [
        ("Request", [one_line(json.dumps(vector.request | options), _BRIEF)]),
        ("Tensors", tensors),
        ("Expected", [_answer(expected) if "error" in expected else "The answer that `explain` shows"]),
    ]


def heading(result: Result) -> str:
    return f"{result.outcome.upper()} {one_line(result.vector.id)} ({result.vector.level})"


def graded_heading(result: Result) -> str:
    """For a result of a graded run, in which only what fails the run is called a failure."""
    if result.is_unexpected:
        return heading(result)
    label = "MISS" if result.known_reason is None else "KNOWN"
    return f"{label} {one_line(result.vector.id)} ({result.vector.level})"


def describe_failure(result: Result, verdict: Verdict, *, is_portable: bool = False) -> list[str]:
    return render(failure_sections(result, verdict, is_portable=is_portable))


def failure_sections(result: Result, verdict: Verdict, *, is_portable: bool = False) -> Sections:
    """`is_portable` leaves out the paths of this machine."""
    sections = describe_vector(result.vector, result.path)
    if link := links.in_docs(links.rule_of(result)):
        # After the case, and the rule if it has one.
        sections.insert(2 if result.vector.rule in RULES else 1, ("See", [link]))
    if result.reply is not None:
        sections.append(("Actual", [_answer(result.reply)]))
    sections.append(("Problem", [one_line(result.detail), *([result.pattern.words] if result.pattern else [])]))
    if result.known_reason is not None:
        sections.append(("Known", [one_line(result.known_reason) or "No reason is given."]))
    output = result.output.split("\n")[-12:] if result.output else []
    sections.append(("Output", [f"| {one_line(line, _BRIEF)}" for line in output]))
    if is_portable:
        command = shlex.join(["hurray-conformance", "run", *_rerun_options(result, verdict)])
        return without_paths([*sections, ("Rerun", [command])])
    return [*sections, ("Rerun", [rerun_command(result, verdict)])]


def without_paths(sections: Sections) -> Sections:
    return [
        (label, list(map(portable.command if label == "Rerun" else portable.text, lines))) for label, lines in sections
    ]


def rerun_command(result: Result, verdict: Verdict) -> str:
    python = "python" if shutil.which("python") == sys.executable else sys.executable
    return shlex.join([python, "-m", "conformance.runner", *_rerun_options(result, verdict)])


def _rerun_options(result: Result, verdict: Verdict) -> list[str]:
    return [*verdict.rerun_options, *_selection(result, verdict)]


def _selection(result: Result, verdict: Verdict) -> list[str]:
    for cause in verdict.causes:
        if cause.selection and any(own is result for own in cause.results):
            return cause.selection
    # A contested answer is right or wrong only beside the port's other answers on the point.
    if result.vector.point and result.readings:
        return ["--point", result.vector.point]
    return ["--id", result.vector.id, *(["--huge"] if result.vector.is_huge else [])]


def _answer(answer: Json, limit: int = _BRIEF) -> str:
    return one_line(json.dumps({key: value for key, value in answer.items() if key != "seq"}, default=_file), limit)


def _file(contents: Contents) -> str:
    return f"a file of {len(contents)} bytes"


def _input(vector: Vector, path: str, limit: int) -> Sections:
    request, mark = vector.request, _mark_of_field(vector, path) or vector.mark or {}
    parts = {"Input": request.get("hex")} | {f"Buffer {i}": data for i, data in enumerate(request.get("buffers", []))}
    marked = f"Buffer {mark['buffer']}" if "buffer" in mark else "Input"
    others = {key: value for key, value in request.items() if key not in ("hex", "buffers")}
    sections: Sections = [("Request", [one_line(json.dumps(others, default=_file), limit)])]
    for label, data in parts.items():
        if data is not None:
            where = (mark["offset"], mark["length"], mark["field"]) if mark and label == marked else (0, 0, "")
            sections.append((label, hex_dump(bytes.fromhex(data), *where, max_rows=limit // 64)))
    return sections


def _mark_of_field(vector: Vector, path: str) -> Json | None:
    """Where the field lies that the port decoded wrongly."""
    if not vector.operation.endswith(".decode") or not path.startswith("descriptor."):
        return None
    from conformance.wire.building import locate

    field = path.removeprefix("descriptor.")
    span = locate(ENTRY_OF_FAMILY[vector.operation.partition(".")[0]], bytes.fromhex(vector.request["hex"])).get(field)
    return {"field": field, "offset": span.start, "length": span.stop - span.start} if span else None
