"""The codec, Construct and the official Kaitai parser agree on verdict, error and fields."""

from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hurray_ref as hr
from conformance._generated.construct_grammar import ENTRIES
from conformance.cases.containers.metadata import _VALUES
from conformance.cases.kit.container import array, value
from conformance.runtime.constructs import RuleError
from conformance.wire import parsing
from conformance.wire.building import build
from conformance.wire.errors import BrokenRuleError
from conformance.wire.spelling import spell
from hurray_ref._generated import columns
from hurray_ref._generated.tensor import TensorDescriptorFields
from tests.helpers import examples, inputs_of, mutated
from tools.generate import load_grammar

CODEC = {
    "quantization_descriptor": hr.QuantizationDescriptor,
    "tensor_descriptor": TensorDescriptorFields,
    "file_header": hr.FileHeader,
    "file_trailer": hr.FileTrailer,
    "file_index": hr.FileIndex,
    "file_metadata": hr.FileMetadata,
}


AMID_A_RUN = {
    check.rule.id for type_ in load_grammar().types.values() if type_.is_read_at_once for check in type_.checks
}
# Where the file header's last, reserved bytes begin.
HEADER_TAIL = 36


def as_written(entry, data):
    """A later minor version may use the header's last bytes. A reader has to ignore them (versioning.md,
    Compatibility Matrix), and a writer has to make them zero (file-format.md, File Header). All else comes back."""
    return data[:HEADER_TAIL].ljust(len(data), b"\0") if entry == "file_header" and data[9] else data


def verdicts(entry, data):
    try:
        record, consumed = CODEC[entry].decode(data)
        assert record.encode() == as_written(entry, data[:consumed])
        yield record.to_json()
    except hr.HurrayError as error:
        yield error.rule, error.code
    for read in (ENTRIES[entry].parse, lambda data: parsing.parse(entry, data)[0]):
        try:
            yield spell(entry, read(data))
        except BrokenRuleError as error:
            yield error.rule.id, error.rule.error
        except RuleError as error:
            yield str(error), hr.RULES[str(error)].error


def assert_agreement(entry, data):
    ours, constructs, kaitais = verdicts(entry, data)
    assert constructs == kaitais
    # The codec takes some runs of fields at once. If one is both cut short and wrong, it sees the cut first.
    is_cut = isinstance(ours, tuple) and ours[0].endswith(".complete")
    assert ours == kaitais or (is_cut and kaitais[0] in AMID_A_RUN)


@pytest.fixture(scope="module")
def originals(suite):
    location = hr.TensorLocation(64, 61, 4096, 16)
    values = [
        make(tag, contents)
        for tag, items in _VALUES.items()
        for make, contents in ((value, items[0]), (array, items[:3]))
    ]
    return {
        "quantization_descriptor": inputs_of(suite, "quant.decode", valid=True),
        "tensor_descriptor": inputs_of(suite, "tensor.decode", valid=True),
        "file_header": [hr.FileHeader(5).encode()],
        "file_trailer": [hr.FileTrailer(128, 8, 64, 16, 7).encode()],
        "file_index": [hr.FileIndex([hr.IndexEntry(name, location) for name in ("a", "\u00e9t\u00e9")]).encode()],
        "file_metadata": [build("file_metadata", {"entries": [{"key": "k", "value": item}]}).data for item in values],
    }


@pytest.mark.parametrize("entry", CODEC)
@examples(400)
@given(data=st.data())
def test_on_valid_and_mutated_bytes(originals, entry, data):
    assert_agreement(entry, data.draw(mutated(originals[entry])))


@pytest.mark.parametrize("minor", [0, 1])
def test_on_each_byte_of_a_file_header(minor):
    header = hr.FileHeader(5, version_minor=minor).encode()
    for at in range(len(header)):
        assert_agreement("file_header", header[:at] + bytes([header[at] ^ 1]) + header[at + 1 :])


@pytest.mark.parametrize("entry", CODEC)
@given(data=st.binary(max_size=80))
def test_on_random_bytes(entry, data):
    assert_agreement(entry, data)


@examples(300)
@given(tag=st.integers(1, 5), flags=st.integers(0, 1), payload=st.binary(min_size=12, max_size=20))
def test_on_random_payloads_behind_a_valid_header(tag, flags, payload):
    assert_agreement("quantization_descriptor", bytes([tag, 1, flags, 0]) + payload)


@pytest.mark.parametrize(
    ("entry", "operation"), [("quantization_descriptor", "quant.decode"), ("tensor_descriptor", "tensor.decode")]
)
def test_on_every_rejection_vector(suite, entry, operation):
    for data in inputs_of(suite, operation, valid=False):
        assert_agreement(entry, data)


@examples(300)
@given(data=st.data())
def test_an_index_reads_alike_as_columns(originals, data):
    section = data.draw(mutated(originals["file_index"]))
    table = columns.file_index(section)
    try:
        index, used = hr.FileIndex.decode(section)
    except hr.HurrayError:
        assert table is None
        return
    assert (table.texts, table.end) == ([entry.name.encode() for entry in index.entries], used)
    assert [row[:4] for row in table.records.tolist()] == [astuple(entry.location) for entry in index.entries]


def test_construct_refuses_to_build_a_fault_only_with_its_rules_on():
    fields = {"scheme_tag": 4, "axis": 0, "block_size": 12, "scale_buffer_index": 1}
    assert build("quantization_descriptor", fields).data[8] == 12
    with pytest.raises(RuleError, match=r"nf4\.block_size_power_of_two"):
        build("quantization_descriptor", fields, rules=True)
