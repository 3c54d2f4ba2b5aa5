"""Emits the tests of rules, for a reader or for a function that lists faults."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby

from tools.generator.codec.module import Module
from tools.generator.expressions import INDEX, Expression, instance_of
from tools.generator.model import Check, Type, class_name
from tools.generator.source import commas


class Checker:
    """An instance becomes a variable where it is first needed, if it is sure to have a value there."""

    def __init__(self, module: Module) -> None:
        self.module, self.out = module, module.out
        # The conditions of the blocks that are open, and the instances that have been computed in them.
        self.guards: frozenset[str] = frozenset()
        self.computed: frozenset[str] = frozenset()

    def spell(self, expression: Expression) -> str:
        return expression.python(named=self._name)

    def _name(self, node: ast.expr) -> str | None:
        instance = instance_of(node)
        if instance is None or Expression(node).is_constant:
            return self.module.constants(node)
        if Expression(node).is_membership or not instance.guards <= self.guards:
            return None
        if instance.name not in self.computed:
            self.out.add(f"{instance.name} = {self.spell(Expression(node).unnamed())}")
            self.computed |= {instance.name}
        return instance.name

    @contextmanager
    def guarded(self, condition: Expression) -> Iterator[None]:
        opening = f"if {self.spell(condition)}:"
        outside = self.guards, self.computed
        self.guards |= {condition.python()}
        with self.out.block(opening):
            yield
        self.guards, self.computed = outside

    def checks(self, checks: Sequence[Check], depth: int = 0) -> None:
        """Neighbours that start with the same guards share their blocks."""
        for guard, group in groupby(checks, lambda check: [g.python() for g in check.guards[depth : depth + 1]]):
            alike = list(group)
            if guard:
                with self.guarded(alike[0].guards[depth]):
                    self.checks(alike, depth + 1)
            else:
                for check in alike:
                    self.check(check)

    def check(self, check: Check) -> None:
        condition = self.condition(check)
        with ExitStack() as blocks:
            if check.count:
                blocks.enter_context(self.out.block(f"for {INDEX} in range({self.spell(check.count)}):"))
            with self.out.block(f"if not ({condition}):"):
                self.out.add(self.refusal(check))

    def condition(self, check: Check) -> str:
        return self.spell(check.expression)

    def refusal(self, check: Check) -> str:
        return f"yield {self.error(check)}"

    def error(self, check: Check) -> str:
        assert check.message, f"{check.rule.id} needs a message in the binding"
        field = [f'field=f"{check.message.field}"'] if check.message.field else []
        found = f'f"{check.message.found}"'
        return f"broken({commas([repr(check.rule.id), found, *field])})"

    def emit_faults(self, type_: Type) -> None:
        """For a type that has only rules."""
        kinds = {p.name: class_name(p.calls[0].type) if p.calls else "int" for p in type_.params}
        signature = commas(f"{name}: {kind}" for name, kind in kinds.items())
        root = f"{class_name(self.module.grammar.id)}Error"
        with self.out.block(f"def {type_.name}_faults({signature}) -> Iterator[{root}]:"):
            self.out.docstring(type_.doc)
            self.checks(type_.checks)
