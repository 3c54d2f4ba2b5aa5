"""`interop` blames the side that is wrong, and no other."""

import json
import shlex
import signal
import zlib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from conformance.commands import interop as interop_command
from conformance.interop.describing import describe
from conformance.interop.points import DATA
from conformance.interop.sources import chosen_vectors
from conformance.runner.function_port import FunctionPort
from conformance.suite import manifest
from conformance.wire.containers import File
from hurray_ref.adapter import answer as reference
from tests.runner.conftest import broken
from tools.mutation.lawful.catalogue import every_port

FILES = ["--id", "file/tensors/write/one", "--id", "file/metadata/write/text"]
PACKS = ["--id", "data/type/pack/*int16*", "--id", "data/type/pack/*int8*"]
QUANTIZING = ["--id", "quantize/per-channel/*int8-*symmetric-axis-0", "--id", "quantize/per-channel/int8-zeros"]


@cache
def lawful_ports():
    return {port.id: port for port in every_port()}


def lawful(*ids):
    port = reference
    for id_ in ids:
        port = lawful_ports()[id_].around(port)
    return port


def changing(operations, change):
    """`change` gets the request and gives the reply."""
    return lambda request: change(request) if request["op"] in operations else reference(request)


def answering(operation, rewrite):
    return changing([operation], lambda request: {"ok": rewrite(reference(request)["ok"], request)})


def claiming(**claims):
    return answering("hello", lambda hello, request: hello | claims)


@pytest.fixture
def interop(command, monkeypatch, tmp_path):
    """Runs the command on ports in this process, which are given by name."""

    def run(*arguments, **ports):
        def start(impl, timeout):
            def answer(request):
                reply = ports[impl](request)
                return {"ok": reply["ok"] | {"name": impl}} if request["op"] == "hello" else reply

            port = FunctionPort(answer)
            port.impl = impl
            return port

        monkeypatch.setattr(interop_command, "Port", start)
        impls = [word for name in ports for word in ("--impl", name)]
        status, text = command("interop", *impls, "--json", tmp_path / "report.json", *arguments)
        return status, text, json.loads((tmp_path / "report.json").read_text())

    return run


def outcomes(report):
    return [cell["outcome"] for cell in report["matrix"]]


def blames(report):
    return [(cause["fault"], cause["writers"], cause["readers"]) for cause in report["causes"]]


def swapped(spelled):
    return np.frombuffer(bytes.fromhex(spelled), "<u2").byteswap().tobytes().hex()


def is_16_bits(request):
    return reference({"op": "tensor.decode", "hex": request["hex"]})["ok"]["descriptor"]["element_type"] in ("18", "19")


def big_endian(*operations):
    def change(request):
        if not is_16_bits(request):
            return reference(request)
        if request["op"] == "tensor.pack":
            return reference(request | {"elements": swapped(request["elements"])})
        return reference(request | {"buffers": [swapped(request["buffers"][0])]})

    return changing(operations, change)


def test_every_kind_of_data_is_exchanged_and_read_in_every_way(interop):
    asked = set()

    def recording(request):
        asked.add(request["op"])
        return reference(request)

    ids = ["quant/nf4/encode/axis-0", "tensor/buffer/encode/head", "data/quantized/pack/csr", "stream/plain/write/one"]
    ids += ["interop/nf4/quantize/uint4-5x256", "disk/buffers/file-copy/4095", "composite/overlay/elements/base-alone"]
    status, text, report = interop(*FILES, *(f"--id={id_}" for id_ in ids), a=reference, b=recording)
    assert (status, outcomes(report)) == (0, ["agree"] * 4)
    assert asked == {"hello", *manifest()["operations"]} - {"tensor.buffer_size"}
    assert "OK: 36 exchanges" in text


@pytest.mark.parametrize(
    ("operations", "blame", "matrix"),
    [
        (["tensor.pack"], ("writer", [1], []), ["agree", "agree", "differ", "differ"]),
        (["tensor.elements", "tensor.values"], ("reader", [], [1]), ["agree", "differ", "agree", "differ"]),
        (["tensor.pack", "tensor.elements", "tensor.values"], ("both", [1], [1]), ["agree", *["differ"] * 3]),
    ],
)
def test_one_bug_is_one_cause_on_the_side_that_has_it(interop, operations, blame, matrix):
    status, text, report = interop(*PACKS, a=reference, b=big_endian(*operations))
    assert (status, blames(report), outcomes(report)) == (1, [blame], matrix)
    assert "with 16-bit elements" in text
    rerun = shlex.split(report["causes"][0]["rerun"])
    assert blames(interop(*rerun[-2:], a=reference, b=big_endian(*operations))[2]) == [blame]


def test_a_fault_at_size_is_told_with_its_threshold_and_missed_by_quick(interop):
    def without_tail(spelled, request):
        return spelled[:-16] + "0" * 16 if len(spelled) >= 2 * 1024 else spelled

    ids = ["--id", "large/uint8/pack/6?", "--id", "large/uint8/pack/102?", "--id", "data/type/pack/uint8*"]
    ports = {"a": reference, "b": answering("tensor.elements", without_tail)}
    _, text, report = interop(*ids, **ports)
    assert report["causes"][0]["ids"] == ["large/uint8/pack/1024", "large/uint8/pack/1025"]
    assert "with at least 1,024 " in text
    assert interop(*ids, "--quick", **ports)[0] == 0


def test_two_ports_with_the_same_mistake_do_not_agree(interop):
    port = big_endian("tensor.pack", "tensor.elements", "tensor.values")
    status, _, report = interop(*PACKS, a=port, b=port)
    assert (status, blames(report)) == (1, [("both", [0, 1], [0, 1])])


def test_a_reader_that_takes_only_its_own_layout_is_blamed(interop):
    def only_4_kib(request):
        is_own = File(bytes.fromhex(request["hex"])).header.data_buffer_alignment == 4096
        return reference(request) if is_own else {"error": "invalid_file"}

    status, text, report = interop(*FILES, a=lawful("file/alignment-16-kib"), b=changing(["file.read"], only_4_kib))
    assert (status, blames(report)) == (1, [("reader", [], [1])])
    assert outcomes(report) == ["agree", "differ", "agree", "agree"]
    assert "a to b: the reader refuses it (2)" in text


def test_a_reader_is_not_blamed_for_refusing_a_broken_file(interop):
    def with_zlib_checksum(spelled, request):
        data = bytes.fromhex(spelled)
        trailer = File(data).trailer
        checksums = trailer.index_crc32c, zlib.crc32(data[trailer.index_offset :][: trailer.index_length])
        return data.replace(*(own.to_bytes(4, "little") for own in checksums)).hex()

    _, text, report = interop(*FILES, a=reference, b=answering("file.write", with_zlib_checksum))
    assert blames(report) == [("writer", [1], [])]
    assert "file_trailer.checksum_matches" in text and "b to a: the reader refuses it" in text


def test_a_lawful_writer_and_a_lawful_reader_differ_only_under_strict(interop):
    ports = {"a": lawful("file/empty-tensors-unpadded"), "b": lawful("reading/empty-buffer-place/refused")}
    status, text, report = interop("--id", "file/tensors/write/*", **ports)
    assert (status, outcomes(report)) == (0, ["agree", "contested", "agree", "agree"])
    assert "b refuses a's files that have an empty buffer off a page boundary." in text
    assert interop(*shlex.split(report["contested"][0]["rerun"])[-3:], **ports)[0] == 1


def test_a_point_excuses_no_reader_that_accepts_our_data_on_it(interop):
    def refusing_theirs(request):
        reply = reference(request)
        return {"error": "no"} if len(reply["ok"]["tensors"]) > 1 else reply

    ports = {"a": lawful("file/empty-tensors-unpadded"), "b": changing(["file.read"], refusing_theirs)}
    _, _, report = interop("--id", "file/tensors/write/*", **ports)
    assert (blames(report), report["contested"]) == ([("reader", [], [1])], [])


@pytest.mark.parametrize(
    ("reading", "sentence"),
    [
        ("partial-block-lines/unpadded", "a reads other values than b from quantized tensors that end each line"),
        ("hilbert-offset/refused", "a refuses b's Hilbert tensors that have a byte offset."),
        ("zero-checksum/accepted", "b refuses files that have the checksum flag and a checksum of 0, and a does not."),
        ("empty-array-writing/refused", "a does not write files that have an empty array in their metadata"),
    ],
)
def test_a_contested_point_is_told_by_what_it_means_for_data(interop, reading, sentence):
    ports, point = {"a": lawful(f"reading/{reading}"), "b": reference}, reading.partition("/")[0]
    status, text, report = interop("--point", point, **ports)
    assert (status, len(report["contested"])) == (0, 1) and sentence in text
    assert interop("--point", point, "--strict", **ports)[0] == 1


def test_every_point_says_what_it_means_for_data():
    assert DATA.keys() == manifest()["points"].keys()


def with_scales(change):
    def rewrite(answer, request):
        return answer | {"scales": change(np.frombuffer(bytes.fromhex(answer["scales"]), "<f4")).tobytes().hex()}

    return answering("tensor.quantize", rewrite)


def test_a_quantizer_may_choose_other_scales(interop):
    def coarser(request):
        # Half the codes, and twice the scales.
        answer = reference(request | {"element_type": "72" if request["element_type"] == "16" else "73"})["ok"]
        codes = np.frombuffer(bytes.fromhex(answer["elements"]), np.int8)
        widened = codes << 4 >> 4 if request["element_type"] == "16" else codes
        return {"ok": answer | {"elements": widened.tobytes().hex()}}

    status, _, report = interop(*QUANTIZING, a=reference, b=changing(["tensor.quantize"], coarser))
    assert (status, outcomes(report)) == (0, ["agree"] * 4)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda scales: 1 / scales, "codes are that far off"),
        (lambda scales: 0 * scales, "breaks per_channel_affine.scales_usable"),
        (lambda scales: scales[1:], "`scales` has"),
    ],
)
def test_a_quantizer_may_not_lose_the_values(interop, change, words):
    _, text, report = interop(*QUANTIZING, a=reference, b=with_scales(change))
    assert blames(report) == [("writer", [1], [])] and words in text


def test_claims_that_do_not_meet_are_no_agreement(interop):
    ports = {"a": claiming(profiles=["quantization"]), "b": claiming(profiles=["reader", "writer", "files"])}
    status, text, report = interop(*FILES, "--id", "quant/nf4/encode/axis-0", **ports)
    assert (status, outcomes(report), report["complete"]) == (2, ["agree", "none", "none", "agree"], False)
    assert "INCOMPLETE" in text and "a and b exchanged nothing." in text


def test_text_from_a_port_stays_text_in_every_report(interop, tmp_path):
    nasty = "<script>\x1b[2J\n# [x](y) | \ud800"
    name = "<b>*[x](y)|\x1b"
    ports = {"a": reference, name: changing(["file.read"], lambda request: {"error": nasty, "message": nasty})}
    reports = [word for kind in ("junit", "markdown", "html") for word in (f"--{kind}", tmp_path / kind)]
    status, text, _ = interop(*FILES, *reports, **ports)
    html, markdown = (tmp_path / "html").read_text(), (tmp_path / "markdown").read_text()
    assert status == 1 and "\x1b" not in text + html + markdown
    assert "&lt;script&gt;" in html and "<script>" not in html and "<b>*" not in html
    assert all(line.startswith("    ") for line in markdown.splitlines() if "<" in line or "[x]" in line)
    assert ElementTree.parse(tmp_path / "junit").getroot()[0].get("failures") == "3"


def test_a_writer_is_sent_to_the_rule_that_it_breaks(interop, tmp_path):
    odd = answering("quant.encode", lambda right, request: f"{right[:16]}41{right[18:]}")
    _, text, report = interop("--id", "quant/nf4/encode/axis-0", "--html", tmp_path / "html", a=reference, b=odd)
    link = report["causes"][0]["rule_link"]
    assert link == "docs/reference/rules.md#nf4block_size_power_of_two" and link in text
    assert "quantization/nf4.md §" in (tmp_path / "html").read_text()


def test_a_signal_ends_it_with_what_is_known(interop):
    def signalling(request):
        signal.raise_signal(signal.SIGTERM)
        return reference(request)

    status, text, report = interop(*FILES, a=reference, b=changing(["file.read"], signalling))
    assert (status, report["complete"]) == (128 + signal.SIGTERM, False)
    assert "INCOMPLETE: 4 exchanges" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "at least two ports"),
        (["--impl", "b", "--id", "quant/nf4/decode/basic"], "interop takes the vectors that write"),
        (["--impl", "b", "--id", "interop/*", "--quick"], "leave out --quick"),
        (["--impl", "b", "--json", "same", "--html", "same"], "--html would overwrite same"),
        (["--impl", "/no/such/port"], "Cannot start /no/such/port"),
    ],
)
def test_what_is_not_possible_says_why(command, monkeypatch, tmp_path, arguments, words):
    monkeypatch.chdir(tmp_path)
    status, text = command("interop", "--impl", "/no/such/adapter", *arguments)
    assert status == 2 and words in text
    assert not list(Path().iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_a_reader_that_breaks_down_is_blamed_and_restarted(command, tmp_path, fault):
    ports = ["--impl", broken("none"), "--impl", broken(fault), "--timeout", "1"]
    status, text = command("interop", *ports, "--id", "quant/nf4/encode/axis-[012]", "--json", tmp_path / "json")
    report = json.loads((tmp_path / "json").read_text())
    assert (status, blames(report), report["complete"]) == (1, [("reader", [], [1])], True)
    assert [cell["failed"] for cell in report["matrix"]] == [0, 1, 0, 1]
    assert "breaks down on it" in text


@pytest.mark.slow
def test_every_vector_can_be_described():
    assert all(describe(vector).words for vector in chosen_vectors({}, quick=False))


@pytest.mark.slow
def test_lawful_ports_are_never_blamed(interop):
    ids = list(lawful_ports())
    free = [id_ for id_ in ids if id_.startswith(("pack/", "protocol/"))]
    refusing = [id_ for id_ in ids if id_.endswith("/refused")]
    status, text, report = interop(
        "--quick",
        a=lawful(*free, "encode/padded-quantization", "encode/untyped-empty-arrays", "file/many-choices"),
        b=lawful(*refusing, "file/empty-metadata-section"),
        c=lawful("file/empty-tensors-unpadded", "reading/sparse-missing-entry/code_zero"),
    )
    assert (status, report["causes"]) == (0, []), text
