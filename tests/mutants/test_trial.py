from functools import partial

import pytest

from tools.generate import load_grammar
from tools.generator.records import records
from tools.mutation import coded_rules, from_grammar, from_mistakes, from_source, sites
from tools.mutation.faulty_readers import Fault, install_in_record
from tools.mutation.mutant import Mutant
from tools.mutation.reloading import reload_with
from tools.mutation.trial import try_all

# The other thread is the one by which pytest-xdist talks to its worker. A mutant's process never uses it.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture(scope="module")
def grammar():
    return load_grammar()


@pytest.mark.slow
def test_without_a_fault_nothing_is_caught(grammar, suite):
    def regenerate_all():
        for record in records(grammar).values():
            install_in_record(grammar, record, Fault())

    installs = [regenerate_all, partial(reload_with, {}), partial(coded_rules.drop, "no.such_rule")]
    assert [finding.how for _, finding in try_all([Mutant("", "", install) for install in installs], suite)] == [""] * 3


@pytest.mark.slow
def test_a_mutant_survives_once_its_vectors_are_gone(grammar, suite):
    (mutant,) = (m for m in from_grammar.mutants(grammar) if m.id == "rule-dropped/nf4.no_flags")
    for vectors, how in ((suite, "must"), ([vector for vector in suite if vector.rule != "nf4.no_flags"], "")):
        assert [finding.how for _, finding in try_all([mutant], vectors)] == [how]


@pytest.mark.slow
def test_swapping_in_the_same_code_changes_nothing(suite):
    def swap_all():
        for function in sites.functions():
            from_source.install(function, function.tree, function.tree)

    assert [finding.how for _, finding in try_all([Mutant("", "", swap_all)], suite)] == [""]


def test_a_read_beyond_a_buffer_does_not_give_a_slip_away(suite):
    (mutant,) = (m for m in from_source.mutants() if m.id.endswith("/pointers[1:] + 1 < pointers[:-1]"))
    for operations, how in ((("tensor.elements", "stream.read"), "must"), (("tensor.elements",), "")):
        vectors = [vector for vector in suite if vector.operation in operations]
        assert [finding.how for _, finding in try_all([mutant], vectors)] == [how]


def test_a_mistake_that_no_longer_applies_is_an_error():
    with pytest.raises(LookupError, match="up to date"):
        from_mistakes._edited("some/id", [["adapter/disk", "no such text", ""]], "")
