"""A vector's bytes, one field a line."""

from conformance._generated.construct_grammar import FIELD_ENUMS
from conformance.runner.reports.text import one_line, table
from conformance.suite import Vector
from conformance.wire.annotating import Note, annotate

_SHOWN_BYTES = 8


def _value(note: Note) -> str:
    if note.value is None or isinstance(note.value, bytes):
        return ""
    enum = FIELD_ENUMS.get(note.path.replace(" ", ".").rpartition(".")[2])
    name = next((f" ({member.name.lower()})" for member in enum or () if member == note.value), "")
    return one_line(f"{note.value!r}{name}", 60)


def annotated(vector: Vector) -> list[str]:
    data, mark, rows = vector.data or b"", vector.mark or {}, []
    for note in annotate(vector.operation, data):
        raw = data[note.start : note.stop]
        shown = raw.hex(" ") if len(raw) <= _SHOWN_BYTES else f"{raw[:4].hex(' ')} ... ({len(raw)})"
        is_marked = mark and "buffer" not in mark and note.start - mark["length"] < mark["offset"] < note.stop
        name = note.path or ("(zeros)" if not any(raw) else "(not read)")
        rows.append([f"{note.start:5d}", shown, name, _value(note), "<- the fault" if is_marked else ""])
    return table(rows, indent="")
