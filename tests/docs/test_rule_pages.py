"""Each rule has its heading and its example, and each field's row its values and its rules."""

import re

import pytest

from conformance._generated.rules import RULES
from conformance.cases.confirming import ruling
from tests.docs.reading import code_blocks, sections, tables, vectors
from tools.pages.markdown import anchor, spec_link
from tools.pages.places import parts

pytestmark = pytest.mark.slow

STRUCTURE_PAGES = ("tensor.md", "layouts.md", "quantization.md", "container.md")


@pytest.fixture(scope="module")
def rows(pages):
    """The last cell of each field's row, by "structure.field"."""
    return {
        f"{structure}.{row[2].strip('`')}": row[4]
        for name in STRUCTURE_PAGES
        for structure, text in sections(pages[name]).items()
        for table in tables(text)
        if table[0][0] == "Offset"
        for row in table[1:]
    }


def links_to(cell, rule_id):
    return f"(rules.md#{anchor(rule_id)})" in cell


def example_of(pages, rule_id):
    text = sections(pages["rules.md"])[rule_id]
    ids = re.search(r"The vector `(.*?)` breaks it\..* twin is `(.*?)`", text).groups()
    return text, *(vectors()[id_] for id_ in ids)


def test_each_rule_has_an_anchor_of_its_own(pages):
    assert re.findall(r"^### (.*)", pages["rules.md"], re.MULTILINE) == list(RULES)
    anchors = [*map(anchor, re.findall(r"^#+ (.*)", pages["rules.md"], re.MULTILINE))]
    assert len(set(anchors)) == len(anchors)


def test_each_rule_shows_a_breach_beside_a_valid_twin(pages):
    for rule in RULES.values():
        _, vector, twin = example_of(pages, rule.id)
        assert vector.rule == rule.id
        assert rule.tolerated or "error" in ruling(vector), rule.id
        assert "ok" in ruling(twin), rule.id


def test_the_marked_bytes_are_those_of_the_vector(pages):
    for rule_id in RULES:
        text, vector, _ = example_of(pages, rule_id)
        marked = [row for row in tables(text)[0] if row[2].startswith("<mark>")]
        assert marked, rule_id
        assert "^^" in "".join(code_blocks(text.partition("Its twin")[0])), rule_id
        for offset, field, cell, _ in marked:
            buffer = re.match(r"Buffer (\d+)", field)
            data = bytes.fromhex(vector.request["buffers"][int(buffer[1])]) if buffer else vector.data
            if "The input ends" in cell:
                assert len(data) == int(offset), rule_id
            else:
                assert data.startswith(bytes.fromhex(re.search(r"`([0-9a-f ]+)", cell)[1]), int(offset)), rule_id


@pytest.mark.parametrize(
    ("rule_id", "vector_id"),
    [
        # A vector without bytes is smaller, but shows nothing.
        ("tensor_descriptor.complete", "tensor/header/reject/spec-example-cut-at-1"),
        # One with eight levels is smaller, but our ruling accepts it.
        ("tiled.depth_limit", "tensor/tiled/reject/9-levels"),
        # Others are as small, but mark a block size that their twin has too.
        ("mxfp.whole_blocks", "tensor/mxfp/reject/partial-block-17"),
        ("file_header.magic", "file/header/reject/magic-byte-0"),
    ],
)
def test_the_example_is_the_smallest_that_shows_the_fault(pages, rule_id, vector_id):
    assert example_of(pages, rule_id)[1].id == vector_id


def test_each_rule_links_to_its_structure_and_its_source(pages):
    for rule in RULES.values():
        text = sections(pages["rules.md"])[rule.id]
        page, structure = re.search(r"\*\*Structure:\*\* \[\w+\]\((.*?)#(\w+)\)", text).groups()
        assert links_to(sections(pages[page])[structure], rule.id)
        assert spec_link(rule.source) in text


def test_each_rule_with_a_contested_vector_links_to_an_erratum(pages):
    contested = {vector.rule for vector in vectors().values() if vector.point and vector.rule}
    assert contested >= {rule.id for rule in RULES.values() if rule.level == "contested"}
    assert [id_ for id_ in contested if "errata.md#erratum-" not in sections(pages["rules.md"])[id_]] == []


def test_a_field_that_a_vector_marks_links_to_its_rule(rows):
    marks = {(v.rule, re.sub(r"\[\d+\]", "", v.mark["field"])) for v in vectors().values() if v.rule and v.mark}
    for rule_id, path in marks:
        named = [cell for row, cell in rows.items() if row.endswith(f".{path.rpartition('.')[2]}")]
        assert named or re.match(r"entry \d|padding|the end", path), path
        assert not named or any(links_to(cell, rule_id) for cell in named), (rule_id, path)


def test_only_rules_on_buffers_padding_and_the_end_of_a_file_are_on_no_field(rows):
    cells = "".join(rows.values())
    others = {rule.id for rule in RULES.values() if rule.error != "invalid_data" and not links_to(cells, rule.id)}
    assert others == {"file_header.complete", "file_header.padding_zero", "file_trailer.complete"}


@pytest.mark.parametrize(
    ("row", "rule_id", "is_linked"),
    [
        ("tensor_descriptor.rank", "hilbert.rank_matches", True),
        ("tensor_descriptor.element_type", "per_tensor_affine.zero_point_in_range", True),
        ("block_paged.page_size", "block_paged.blocks_are_pages", True),
        ("csc.nnz", "statistics.nnz_matches_layout", True),
        ("file_header.flags", "file_trailer.checksum_has_flag", True),
        ("nf4.scheme_version", "quantization_descriptor.version_not_zero", True),
        ("quantization_descriptor.flags", "nf4.no_flags", True),
        ("mxfp.axis", "tensor.block_fits_axis", True),
        ("per_channel_affine.axis", "tensor.block_fits_axis", False),
        ("nf4.block_size", "mxfp.whole_blocks", False),
        ("mxfp.flags", "nf4.no_flags", False),
    ],
)
def test_rules_across_sections_reach_the_right_rows(rows, row, rule_id, is_linked):
    assert links_to(rows[row], rule_id) == is_linked


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ("per_block_affine.scale_type", "`float16` (`0x01`), `bfloat16` (`0x02`), `float32` (`0x03`)"),
        ("tiled.outer_layout", "`row_major` (`0x01`), `column_major` (`0x02`), `strided` (`0x03`)"),
        ("nf4.scheme_tag", "`nf4` (`0x04`)"),
        ("mxfp.block_size", "A power of two from 16 to 2048"),
        ("per_tensor_affine.scale", "Anything but zero, infinity or NaN"),
        ("tensor_descriptor.rank", "0 to 64"),
        ("extension_type.bit_width", "1, 2, 4 or a multiple of 8"),
        ("file_header.first_descriptor_offset", "A multiple of 8 from 64"),
        ("file_trailer.magic", "The letters HRRY (`48 52 52 59`)"),
    ],
)
def test_a_row_gives_the_values_of_its_field(rows, row, values):
    assert f"**Values:** {values}<br>" in rows[row]


def test_every_tag_of_a_valid_vector_is_among_the_values_of_its_row(rows):
    valid = (v for v in vectors().values() if v.operation.endswith((".decode", ".read")) and "ok" in (v.expect or {}))
    found = {(p.place, p.value) for vector in valid for p in parts(vector) if p.place and p.place.field.enum}
    assert len(found) > 80
    for place, tag in found:
        cell = rows[".".join(place)].partition("**Values:**")[2]
        assert f"(`{tag:#04x}`)" in cell or (tag >= 0xF0 and "private tag from `0xf0` to `0xfe`" in cell), (place, tag)
