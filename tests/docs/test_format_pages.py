"""The pages on files, streams, composites, tags and numbers say what the bytes do."""

import math
import re

import ml_dtypes
import numpy as np
import pytest

from tests.docs.reading import code_blocks, sections, tables, vectors
from tools.generate import load_grammar
from tools.pages.markdown import anchor

pytestmark = pytest.mark.slow

LINE = re.compile(r" *(\d+)  (?:(\d+) bytes of 00|((?:[0-9a-f]{2} ?)+))(?:  +(\S.*))?")
GENERATOR_WORDING = {
    "a bytes literal": r"\bb'",
    "a sum from zero": r"(?<![\d.])0 \+ ",
    "a product or a power": r" \* |\*\*",
    "an operator": r" (?:==|!=|&|<<|>>|//) ",
    "a call": r"\b(?:len|min|max|ceil)\(",
    "a word of Python": r"\b(?:None|True|False|nan|inf)\b(?! or false)|\bself\.",
    "a word of Kaitai": r"_sizeof|\._present|_index\]|\.to_i|::|`[usf][1248]`",
    "a plural of one": r"\b1 bytes",
    "a template": r"\{\{|\{%|\{\w+\}",
}


@pytest.mark.parametrize("name", ["files.md", "streams.md", "composites.md"])
def test_every_byte_of_the_example_is_annotated(pages, name):
    (text,) = (text for heading, text in sections(pages[name]).items() if heading.endswith("byte by byte"))
    data, label = b"", None
    for line in code_blocks(text)[0].splitlines():
        offset, zeros, spelled, words = LINE.fullmatch(line).groups()
        assert int(offset) == len(data)
        # A line without words goes on with the field above it, whose line has to be full.
        assert words or label
        assert not (words or "").startswith("(not read)")
        raw = bytes(int(zeros)) if zeros else bytes.fromhex(spelled)
        data, label = data + raw, len(raw) == 8
    size, id_ = re.search(r"all (\d+) bytes of the \w+ `(.*?)`", text).groups()
    assert data == vectors()[id_].data
    assert len(data) == int(size)
    assert "ok" in vectors()[id_].expect


def test_the_steps_of_the_checksum_give_that_of_the_example(pages):
    text = sections(pages["files.md"])["The checksum"]
    start, polynomial, check = (int(word, 16) for word in re.findall(r"`(0x\w{8})`", text))

    def checksum(data):
        value = start
        for byte in data:
            value ^= byte
            for _ in range(8):
                value = value >> 1 ^ polynomial * (value & 1)
        return value ^ 0xFFFFFFFF

    assert checksum(re.search(r"text `(.*?)`", text)[1].encode()) == check
    shown = dict(re.findall(r"trailer\.(\w+) +(\w+)", pages["files.md"]))
    index = vectors()["file/metadata/read/with-tensor"].data[int(shown["index_offset"]) :][: int(shown["index_length"])]
    assert checksum(index) == int(shown["index_crc32c"], 16)


def test_the_index_of_the_composite_is_not_in_the_order_of_its_offsets(pages):
    _, *rows = tables(sections(pages["composites.md"])["Members in a file"])[0]
    by_offset = [name.strip("`") for name, _, place in sorted(rows, key=lambda row: row[2])]
    tensors = vectors()["file/composite/read/sorted"].expect["ok"]["tensors"]
    assert by_offset == [tensor["name"] for tensor in tensors]
    assert f"the head `{by_offset[0]}` comes first" in pages["composites.md"]
    assert by_offset != [row[0].strip("`") for row in rows]


def test_each_byte_value_is_given_once_for_each_tag_space(pages):
    spaces, by_value = sorted(load_grammar().enums), sections(pages["tag-values.md"])
    for tag in range(256):
        named = re.findall(r"\[(\w+)\]\(|(?:in|,) `(\w+)`", by_value[f"{tag:#04x}"])
        assert sorted(map("".join, named)) == spaces, tag


def test_a_tag_is_listed_as_what_it_is(pages):
    lines = sections(pages["tag-values.md"])["0x45"].strip().splitlines()
    assert lines[0] == "- [element_type](tags.md#element_type): `float6_e3m2`"
    assert lines[1].startswith("- Unassigned") and "`scheme_tag`" in lines[1]
    assert lines[2].startswith("- Reserved") and "`device`" in lines[2]


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("float8_e4m3", ml_dtypes.float8_e4m3fn),
        ("float8_e5m2", ml_dtypes.float8_e5m2),
        ("float8_e8m0", ml_dtypes.float8_e8m0fnu),
        ("float6_e2m3", ml_dtypes.float6_e2m3fn),
        ("float6_e3m2", ml_dtypes.float6_e3m2fn),
        ("float4_e2m1", ml_dtypes.float4_e2m1fn),
    ],
)
def test_a_row_and_a_column_spell_each_code_in_binary(pages, name, dtype):
    header, *rows = tables(sections(pages["numbers.md"])[name])[0]
    shown = {
        int(re.sub("[` ]", "", row[0] + low), 2): float(cell)
        for row in rows
        for low, cell in zip(header[2:], row[2:], strict=True)
    }
    assert list(shown) == list(range(1 << int(name[5])))
    for code, value in shown.items():
        right = float(np.array(code, np.uint8).view(dtype))
        assert value == pytest.approx(right, rel=1e-5, abs=0, nan_ok=True)
        assert math.isnan(right) or math.copysign(1, value) == math.copysign(1, right)


def test_narrow_integers_show_their_negative_codes(pages):
    two, four = tables(sections(pages["numbers.md"])["Narrow integers"])
    assert two[3] == ["`10`", "`0x02`", "-2", "2"]
    assert four[-1] == ["`1111`", "`0x0f`", "-1", "15"]


@pytest.mark.parametrize("what", GENERATOR_WORDING)
def test_no_generator_wording_shows(pages, what):
    for name, text in pages.items():
        # Addresses and ids are not wording, and neither are the marks of bold text or the styles of figures.
        words = re.sub(r"\]\(.*?\)|`[\w/-]+/[\w-]+`|(?<!\w)\*\*\S[^*]*\*\*|<style>.*</style>|<[^>]*>", "", text)
        assert not re.findall(f".{{0,30}}(?:{GENERATOR_WORDING[what]}).{{0,30}}", words), name


def test_links_between_these_pages_lead_to_headings(pages):
    anchors = {name: {*map(anchor, sections(text))} for name, text in pages.items() if name.endswith(".md")}
    links = {
        (target or name, heading)
        for name in anchors
        for target, heading in re.findall(r"\]\((\w+\.md)?#([\w-]+)\)", pages[name])
    }
    assert len(links) > 250
    assert [(page, heading) for page, heading in links if page in anchors and heading not in anchors[page]] == []
