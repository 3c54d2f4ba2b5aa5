import copy

import pytest

from conformance.recipes.deriving import in_full
from conformance.runner.judging import judge
from conformance.runner.reports.contrast import contrasts_of, marked
from conformance.runner.results import Outcome, Result


@pytest.fixture(scope="module")
def by_id(whole_suite):
    return {vector.id: vector for vector in whole_suite}


def spelled(pieces):
    return "".join(f"«{text}»" if differs else text for text, differs in pieces)


def shown(result):
    return [(place, spelled(expected), spelled(got)) for place, expected, got in contrasts_of(result)]


@pytest.mark.parametrize(
    ("one", "other", "marks"),
    [
        ("0a0b0c", "0f0b0d", ("0«a»0b0«c»", "0«f»0b0«d»")),
        ("[1, 2]", "[1, 2, 3]", ("[1, 2]", "[1, 2«, 3»]")),
        ('"bad_axis"', '"bad_size"', ('"«bad_axis»"', '"«bad_size»"')),
        ("0" * 999, "0" * 500 + "1" + "0" * 498, tuple(f"...{'0' * 32}«{digit}»{'0' * 63}..." for digit in "01")),
    ],
    ids=["digits", "longer", "words", "far-in"],
)
def test_only_what_differs_is_marked(one, other, marks):
    assert tuple(map(spelled, marked(one, other))) == marks


def test_a_wrong_field_is_named(by_id):
    vector = by_id["quant/nf4/decode/basic"]
    reply = copy.deepcopy(vector.expect)
    reply["ok"]["descriptor"]["block_size"] = "65"
    assert shown(judge(vector, reply)) == [("descriptor.block_size", '"6«4»"', '"6«5»"')]


def test_a_writer_is_shown_the_field_that_it_got_wrong(by_id):
    vector = by_id["quant/nf4/encode/axis-0"]
    right = vector.expect["ok"]
    result = judge(vector, {"ok": f"{right[:8]}01{right[10:]}"})
    assert shown(result) == [("In what the port wrote, descriptor.axis", '"«0»"', '"«1»"')]


def test_a_large_answer_shows_its_first_wrong_element(by_id):
    vector = by_id["large/int8/values/63"]
    right = in_full(vector).expect["ok"]
    ((place, expected, got),) = shown(judge(vector, {"ok": f"{right[:-8]}01{right[-6:]}"}))
    assert (place, expected[:11], got[:11]) == ("Element [62]", "0xc234000«0", "0xc234000«1")
    assert shown(judge(vector, {"ok": ""})) == [("Wrong number of elements", "«252» bytes", "«0» bytes")]


def test_a_message_is_not_taken_for_the_judge(by_id):
    result = judge(by_id["quant/nf4/decode/basic"], {"error": "no", "message": "a is 1; expected 2."})
    ((place, expected, got),) = shown(result)
    assert (place, expected[:5], got) == ("", '{"«ok', '{"«error": "no"»}')


def test_a_breakdown_is_set_against_each_reading(suite):
    vector = next(vector for vector in suite if vector.point == "lone-axis")
    contrasts = shown(Result(vector, Outcome.CRASH))
    assert [place for place, _, _ in contrasts] == [f"Under the reading {name}" for name in vector.readings]
    assert {got for _, _, got in contrasts} == {"«no usable answer (crash)»"}
