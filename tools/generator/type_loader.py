"""Reads one type of a grammar, with its part of the binding."""

import ast
import keyword
import re
from dataclasses import replace

from tools.generator.expressions import Expression, Members
from tools.generator.model import (
    STRUCT_CODES,
    Call,
    Check,
    Field,
    Grammar,
    Message,
    Rule,
    Switch,
    Type,
    class_name,
)
from tools.generator.scope import Scope, Yaml
from tools.generator.syntax import GrammarError

LEVELS = ("must", "strict", "contested")
_EVENTS = (None, "end-of-input", "bad-text")
_KEYS = {
    "grammar": {
        "meta", "doc", "doc-ref", "seq", "instances", "enums", "types", "-errors", "-tag-spaces", "-upstream-commit",
    },
    "type": {"doc", "params", "seq", "instances", "-rules"},
    "parameter": {"id", "type", "-derive"},
    "field": {
        "id", "doc", "type", "enum", "size", "size-eos", "encoding", "repeat", "repeat-expr", "if", "-orig-id",
        "-derive", "-absent",
    },
    "rule": {
        "id", "doc", "doc-ref", "-rule", "-coded-because", "size", "repeat", "repeat-expr", "if", "valid",
        "contents",
    },
    "-rule": {"of", "level", "error", "when", "tolerated"},
    "instance": {"value", "if", "doc", "pos", "type", "enum", "valid"},
    "binding": {
        "entry", "extended", "rules-only", "at-once", "columns", "constructors", "properties", "accepted", "body",
        "defaults", "unions", "rests", "booleans", "open", "kept", "unreported",
    },
}  # fmt: skip


def only_known_keys(source: Yaml, kind: str) -> None:
    if unknown := sorted(set(source) - _KEYS[kind]):
        raise GrammarError(f"unsupported key {unknown[0]!r} in {kind} {source.get('id', '')}".rstrip())


class TypeLoader:
    def __init__(self, grammar: Grammar, type_: Type, document: Yaml, binding: Yaml) -> None:
        self.grammar, self.type, self.source = grammar, type_, document["types"][type_.name]
        self.bound, self.messages = binding["types"].get(type_.name, {}), binding.get("messages", {})
        self.scope = Scope(document, binding["types"], type_.name)
        self.parse = self.scope.parse
        self.known: dict[str, Field] = {}

    def load(self) -> Type:
        type_, source, bound = self.type, self.source, self.bound
        only_known_keys(source, "type")
        only_known_keys(bound, "binding")
        type_.doc = " ".join(source.get("doc", "").split())
        type_.is_entry, type_.is_extended = bound.get("entry", False), bound.get("extended", False)
        type_.is_read_at_once, type_.has_columns = bound.get("at-once", False), bound.get("columns", False)
        type_.is_rules_only, type_.constructors = bound.get("rules-only", False), bound.get("constructors", {})
        for name, instance in source.get("instances", {}).items():
            only_known_keys(instance, "instance")
            formula = self.parse(name)
            if formula.is_constant:
                type_.constants[name] = formula
            elif name in bound.get("properties", []):
                type_.properties[name] = formula.unnamed()
        type_.params = [self.field(parameter, "parameter") for parameter in source.get("params", [])]
        for position, attribute in enumerate(source.get("seq", [])):
            if "-rule" in attribute:
                self.add_check(attribute, f"/types/{type_.name}/seq/{position}")
            else:
                type_.steps.append(self.field(attribute, "field"))
        type_.declared_rules = [self.rule(rule) for rule in source.get("-rules", [])]
        for key in ("defaults", "unions", "rests", "booleans", "open", "kept", "unreported"):
            if unknown := set(bound.get(key, ())) - self.known.keys():
                raise GrammarError(f"the binding's {key} has {min(unknown)!r}, which is no field")
        return type_

    def parse_backward(self, text: object) -> Expression:
        """Parses an expression that is evaluated while reading, when later fields do not exist yet."""
        expression = self.parse(text)
        if missing := [name for name in expression.names if name not in self.known]:
            raise GrammarError(f"{text!r} uses {missing[0]!r} before it is read")
        return expression

    def rule(self, source: Yaml) -> Rule:
        only_known_keys(source, "rule")
        grading = source["-rule"]
        only_known_keys(grading, "-rule")
        if grading["level"] not in LEVELS or grading["error"] not in self.grammar.errors:
            raise GrammarError(f"rule {source['id']} has an unknown level or error code")
        if grading.get("when") not in _EVENTS or "doc" not in source or "doc-ref" not in source:
            raise GrammarError(f"rule {source['id']} needs a doc, a doc-ref and a known `when`")
        spelled = {name: value.python() for name, value in self.type.constants.items()}
        return Rule(
            id=f"{grading.get('of', self.type.name)}.{source['id']}",
            doc=source["doc"].format_map(spelled),
            source=source["doc-ref"],
            in_grammar="when" in grading,
            coded_because=source.get("-coded-because", ""),
            **{key: value for key, value in grading.items() if key != "of"},
        )

    def add_check(self, source: Yaml, parser_path: str) -> None:
        paths = [parser_path]
        if "contents" in source:
            expression = self.add_magic(source["id"], source["contents"].encode("ascii"))
        elif source.get("valid") == {"in-enum": True}:
            field = self.field({key: value for key, value in source.items() if key not in ("valid", "-rule")}, "field")
            self.type.steps.append(field)
            expression = Expression(self.scope.in_enum(ast.Name(field.name), source["enum"]))
            # The field has an id and a doc of its own, so those of the rule are inside `-rule`.
            grading = dict(source["-rule"])
            source = {key: grading.pop(key) for key in ("id", "doc", "doc-ref") if key in grading} | {"-rule": grading}
        elif source.get("size") == 0 and set(source.get("valid", {})) == {"expr"}:
            expression = self.parse_backward(source["valid"]["expr"])
            paths += self.paths_read_again(source["valid"]["expr"], expression)
        else:
            raise GrammarError(f"rule {source['id']} needs `contents`, `in-enum`, or `size: 0` and an `expr`")
        if not expression.is_boolean or expression.is_constant:
            raise GrammarError(f"rule {source['id']} is not a condition on a field")
        if isinstance(listed := getattr(expression.tree, "comparators", [None])[0], Members) and listed.label:
            listed.label = source["id"]
        rule = self.rule(source)
        message = Message(*self.messages[rule.id]) if rule.id in self.messages else None
        rule = replace(rule, in_grammar=True, field=None if message else expression.names[0])
        guards = self.parse_backward(source["if"]).clauses if "if" in source else []
        count = self.parse_backward(source["repeat-expr"]) if "repeat" in source else None
        self.type.steps.append(Check(rule, expression, tuple(paths), tuple(guards), count, message))

    def add_magic(self, name: str, expected: bytes) -> Expression:
        field = self.field({"id": name, "size": len(expected)}, "field")
        self.type.steps.append(replace(field, derive=self.parse(repr(expected))))
        self.type.constants[name] = self.parse(repr(expected))
        return self.parse(f"{name} == {expected!r}")

    def paths_read_again(self, text: str, expression: Expression) -> list[str]:
        """The official parser reports the instance that reads a tag again, and not the rule that asks for it."""
        instances = self.source.get("instances", {})
        used = [name for name in re.findall(r"\w+", text) if "pos" in instances.get(name, {})]
        if used and expression.names != [self.type.fields[-1].name]:
            raise GrammarError(f"{used[0]} reads the last byte again, so its rule has to follow its field")
        return [f"/types/{self.type.name}/instances/{name}" for name in used]

    def field(self, source: Yaml, kind: str) -> Field:
        only_known_keys(source, kind)
        name, bound = source["id"], self.bound
        if keyword.iskeyword(name) or name in self.known:
            raise GrammarError(f"{name!r} is a Python keyword or is used twice")
        if source.get("repeat", "expr") != "expr" or source.get("encoding", "UTF-8") != "UTF-8":
            raise GrammarError(f"{name}: only `repeat: expr` and UTF-8 are supported")
        size, count, condition = (
            self.parse_backward(source[key]) if key in source else None for key in ("size", "repeat-expr", "if")
        )
        derive, absent = (self.parse(source[key]) if key in source else None for key in ("-derive", "-absent"))
        field = Field(
            name=name,
            type=self.field_type(source.get("type", "bytes")),
            doc=source.get("doc", ""),
            enum=source.get("enum"),
            size=size,
            count=count,
            condition=condition,
            derive=derive,
            absent=absent,
            keep_rest=bound.get("rests", {}).get(name),
            union=bound.get("unions", {}).get(name),
            is_bool=name in bound.get("booleans", ()),
            is_open=name in bound.get("open", ()),
            is_body=name == bound.get("body"),
            is_kept=name in bound.get("kept", ()),
            is_reported=name not in bound.get("unreported", ()),
        )
        if field.type == "bytes" and size is None and not source.get("size-eos"):
            raise GrammarError(f"{name} needs a type or a size")
        if field.type == "bytes" and field.is_fixed and derive:
            field = replace(field, derive=self.parse(repr(bytes([derive.value]) * field.width)))
        if name in bound.get("defaults", {}):
            field = replace(field, default=self.default(field, bound["defaults"][name]))
        elif condition:
            field = replace(field, default="None")
        self.known[name] = field
        return field

    def default(self, field: Field, value: object) -> str:
        if field.calls:
            return f"{class_name(str(value))}()"
        if field.type == "bytes":
            return f'b"{value}"'
        if isinstance(value, str):
            return self.parse(value).python(member=member_source)
        return repr(value)

    def field_type(self, source: str | Yaml) -> str | Call | Switch:
        if isinstance(source, str):
            return source if source in (*STRUCT_CODES, "bytes", "str") else self.call(source)
        on = self.known.get(source["switch-on"])
        if on is None or on.enum is None:
            raise GrammarError("a switch must be on an enum field that was read before it")
        cases = {label: self.call(call) for label, call in source["cases"].items()}
        default = cases.pop("_", None)
        for label in cases:
            self.parse(label)
        return Switch(on.name, on.enum, {label.partition("::")[2]: call for label, call in cases.items()}, default)

    def call(self, text: str) -> Call:
        match = re.fullmatch(r"(\w+)(?:\((.*)\))?", text)
        if match is None:
            raise GrammarError(f"cannot parse the type {text!r}")
        return Call(match[1], tuple(map(self.parse_backward, match[2].split(","))) if match[2] else ())


def member_source(enum: str, name: str) -> str:
    return f"{class_name(enum)}.{name.upper()}"
