"""Reads KSY into the model, and refuses whatever the emitters would not honour."""

from __future__ import annotations

import keyword
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from tools.generator import expressions
from tools.generator.expressions import Expression, GrammarError
from tools.generator.model import STRUCT_CODES, Call, Check, Field, Grammar, Member, Rule, Switch, Type, class_name

Yaml = dict[str, Any]

LEVELS = ("must", "strict", "contested")
_EVENTS = (None, "end-of-input", "bad-text")
_KEYS = {
    "grammar": {"meta", "doc", "enums", "types", "-errors", "-tag-spaces", "-upstream-commit"},
    "type": {
        "doc", "params", "seq", "instances", "-module", "-entry", "-extended", "-rules", "-constructors",
        "-membership-tests",
    },
    "parameter": {"id", "type", "-derive", "-keep", "-default"},
    "field": {
        "id", "doc", "type", "enum", "size", "size-eos", "encoding", "repeat", "repeat-expr", "if", "-orig-id",
        "-derive", "-absent", "-default", "-bool", "-open", "-body", "-keep-rest", "-unreported", "-union",
    },
    "rule": {"id", "doc", "doc-ref", "-rule", "size", "valid", "contents"},
    "-rule": {"level", "error", "when", "tolerated"},
    "instance": {"value", "doc", "-property"},
}  # fmt: skip


def read_document(path: Path) -> Yaml:
    document: Yaml = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    return document


def load(document: Yaml) -> Grammar:
    _only_known_keys(document, "grammar")
    enums = {name: [_member(*item) for item in members.items()] for name, members in document["enums"].items()}
    byte_order = {"le": "<", "be": ">"}[document["meta"]["endian"]]
    grammar = Grammar(
        document["meta"]["id"], document.get("-upstream-commit", ""), byte_order, enums, document["-errors"], {}
    )
    module = "records"
    for name, source in document["types"].items():
        module = source.get("-module", module)
        try:
            grammar.types[name] = _TypeLoader(grammar, Type(name, "", module), source).load()
        except GrammarError as error:
            raise GrammarError(f"{name}: {error}") from None
    _check_calls(grammar)
    return grammar


def _member(value: int, source: str | Yaml) -> Member:
    if isinstance(source, str):
        return Member(source, value, {})
    return Member(source["id"], value, {key[1:]: item for key, item in source.items() if key.startswith("-")})


def _only_known_keys(source: Yaml, kind: str) -> None:
    if unknown := sorted(set(source) - _KEYS[kind]):
        raise GrammarError(f"unsupported key {unknown[0]!r} in {kind} {source.get('id', '')}".rstrip())


def _check_calls(grammar: Grammar) -> None:
    for type_ in grammar.types.values():
        for call in (call for field in type_.fields for call in field.calls):
            if call.type not in grammar.types:
                raise GrammarError(f"{type_.name}: no type {call.type!r}")
            if len(call.arguments) != len(grammar.types[call.type].params):
                raise GrammarError(f"{type_.name}: wrong number of arguments for {call.type}")
        if not type_.is_entry and not grammar.callers(type_.name):
            raise GrammarError(f"{type_.name}: nothing uses it, and it is not an entry")


class _TypeLoader:
    def __init__(self, grammar: Grammar, type_: Type, source: Yaml) -> None:
        self.grammar, self.type, self.source = grammar, type_, source
        self.enums = {name: {m.name: m.value for m in members} for name, members in grammar.enums.items()}
        self.known: dict[str, Field] = {}

    def load(self) -> Type:
        type_, source = self.type, self.source
        _only_known_keys(source, "type")
        type_.doc = " ".join(source.get("doc", "").split())
        type_.is_entry, type_.is_extended = source.get("-entry", False), source.get("-extended", False)
        type_.constructors = source.get("-constructors", {})
        type_.membership_tests = source.get("-membership-tests", {})
        for name, instance in source.get("instances", {}).items():
            _only_known_keys(instance, "instance")
            formula = self.parse(instance["value"])
            if formula.is_constant:
                type_.constants[name] = formula
            elif instance.get("-property"):
                type_.properties[name] = formula
        type_.params = [self.field(parameter, "parameter") for parameter in source.get("params", [])]
        for position, attribute in enumerate(source.get("seq", [])):
            if "-rule" in attribute:
                self.add_check(attribute, f"/types/{type_.name}/seq/{position}")
            else:
                type_.steps.append(self.field(attribute, "field"))
        type_.declared_rules = [self.rule(rule) for rule in source.get("-rules", [])]
        return type_

    def parse(self, text: object) -> Expression:
        instances = self.source.get("instances", {})
        return expressions.parse(
            text, self.enums, lambda name: self.parse(instances[name]["value"]) if name in instances else None
        )

    def parse_backward(self, text: object) -> Expression:
        """Parses an expression that is evaluated while reading, when later fields do not exist yet."""
        expression = self.parse(text)
        if missing := [name for name in expression.names if name not in self.known]:
            raise GrammarError(f"{text!r} uses {missing[0]!r} before it is read")
        return expression

    def rule(self, source: Yaml) -> Rule:
        _only_known_keys(source, "rule")
        grading = source["-rule"]
        _only_known_keys(grading, "-rule")
        if grading["level"] not in LEVELS or grading["error"] not in self.grammar.errors:
            raise GrammarError(f"rule {source['id']} has an unknown level or error code")
        if grading.get("when") not in _EVENTS or "doc" not in source or "doc-ref" not in source:
            raise GrammarError(f"rule {source['id']} needs a doc, a doc-ref and a known `when`")
        spelled = {name: value.python() for name, value in self.type.constants.items()}
        return Rule(
            id=f"{self.type.name}.{source['id']}",
            doc=source["doc"].format_map(spelled),
            source=source["doc-ref"],
            in_grammar="when" in grading,
            **grading,
        )

    def add_check(self, source: Yaml, parser_path: str) -> None:
        if "contents" in source:
            expected = source["contents"].encode("ascii")
            field = self.field({"id": source["id"], "size": len(expected)}, "field")
            self.type.steps.append(replace(field, derive=self.parse(repr(expected))))
            self.type.constants[field.name] = self.parse(repr(expected))
            expression = self.parse(f"{field.name} == {expected!r}")
        elif source.get("size") == 0 and set(source.get("valid", {})) == {"expr"}:
            expression = self.parse_backward(source["valid"]["expr"])
        else:
            raise GrammarError(f"rule {source['id']} needs `contents`, or `size: 0` and `valid: {{expr: ...}}`")
        if not expression.is_boolean or expression.is_constant:
            raise GrammarError(f"rule {source['id']} is not a condition on a field")
        rule = replace(self.rule(source), in_grammar=True, field=expression.names[0])
        self.type.steps.append(Check(rule, expression, parser_path))

    def field(self, source: Yaml, kind: str) -> Field:
        _only_known_keys(source, kind)
        name = source["id"]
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
            keep_rest=source.get("-keep-rest"),
            union=source.get("-union"),
            is_bool=source.get("-bool", False),
            is_open=source.get("-open", False),
            is_body=source.get("-body", False),
            is_kept=source.get("-keep", False),
            is_reported=not source.get("-unreported", False),
        )
        if field.type == "bytes" and size is None and not source.get("size-eos"):
            raise GrammarError(f"{name} needs a type or a size")
        if field.type == "bytes" and field.is_fixed and derive:
            field = replace(field, derive=self.parse(repr(bytes([derive.value]) * field.width)))
        if "-default" in source:
            field = replace(field, default=self.default(field, source["-default"]))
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
