"""A section for each structure of the grammar, and a page for each of its modules."""

from collections.abc import Iterator

from conformance.runner.reports.annotation import annotated
from conformance.suite import Vector
from tools.generator.expressions import Expression
from tools.generator.model import Field, Grammar, Rule
from tools.generator.records import Record, records
from tools.pages.byte_diagram import diagram
from tools.pages.errata import point_links
from tools.pages.markdown import Files, code, names, page, spec_link, table

_TITLES = {
    "quantization": "Quantization descriptors",
    "layouts": "Layouts",
    "tensor": "The tensor descriptor",
    "container": "Files",
}
_INTRODUCTION = (
    "Numbers are little-endian, and fields have no padding between them. `u4` is an unsigned integer of four bytes, "
    "`s8` a signed one of eight, and `f4` a float32. [Grading](../grading.md) explains the levels of the rules."
)
# The vector that shows each structure, and where in it the structure lies. Schemes and layouts have their own.
_EXAMPLES = {
    "quantization_descriptor": ("quant/nf4/decode/basic", ""),
    "composite_head": ("tensor/composite-head/decode/overlay-add", "layout"),
    "private_layout": ("tensor/layout-tag/reject/f3-with-extension-fields", "layout"),
    "buffer_handle": ("tensor/buffer/decode/cuda-event", "buffers"),
    "shard": ("tensor/shard/decode/far-corner", "shard"),
    "statistics": ("tensor/statistics/decode/all", "statistics"),
    "extension_type": ("tensor/extension/decode/float24", "extension_type"),
    "composite_member": ("tensor/member/decode/base", "composite_member"),
    "tensor_descriptor": ("tensor/per-channel/decode/spec-example", ""),
    "file_header": ("file/tensors/read/one", "header"),
    "file_trailer": ("file/metadata/read/with-tensor", "trailer"),
    "tensor_location": ("file/tensors/read/one", "index.entries[0].location"),
    "index_entry": ("file/tensors/read/one", "index.entries"),
    "file_index": ("file/tensors/read/two", "index"),
    "bool_value": ("file/metadata/read/one-bool", "metadata.entries[0].value"),
    "text_value": ("file/metadata/read/one-text", "metadata.entries[0].value"),
    "bytes_value": ("file/metadata/read/one-bytes", "metadata.entries[0].value"),
    "int64_value": ("file/metadata/read/one-int64", "metadata.entries[0].value"),
    "uint64_value": ("file/metadata/read/uint64", "metadata.entries[0].value"),
    "float64_value": ("file/metadata/read/float64", "metadata.entries[0].value"),
    "array_value": ("file/metadata/read/two-bools", "metadata.entries[0].value"),
    "metadata_entry": ("file/metadata/read/one-text", "metadata.entries"),
    "file_metadata": ("file/metadata/read/bool", "metadata"),
}


def _spelled(expression: Expression) -> str:
    return expression.python(member=lambda _, member: member)


def _size(field: Field) -> str:
    if field.count:
        return f"{field.width} * {field.count.python()}" if field.struct_code else f"{field.count.python()} of them"
    if field.struct_code:
        return str(field.width)
    return field.size.python() if field.size else "varies" if field.calls else "the rest"


def _offsets(fields: list[Field]) -> Iterator[str]:
    """Sums for as long as every field before is certain to be there, with a size that can be named."""
    constant, terms, is_known = 0, list[str](), True
    for field in fields:
        yield " + ".join([str(constant), *terms]) if is_known else "next"
        is_known &= field.condition is None and (field.struct_code is not None or field.size is not None)
        constant += field.width if field.is_fixed else 0
        terms += [] if field.is_fixed else [_size(field)]


def _why_coded(rule: Rule) -> str:
    return f"<br>Beyond Kaitai's parsers: {rule.coded_because}" if rule.coded_because else ""


class _Pages:
    def __init__(self, grammar: Grammar, suite: list[Vector]) -> None:
        self.grammar, self.records, self.suite, self.files = grammar, records(grammar), suite, Files()
        self.points = point_links()

    def link(self, name: str) -> str:
        return f"[{name}]({self.records[name].type.module}.md#{name})"

    def type_of(self, field: Field) -> str:
        if len(field.calls) > 1:
            return f"by `{getattr(field.type, 'on', '')}`"
        if field.calls:
            return self.link(field.calls[0].type)
        return f"`{field.type}`" + (f", [{field.enum}](tags.md#{field.enum})" if field.enum else "")

    def notes(self, field: Field, record: Record) -> str:
        notes = [field.doc]
        if record.tag and field.enum == record.tag[0] and record.is_variant:
            notes.append(f"`{self.grammar.enum_value(*record.tag):#04x}`.")
        elif field.derive and field.derive.is_constant:
            value = field.derive.value
            notes.append(
                "Zeros." if isinstance(value, bytes) and not any(value) else f"Written as `{field.derive.python()}`."
            )
        notes += [f"Absent if `{field.absent.python()}`."] if field.absent else []
        notes += [f"Only if `{_spelled(field.condition)}`."] if field.condition else []
        if len(field.calls) > 1:
            notes.append(f"One of {', '.join(self.link(call.type) for call in field.calls)}.")
        return " ".join(filter(None, notes))

    def standing(self, rule: Rule) -> str:
        points = sorted({vector.point for vector in self.suite if vector.rule == rule.id and vector.point})
        level = f"{rule.level}, for writers only" if rule.tolerated else rule.level
        return "<br>".join([level, f"`{rule.error}`", *(f"see {self.points[point]}" for point in points)])

    def example(self, record: Record) -> list[str]:
        if record.name in _EXAMPLES:
            id_, prefix = _EXAMPLES[record.name]
            vector = next(vector for vector in self.suite if vector.id == id_)
        else:
            family, prefix = ("quant", "") if record.is_variant else ("tensor", "layout")
            start = f"{family}/{record.name.removesuffix('_affine').replace('_', '-')}/decode/"
            vector = next(v for v in self.suite if v.id.startswith(start) and v.level == "must")
        return [f"From the vector `{vector.id}`:", code(annotated(vector, prefix))]

    def section(self, record: Record) -> Iterator[str]:
        fields = record.wire_fields
        yield f"## {record.name}"
        yield (record.type if record.is_variant else record.outer).doc
        if fields:
            yield diagram(record.name, [(field, _size(field)) for field in fields]).add_to(self.files, record.name)
            rows = zip(_offsets(fields), fields, strict=True)
            cells = ([at, _size(f), f"`{f.name}`", self.type_of(f), self.notes(f, record)] for at, f in rows)
            yield table(["Offset", "Bytes", "Field", "Type", "Notes"], cells)
        yield from self.constants(record)
        owners = [record.type] if record.is_variant or not record.header else [record.header, record.type]
        rules = [rule for owner in owners for rule in self.grammar.rules_of(owner.name)]
        cells = ([f"`{r.id}`<br>{r.doc}<br>{spec_link(r.source)}{_why_coded(r)}", self.standing(r)] for r in rules)
        yield table(["Rule", "Level and error"], cells)
        yield from self.example(record)

    def constants(self, record: Record) -> Iterator[str]:
        has_mask = any(field.name in ("flags", "computed_mask") for field in record.wire_fields)
        flags = {
            name: constant.value.bit_length() - 1
            for name, constant in record.constants.items()
            if has_mask and constant.python().startswith("0x") and constant.value.bit_count() == 1
        }
        yield table(["Bit", "Flag"], ([bit, f"`{name}`"] for name, bit in flags.items()))
        for name, constant in record.constants.items():
            if name == "valid_storage_types":
                yield f"Storage types: {names(_spelled(constant).strip('(,)').split(', '))}."
        simple = {name: c for name, c in record.constants.items() if name not in flags and isinstance(c.value, int)}
        if simple:
            yield f"Constants: {names(f'{name} = {_spelled(c)}' for name, c in simple.items())}."


def pages(grammar: Grammar, suite: list[Vector]) -> Files:
    writer = _Pages(grammar, suite)
    for module, title in _TITLES.items():
        # The structures that can be decoded on their own come first.
        own = sorted(
            (r for r in writer.records.values() if r.type.module == module), key=lambda r: not r.outer.is_entry
        )
        writer.files[f"{module}.md"] = page(
            title, _INTRODUCTION, *(b for record in own for b in writer.section(record))
        )
    return writer.files
