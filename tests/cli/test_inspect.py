import json
import struct
from pathlib import Path

import numpy as np
import pytest

import hurray_ref as hr
from conformance.cases.confirming import ruling
from hurray_ref.cli.hex_text import from_hex
from tests.helpers import python

NF4 = "04010000020000004000000001000000"
ESCAPES = "a\x1b[2J\u202e\nb"
KINDS = {"quant.decode": "quantization", "tensor.decode": "descriptor", "stream.read": "stream", "file.read": "file"}


@pytest.fixture
def model(tmp_path):
    tensors = {
        "w": hr.quantize(np.float32([[1, -1, 0.5, 0]]), "per_block_affine", block_size=2),
        ESCAPES: np.float16([np.inf]),
    }
    hr.save(tmp_path / "m.hrry", tensors, {"step": 3, ESCAPES: ESCAPES, "raw": b"\xff"})
    return tmp_path / "m.hrry"


def test_it_lists_tensors_and_metadata_as_plain_text(command, model):
    status, text = command("inspect", model, "--values", "--bytes")
    assert status == 0
    assert "w [1, 4] int8 row_major per_block_affine axis=1 block_size=2 scale_type=float32 12 B" in " ".join(
        text.split()
    )
    assert "[[ 1.  -1.   0.5  0. ]]" in text and "a\\x1b[2J\\u202e\\nb" in text
    assert text.replace("\n", "").isprintable()


def test_json_is_strict_and_a_pipe_gives_the_same(command, model):
    _, text = command("inspect", model, "--json", "--values")
    found = json.loads(text, parse_constant=pytest.fail)
    assert [tensor["values"] for tensor in found["tensors"]] == [[[1, -1, 0.5, 0]], ["inf"]]
    assert found["metadata"] == {"step": 3, ESCAPES: ESCAPES, "raw": {"hex": "ff"}}
    assert command("inspect", "--json", "--values", stdin=model.read_bytes()) == (0, text)


def test_a_fault_is_marked_at_its_field_in_colour(command):
    status, text = command("inspect", "--hex", NF4.replace("0040", "0041"), "--bytes", "--color", "always")
    field, mark = text.splitlines()[-3:-1]
    assert (status, "\x1b[1;31m41 00 00 00" in field, "nf4.block_size_power_of_two" in mark) == (1, True, True)


@pytest.mark.slow
def test_every_vector_is_annotated_whole_and_judged_as_it_says(command, suite):
    for vector in {(v.topic, v.operation, bool(v.twin)): v for v in suite if v.operation in KINDS}.values():
        data, kind = bytes.fromhex(vector.request["hex"]), KINDS[vector.operation]
        status, text = command("inspect", "--as", kind, "--bytes", "--json", stdin=data)
        found = json.loads(text)
        assert sum(part["length"] for part in found["bytes"]) >= len(data), vector.id
        assert status == ("error" in ruling(vector)), vector.id
        assert not status or vector.rule in [fault["rule"] for fault in found["faults"]], vector.id
        assert command("inspect", "--as", kind, "--bytes", "--values", stdin=data)[0] == status, vector.id


@pytest.mark.parametrize(
    "text",
    ["04 0A ff", "040aFF", "0x040aff", "0x04, 0x0A,0XFF,", "[0x4, 0xa, 0xff]", r"b'\x04\x0a\xff'", "04:0a:ff",
     "04-0A-FF", "\ufeff04\u00a00a\r\n\tff\n", "{0x04, 0x0a, 0xff};", "040a ff", "&[0x04, 0x0a, 0xff]"],
)  # fmt: skip
def test_hex_as_people_paste_it(text):
    assert from_hex(text) == b"\x04\x0a\xff"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[4, 10, 255]", "not decimal"),
        ("00000000: 040a ff", "offsets"),
        ("0x04 0x0001", "byte order"),
        ("04 0g", "not hex"),
        (" ", "no bytes"),
    ],
)
def test_unclear_hex_is_refused(command, text, words):
    status, said = command("inspect", "--hex", text)
    assert (status, words in said) == (2, True)


def test_a_descriptor_needs_no_numpy():
    data = hr.Tensor.from_numpy(np.zeros(3)).descriptor.encode().hex()
    result = python("-X", "importtime", "-m", "hurray_ref", "inspect", "--bytes", "--hex", data)
    assert (result.returncode, "numpy" in result.stderr, "float64" in result.stdout) == (0, False, True)


def test_a_member_past_the_end_of_the_file_is_one_fault(command):
    part = np.ones((2, 2), np.float32)
    hr.save("in.hrry", {"whole": hr.Composite.partition((4, 2), [((0, 0), part), ((2, 0), part)])})
    data = Path("in.hrry").read_bytes()
    Path("in.hrry").write_bytes(data.replace(struct.pack("<QQ", 8192, 16), struct.pack("<QQ", 2**20, 16)))
    status, text = command("inspect", "in.hrry", "--values", "--json")
    faults = [(fault["tensor"], fault["rule"]) for fault in json.loads(text)["faults"] if fault["tensor"]]
    assert (status, faults) == (1, [("whole.1", "tensor_location.inside_file")])
