import fnmatch

from conformance._generated.rules import RULES
from spec.traceability import statements


def test_each_statement_has_rules_vectors_or_a_reason(whole_suite):
    ids = [vector.id for vector in whole_suite]
    assert all(found.rules or found.vector_patterns or found.reason for found in statements())
    assert {rule for found in statements() for rule in found.rules} - set(RULES) == set()
    patterns = {pattern for found in statements() for pattern in found.vector_patterns}
    assert [pattern for pattern in patterns if not fnmatch.filter(ids, pattern)] == []


def test_each_rule_points_into_a_file_whose_statements_are_listed():
    assert {rule.source.partition(" § ")[0] for rule in RULES.values()} <= {found.file for found in statements()}
