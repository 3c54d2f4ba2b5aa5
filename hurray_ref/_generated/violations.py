# Generated from spec/hurray.ksy by `make generate`. Do not edit.
"""The functions that turn a broken rule into its exception."""

from ..wire.violations import Violations
from .errors import ERRORS
from .rules import RULES

_VIOLATIONS = Violations(RULES, ERRORS)
broken = _VIOLATIONS.broken
violation = _VIOLATIONS.violation
truncation = _VIOLATIONS.truncation
read_text = _VIOLATIONS.read_text
