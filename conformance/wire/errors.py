"""How both of the suite's readers refuse bytes."""

from conformance._generated.rules import RULES


class BrokenRuleError(Exception):
    def __init__(self, rule_id: str) -> None:
        self.rule = RULES[rule_id]
        super().__init__(f"{rule_id}: {self.rule.doc}")
