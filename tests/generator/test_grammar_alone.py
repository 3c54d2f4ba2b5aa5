"""A change to the grammar, and to nothing else, changes what is generated."""

import re
import shutil

import pytest
import yaml

from tests.helpers import ROOT, python
from tools import generate
from tools.generator import kaitai, loader

SIXTH_SCHEME = """
doc: A scheme that does not exist.
params: [{id: flags, type: u2, -derive: 0}]
seq:
  - {id: levels, type: u2}
  - {id: gain, type: f8}
  - id: enough_levels
    size: 0
    valid: {expr: levels >= min_levels}
    -rule: {level: must, error: invalid_quantization}
    doc: There are at least {min_levels} levels.
    doc-ref: nowhere
instances:
  min_levels: {value: 3}
"""


@pytest.fixture
def document():
    return loader.read_document(ROOT / generate.GRAMMAR)


def with_sixth_scheme(document):
    document["enums"]["scheme_tag"][6] = {"id": "ternary", "-tier": 2}
    header = {attribute["id"]: attribute for attribute in document["types"]["quantization_descriptor"]["seq"]}
    (storage,) = (rule["valid"] for rule in document["types"]["tensor"]["seq"] if rule["id"].startswith("storage_type"))
    own = "quantization.scheme_tag == scheme_tag::ternary ? element_type == element_type::uint2"
    storage["expr"] = f"{own} : {storage['expr']}"
    header["body"]["type"]["cases"]["scheme_tag::ternary"] = "ternary(flags)"
    types = list(document["types"].items())
    types.insert(1, ("ternary", yaml.safe_load(SIXTH_SCHEME)))
    return document | {"types": dict(types)}


def run_against(document, folder, program):
    for package in ("hurray_ref", "conformance"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("vectors", "adapters"))
    generate.write(
        folder, generate.python_modules(loader.load(document, loader.read_document(ROOT / generate.BINDING)))
    )
    result = python("-c", program, cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_a_sixth_scheme_gives_a_working_class(document, tmp_path):
    program = """
import hurray_ref as hr
from conformance.wire.building import build
scheme = hr.Ternary(levels=3, gain=1.5)
print(scheme.encode().hex(), scheme.encoded_len, scheme.scheme_tag.tier, scheme.is_valid_storage_type("uint2"))
print(hr.QuantizationDescriptor.decode(scheme.encode() + b"rest"))
print(build("quantization_descriptor", {"scheme_tag": 6, "levels": 3, "gain": 1.5}, rules=True).data.hex())
try:
    hr.Ternary(2, 1.5)
except hr.InvalidQuantizationError as error:
    print(error)
"""
    assert run_against(with_sixth_scheme(document), tmp_path, program) == [
        "060100000300000000000000f83f 14 2 True",
        "(Ternary(levels=3, gain=1.5), 14)",
        "060100000300000000000000f83f",
        "Found levels = 2. Expected: There are at least 3 levels. [rule ternary.enough_levels]",
    ]


@pytest.mark.toolchain
def test_the_official_compiler_takes_the_sixth_scheme_too(document, tmp_path):
    (tmp_path / "six.ksy").write_text(yaml.safe_dump(with_sixth_scheme(document), sort_keys=False))
    assert "class Ternary(KaitaiStruct)" in kaitai.official_parser(tmp_path / "six.ksy")


@pytest.mark.parametrize(("bound", "verdict"), [(4, "accepts"), (8, "nf4.block_size_minimum")])
def test_a_changed_bound_changes_codec_and_construct_alike(document, tmp_path, bound, verdict):
    document["types"]["nf4"]["instances"]["min_block_size"]["value"] = bound
    program = """
import hurray_ref as hr
from conformance._generated.construct_grammar import ENTRIES
for read in (hr.QuantizationDescriptor.decode, ENTRIES["quantization_descriptor"].parse):
    try:
        read(bytes.fromhex("04010000 00000000 04000000 01000000"))
        print("accepts")
    except Exception as error:
        print(getattr(error, "rule", error))
"""
    assert run_against(document, tmp_path, program) == [verdict, verdict]


def test_few_descriptor_rules_are_beyond_the_official_parser_and_each_says_why(suite):
    rules = {rule.id: rule for rule in generate.load_grammar().rules}
    of_descriptors = {vector.rule for vector in suite if vector.operation in ("quant.decode", "tensor.decode")}
    coded = {id_ for id_ in of_descriptors & rules.keys() if not rules[id_].in_grammar}
    explained = {id_ for id_, rule in rules.items() if rule.coded_because}
    assert coded <= explained and len(explained) <= 8


def test_the_generator_has_no_word_of_the_format():
    for path in (ROOT / "tools/generator").rglob("*.py"):
        assert not re.search("hurray|quantiz|tensor|scheme|nf4", path.read_text(), re.IGNORECASE), path
