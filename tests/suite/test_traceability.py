import fnmatch
from functools import cache

import pytest

from conformance._generated.rules import RULES
from tools.traceability import Statement, kinds, statements

STRONGEST_FIRST = list(kinds())


def kind_of_vector(vector):
    if vector.level != "must":
        return vector.level
    return "writers" if vector.operation.endswith((".encode", ".pack", ".write", ".copy")) else "tested"


@pytest.fixture(scope="module")
def kind_shown(whole_suite):
    """The kind that the vectors bear out. A statement is as weak as its weakest piece of evidence."""
    by_id = {vector.id: vector for vector in whole_suite}
    # A vector that has to be accepted in spite of a rule does not enforce that rule.
    refusals = [vector for vector in whole_suite if any("error" in answer for answer in vector.expectations.values())]

    def strongest(vectors):
        return min(map(kind_of_vector, vectors), key=STRONGEST_FIRST.index, default="untested")

    @cache
    def of_pattern(pattern):
        return strongest(by_id[id_] for id_ in fnmatch.filter(by_id, pattern))

    @cache
    def of_rule(rule):
        return strongest(vector for vector in refusals if vector.rule == rule)

    def shown(found):
        of_patterns = list(map(of_pattern, found.vector_patterns))
        pieces = [*map(of_rule, found.rules), *(kind for kind in of_patterns if kind != "writers")]
        weakest = max(pieces, key=STRONGEST_FIRST.index, default="writers")
        # What a writer emits is parsed, so vectors for writers enforce even a rule that readers may ignore.
        return "writers" if weakest in ("strict", "contested") and "writers" in of_patterns else weakest

    return shown


def test_each_statement_is_of_the_kind_that_its_vectors_bear_out(kind_shown):
    listed = [found for found in statements() if not found.reason]
    assert all(found.rules or found.vector_patterns for found in listed)
    assert {rule for found in listed for rule in found.rules} - set(RULES) == set()
    assert "untested" not in {found.kind for found in listed}
    assert [(found.file, found.text, kind_shown(found)) for found in listed if kind_shown(found) != found.kind] == []


@pytest.mark.parametrize(
    ("rules", "patterns", "kind"),
    [
        (["tensor_descriptor.magic"], [], "tested"),
        (["tensor_descriptor.magic", "coo.reserved_zero"], [], "strict"),
        (["coo.reserved_zero"], ["tensor/coo/encode/*"], "writers"),
        (["tensor.block_padding_zero"], [], "untested"),
        (["tensor_descriptor.magic"], ["no/such/vector"], "untested"),
        ([], ["values/*/shared-buffer"], "contested"),
        ([], ["quantize/mxfp/*"], "advisory"),
    ],
)
def test_weak_evidence_does_not_pass_for_a_test(kind_shown, rules, patterns, kind):
    assert kind_shown(Statement("", [], "", "tested", rules, patterns, None)) == kind


def test_each_rule_points_into_a_file_whose_statements_are_listed():
    assert {rule.source.partition(" § ")[0] for rule in RULES.values()} <= {found.file for found in statements()}
