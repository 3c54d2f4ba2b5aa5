"""Emits functions that walk bytes field by field and check no rule, for tools that show where things are."""

from tools.generator.codec.module import Module
from tools.generator.model import Call, Field, Grammar, class_name
from tools.generator.source import Source, commas


def outlines_module(grammar: Grammar) -> str:
    module = Module(grammar, {})
    out = module.out
    for type_ in (type_ for type_ in grammar.types.values() if not type_.is_rules_only):
        params = commas(["walk: Walk", *(f"{parameter.name}: int" for parameter in type_.params)])
        with out.block(f"def {type_.name}({params}) -> None:"):
            out.add(*([] if type_.fields else ["pass"]))
            for position, field in enumerate(type_.fields):
                used = any(field.name in _names(later) for later in type_.fields[position + 1 :])
                if field.condition:
                    with out.block(f"if {module.constants.spell(field.condition.tree)}:"):
                        _emit_field(module, field, used)
                else:
                    _emit_field(module, field, used)
    head = Source()
    head.docstring("For each structure, a function that leads a `Walk` through its fields.")
    head.add("from ..wire.walk import Walk", f"from .enums import {commas(map(class_name, grammar.enums))}")
    head.add(*module.constants.lines)
    return f"{head}{out}"


def _names(field: Field) -> set[str]:
    arguments = [argument for call in field.calls for argument in call.arguments]
    expressions = [e for e in (field.size, field.count, field.condition, *arguments) if e]
    return {name for expression in expressions for name in expression.names} | {getattr(field.type, "on", "")}


def _emit_field(module: Module, field: Field, used: bool) -> None:
    if field.count:
        with module.out.block(f"for index in range({field.count.python()}):"):
            _emit_value(module, field, f'f"{field.name}[{{index}}]"', used=False)
    else:
        _emit_value(module, field, '""' if field.is_body else repr(field.name), used)


def _emit_value(module: Module, field: Field, name: str, used: bool) -> None:
    out = module.out
    size = module.constants.spell(field.size.tree) if field.size else "None"
    if field.type in ("bytes", "str"):
        out.add(f"walk.{'text' if field.type == 'str' else 'blob'}({name}, {size})")
    elif isinstance(field.type, str):
        arguments = [name, repr(f"{module.grammar.byte_order}{field.struct_code}")]
        arguments += [class_name(field.enum)] if field.enum else []
        out.add(f"{f'{field.name} = ' if used else ''}walk.number({commas(arguments)})")
    else:
        window = [size, repr(field.keep_rest)] if field.size else []
        with out.block(f"with walk.inside({commas([name, *window])}):"):
            if isinstance(field.type, Call):
                return out.add(_call(field.type))
            for position, (label, call) in enumerate(field.type.cases.items()):
                tag = module.constants.tag(field.type.enum, label)
                with out.block(f"{'elif' if position else 'if'} {field.type.on} == {tag}:"):
                    out.add(_call(call))
            with out.block("else:"):
                out.add(_call(field.type.default) if field.type.default else "walk.give_up()")


def _call(call: Call) -> str:
    return f"{call.type}({commas(['walk', *(argument.python() for argument in call.arguments)])})"
