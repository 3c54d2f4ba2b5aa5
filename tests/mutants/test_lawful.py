from dataclasses import replace

import pytest

from conformance.cases.kit.points import POINTS
from tools.mutation.lawful.catalogue import every_port, listing
from tools.mutation.lawful.default_run import try_all
from tools.mutation.lawful.lawful_port import LawfulPort, refusal
from tools.mutation.lawful.waiving import waiving
from tools.pages import lawful

PORTS = {port.id: port for port in every_port()}
ONLY_SCHEMES = {"profiles": ["quantization"]}


@pytest.fixture(scope="module")
def faults_of(suite):
    vectors = [vector for vector in suite if vector.profile == "quantization"]
    return lambda port: next(try_all([port], vectors)).faults


def decoder(change, claims=ONLY_SCHEMES):
    return LawfulPort("test", "", "", ("quant.decode",), change, claims)


def test_a_lawful_port_passes(faults_of):
    assert faults_of(replace(PORTS["reading/lone-axis/refused"], claims=ONLY_SCHEMES)) == []


def test_a_port_that_drops_a_duty_is_reported(faults_of):
    faults = faults_of(decoder(waiving({"nf4.no_flags"})))
    assert faults[0].startswith("quant/nf4/") and faults[-1] == "It does not earn quantization."


def test_a_port_that_refuses_valid_input_is_reported(faults_of):
    assert "It does not earn quantization." in faults_of(decoder(lambda request, reference: refusal("no")))


def test_a_port_that_is_the_reference_is_reported(faults_of):
    faults = faults_of(decoder(lambda request, reference: reference(dict(request)), claims={}))
    assert "never departs" in faults[-1]


def test_a_port_has_to_take_the_reading_that_it_stands_for(faults_of):
    port = replace(PORTS["reading/lone-index/refused"], claims=ONLY_SCHEMES, reading=("lone-axis", "refused"))
    assert faults_of(port) == ["The report does not name its reading."]


def test_every_other_reading_has_a_port():
    others = {
        (name, other) for name, point in POINTS.items() for other in point["readings"] if other != point["ruling"]
    }
    assert {port.reading for port in PORTS.values()} - {None} == others


def test_the_page_lists_every_port():
    ports = every_port()
    assert len(PORTS) == len(ports) >= 60
    assert lawful.results() == listing(ports)
    text = lawful.pages()["lawful.md"]
    assert all(f"`{id_}`" in text for id_ in PORTS)
