"""Where a rule is described: in the sources of the docs, and on a site that is built from them."""

from conformance._generated.rules import RULES
from conformance.runner.results import Result


def rule_of(result: Result) -> str | None:
    """The rule of its vector, or else the one that the port's bytes break. Someone's own vectors may name any."""
    return result.vector.rule if result.vector.rule in RULES else result.broken_rule


def anchor(rule: str) -> str:
    return rule.lower().replace(".", "")


def in_docs(rule: str | None) -> str | None:
    return rule and f"docs/reference/rules.md#{anchor(rule)}"


def on_site(rule: str, site: str | None) -> str | None:
    return f"{site}reference/rules.html#{anchor(rule)}" if site and rule in RULES else None
