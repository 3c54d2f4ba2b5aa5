"""A section for each structure of the grammar, and a page for each of its modules."""

from collections.abc import Iterator

from conformance.suite import Vector
from tools.generator.model import Field, Rule, Switch
from tools.generator.records import Record
from tools.pages import field_words
from tools.pages.allowed_values import allowed
from tools.pages.byte_diagram import diagram
from tools.pages.field_rules import rules_on_fields
from tools.pages.field_words import number, prose, tagged
from tools.pages.listing import by_field
from tools.pages.markdown import Files, page, rule_link, table
from tools.pages.places import Place, grammar, parts, structures, tag_names

_PAGES = {
    "quantization": ("Quantization descriptors", "A [tensor descriptor](tensor.md) may hold one of these."),
    "layouts": ("Layouts", "A [tensor descriptor](tensor.md) holds one of these, chosen by its `layout_tag`."),
    "tensor": ("The tensor descriptor", "[The overview](overview.md) shows how it fits with the other parts."),
    "container": ("The structures of a file", "[Files](files.md) shows how they fit together."),
}
_INTRODUCTION = (
    "Numbers are little-endian, and fields have no padding between them. Offsets and sizes are in bytes, and an offset "
    "of *next* means right after the field before. A field's row says which values it may hold, if not all, and links "
    "to the rules on it. Those may narrow its values further, by what other fields hold. "
    "[Grading](../grading.md#levels) explains the levels of the rules."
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


def structure_link(name: str) -> str:
    return f"[{name}]({structures()[name].type.module}.md#{name})"


def _offsets(fields: list[Field]) -> Iterator[str]:
    """Sums for as long as every field before is certain to be there, with a size that can be named."""
    constant, terms, is_known = 0, list[str](), True
    for field in fields:
        yield " + ".join([str(constant), *terms] if constant or not terms else terms) if is_known else "next"
        is_known &= field.condition is None and (field.struct_code is not None or field.size is not None)
        constant += field.width if field.is_fixed else 0
        terms += [] if field.is_fixed else [field_words.size(field)]


def _type(field: Field) -> str:
    if isinstance(field.type, Switch):
        return f"chosen by `{field.type.on}`"
    if field.calls:
        return structure_link(field.calls[0].type)
    return field_words.type_name(field) + (f", [{field.enum}](tags.md#{field.enum})" if field.enum else "")


def _notes(record: Record, field: Field) -> Iterator[str]:
    yield field_words.condition(record, field.condition) if field.condition else ""
    yield prose(field.doc) or field_words.measure(field)
    yield f"There are `{field.count.python()}` of them." if field.count else ""
    if field.absent:
        yield f"The value {number(field.absent.value)} means *{field_words.sentinel(record, field)}*."
    if isinstance(field.type, Switch):
        cases = [
            f"{structure_link(call.type)}&nbsp;(`{grammar().enum_value(field.type.enum, name):#04x}`)"
            for name, call in field.type.cases.items()
        ]
        cases += [f"{structure_link(field.type.default.type)} for a private tag"] if field.type.default else []
        yield f"{'Each' if field.count else 'It'} is {field_words.either(cases)}."


def _meaning(record: Record, field: Field) -> str:
    values, rule_ids = allowed(record, field), rules_on_fields().get(Place(record.name, field.name), [])
    links = ", ".join(
        rule_link(id_, id_.removeprefix(f"{record.name}.").removeprefix(f"{record.type.name}.")) for id_ in rule_ids
    )
    notes = " ".join(filter(None, _notes(record, field)))
    return "<br>".join(filter(None, [notes, values and f"**Values:** {values}", links and f"**Rules:** {links}"]))


def _facts(record: Record) -> Iterator[str]:
    """What the grammar knows of a structure beside its fields."""
    if record.tag and not record.is_variant:
        yield f"Its [{record.tag[0]}](tags.md#{record.tag[0]}) is `{grammar().enum_value(*record.tag):#04x}`."
    if size := field_words.fixed_size(record):
        yield f"It takes {field_words.byte_count(size)}."
    names = tag_names("element_type")
    if storage := record.constants.get("valid_storage_types"):
        listed = [tagged("element_type", names[tag]) for tag in storage.value]
        yield f"The tensor's `element_type` is {field_words.either(listed)}."
    if scale_type := record.constants.get("scale_type"):
        yield f"Its scales are {tagged('element_type', names[scale_type.value])}."


def _level(rule: Rule) -> str:
    return f"{rule.level}, for writers only" if rule.tolerated else rule.level


def _example(record: Record, suite: list[Vector]) -> Iterator[str]:
    if record.name in _EXAMPLES:
        id_, prefix = _EXAMPLES[record.name]
        vector = next(vector for vector in suite if vector.id == id_)
    else:
        family, prefix = ("quant", "") if record.is_variant else ("tensor", "layout")
        start = f"{family}/{record.name.removesuffix('_affine').replace('_', '-')}/decode/"
        vector = next(v for v in suite if v.id.startswith(start) and v.level == "must")
    yield f"From the vector `{vector.id}`:"
    yield by_field([part for part in parts(vector) if part.path.startswith(prefix)])


def _section(record: Record, suite: list[Vector], files: Files) -> Iterator[str]:
    fields = record.wire_fields
    yield f"## {record.name}"
    yield " ".join([prose((record.type if record.is_variant else record.outer).doc), *_facts(record)])
    if fields:
        yield diagram(record.name, [(field, field_words.size(field)) for field in fields]).add_to(files, record.name)
        rows = zip(_offsets(fields), fields, strict=True)
        cells = ([at, field_words.size(f), f"`{f.name}`", _type(f), _meaning(record, f)] for at, f in rows)
        yield table(["Offset", "Bytes", "Field", "Type", "Meaning, values and rules"], cells)
    owners = [record.type] if record.is_variant or not record.header else [record.header, record.type]
    rules = [rule for owner in owners for rule in grammar().rules_of(owner.name)]
    yield table(["Rule", "Level"], ([f"{rule_link(rule.id)}<br>{prose(rule.doc)}", _level(rule)] for rule in rules))
    yield from _example(record, suite)


def pages(suite: list[Vector]) -> Files:
    files = Files()
    for module, (title, context) in _PAGES.items():
        # The structures that can be decoded on their own come first.
        own = sorted((r for r in structures().values() if r.type.module == module), key=lambda r: not r.outer.is_entry)
        sections = [block for record in own for block in _section(record, suite, files)]
        files[f"{module}.md"] = page(title, f"{context} {_INTRODUCTION}", *sections)
    return files
