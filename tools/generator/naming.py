"""Names for the grammar's constants in generated code, so that a rule reads there as it does in the grammar."""

import ast
from dataclasses import dataclass, field

from tools.generator.expressions import Expression, Literal, Members, instance_of
from tools.generator.model import Grammar, class_name
from tools.generator.source import commas


@dataclass
class Constants:
    """The module-level values of one generated module. Tags are plain integers, which compare faster than members."""

    grammar: Grammar
    # What follows each name where it is defined, in the order of first use.
    definitions: dict[str, str] = field(default_factory=dict)

    def __call__(self, node: ast.expr) -> str | None:
        instance, expression = instance_of(node), Expression(node)
        if isinstance(node, Members):
            if node.label is None:
                return self.members(node.enum)
            return self.define(node.label.upper(), f"= frozenset([{commas(map(self.spell, node.elts))}])")
        if instance and expression.is_constant:
            values = {
                t.constants[instance.name].python() for t in self.grammar.types.values() if instance.name in t.constants
            }
            name = instance.name if len(values) == 1 else f"{instance.type}_{instance.name}"
            return self.define(name.upper(), f"= {self.spell(expression.unnamed().tree)}")
        if isinstance(node, Literal) and node.member:
            return self.tag(*node.member)
        return None

    def spell(self, node: ast.expr) -> str:
        return Expression(node).python(named=self)

    def tag(self, enum: str, member: str) -> str:
        return self.define(f"{enum}_{member}".upper(), f"= {self.grammar.enum_value(enum, member):#04x}")

    def members(self, enum: str) -> str:
        return self.define(
            f"{enum.upper()}_MEMBERS", f": dict[int, int] = {{tag.value: tag for tag in {class_name(enum)}}}"
        )

    def function(self, name: str, parameter: str, formula: str) -> str:
        return self.define(f"def _{name}", f"({parameter}: Any) -> Any: return {formula}").removeprefix("def ")

    def define(self, name: str, definition: str) -> str:
        if self.definitions.setdefault(name, definition) != definition:
            raise NameError(f"{name} would stand for two values")
        return name

    @property
    def lines(self) -> list[str]:
        return [f"{name} {definition}" for name, definition in self.definitions.items()]
