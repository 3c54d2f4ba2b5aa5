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
from tools.pages.errata import enforced, link

GROUPS = yaml.safe_load((ROOT / "spec/errata.yaml").read_text(encoding="utf-8"))
ENTRIES = [entry for group in GROUPS.values() for entry in group]
each_entry = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["title"])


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
def test_entry_has_points_or_readings(entry):
    assert entry.get("points") or entry.get("readings")


def test_numbers_are_unique_and_leave_no_gap():
    assert sorted(entry["number"] for entry in ENTRIES) == list(range(1, len(ENTRIES) + 1))


def test_a_link_depends_on_the_number_alone():
    assert link({"number": 56, "title": "Any title"}) == "[Erratum 56](errata.md#erratum-56)"


def test_each_vector_exists(suite):
    assert {entry["vector"] for entry in ENTRIES if "vector" in entry} - {vector.id for vector in suite} == set()


def test_enforced_rulings_have_a_must_vector_and_no_point(suite):
    titles = {entry["title"] for entry in enforced(suite)}
    assert {"The bare stream is one paragraph", "Two pages disagree on the buffer handle"} <= titles
    assert not {"Many rules name no duty for readers", "Files leave several cases open"} & titles


def test_entries_name_exactly_the_contested_points():
    assert {point for entry in ENTRIES for point in entry.get("points", ())} == set(manifest()["points"])
