import io
import math
import re

import gfloat.formats
import gguf
import numpy as np
import pytest
import yaml

import hurray_ref as hr
from conformance.suite import manifest
from hurray_ref.descriptor import geometry
from tools.generate import ROOT
from tools.pages.errata import enforced, examples, link, pages, point_links
from tools.pages.markdown import anchor

GROUPS = yaml.safe_load((ROOT / "spec/errata.yaml").read_text(encoding="utf-8"))
ENTRIES = [entry for group in GROUPS.values() for entry in group]
STANDING = [entry for entry in ENTRIES if "withdrawn" not in entry]
each_entry = pytest.mark.parametrize("entry", STANDING, ids=lambda entry: f"erratum-{entry['number']}")


def of_codes(type_name, codes):
    element_type = hr.ElementType[type_name.upper()]
    return hr.Tensor.from_bits(np.array(codes, f"<u{max(element_type.bits // 8, 1)}"), element_type)


def value(type_name, code):
    return float(of_codes(type_name, [code]).to_numpy()[0])


def size(type_name, count):
    return of_codes(type_name, [0] * count).nbytes


def refused(action):
    try:
        action()
    except hr.HurrayError:
        return True
    return False


def dequantized(type_name, count, scheme, *buffers):
    handles = [hr.BufferHandle(len(buffer)) for buffer in buffers]
    return hr.Tensor(hr.TensorDescriptor(type_name, (count,), handles, quantization=scheme), buffers).dequantize()


def saved(*arrays):
    with hr.FileWriter(file := io.BytesIO()) as writer:
        for position, array in enumerate(arrays):
            writer.add(str(position), array)
    return file.getvalue()


NAMES = {"hr": hr, "np": np, "math": math, "gfloat": gfloat, "gguf": gguf, "geometry": geometry}
NAMES |= {helper.__name__: helper for helper in (value, size, refused, dequantized, saved)}


def numbers(*texts):
    """Digits inside a name, such as float16 or Q4_1, are no number."""
    return {
        found for text in texts for found in re.findall(r"(?<![\w.])-?(?:0x[\da-fA-F]+|\d+(?:\.\d+)?)\b", str(text))
    }


@pytest.mark.parametrize("fact", [fact for entry in ENTRIES for fact in entry.get("facts", ())])
def test_fact_holds(fact):
    result = eval(fact, dict(NAMES))
    assert result is True or result is np.True_


@each_entry
def test_each_number_is_checked_or_quoted(entry):
    backed = numbers(*entry.get("facts", ()), *entry.get("quoted", ()))
    assert numbers(entry["conflict"], entry["example"]) - backed == set()


@each_entry
def test_a_ruling_has_readings_to_choose_from(entry):
    assert ("ruling" in entry) == bool(entry.get("points") or entry.get("readings"))


def test_numbers_are_unique_and_leave_no_gap():
    assert sorted(entry["number"] for entry in ENTRIES) == list(range(1, len(ENTRIES) + 1))


def test_a_link_depends_on_the_number_alone():
    assert link({"number": 56, "title": "Any title"}) == "[Erratum 56](errata.md#erratum-56)"


def test_each_vector_exists(suite):
    assert {id_ for entry in ENTRIES for id_ in examples(entry)} - {vector.id for vector in suite} == set()


@each_entry
def test_related_entries_are_others_that_stand(entry):
    assert set(entry.get("related", ())) <= {other["number"] for other in STANDING if other is not entry}


def test_enforced_rulings_have_a_must_vector_and_no_point(suite):
    found = {entry["number"] for entry in enforced(suite)}
    buffer_handle, bare_stream, only_strict, with_a_point = 12, 36, 43, 16
    assert {buffer_handle, bare_stream} <= found
    assert not {only_strict, with_a_point} & found


def test_each_contested_point_has_one_entry():
    assert sorted(point for entry in ENTRIES for point in entry.get("points", ())) == sorted(manifest()["points"])


@pytest.fixture(scope="module")
def sections(suite):
    """The text under each heading of the page."""
    parts = re.split(r"^#+ (.*)$", pages(suite, [])["errata.md"], flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_links_to_errata_find_their_headings(sections):
    text = "".join([*sections.values(), *point_links().values()])
    assert set(re.findall(r"\]\((?:errata\.md)?#(.*?)\)", text)) - set(map(anchor, sections)) == set()


def test_the_index_lists_each_erratum_in_order(sections):
    assert re.findall(r"\[Erratum (\d+)\]", sections["Index"]) == [str(n + 1) for n in range(len(ENTRIES))]


def test_an_example_shows_its_command_its_bytes_and_its_answer(sections):
    text = sections["Erratum 11"]
    assert "hurray-conformance explain values/nf4/values/low-nibble-first" in text
    assert "f0 77 77 77" in text
    assert '{"ok": "000080bf0000803f' in text


def test_a_long_vector_is_left_to_its_command(sections):
    text = sections["Erratum 56"]
    assert "hurray-conformance explain file/composite/read/sorted" in text
    assert "..." not in text


def test_a_point_shows_the_answer_of_each_reading_and_links_its_rule(sections):
    text = sections["Erratum 2"]
    assert re.findall(r"(\w+): \{", text) == ["formula", "compacted", "refused"]
    assert f"(rules.md#{anchor('tensor.data_buffer_size')})" in text


def test_a_withdrawn_entry_says_so_and_proposes_nothing(sections):
    assert "Withdrawn. " in sections["Erratum 39"]
    assert "Proposed correction" not in sections["Erratum 39"]


def test_places_outside_the_spec_link_to_their_own_folders(sections):
    assert "/docs/impl/c-ffi.md#buffer-release-callbacks)" in sections["Erratum 94"]
    assert "/hurray-ffi/include/hurray.h)" in sections["Erratum 94"]
