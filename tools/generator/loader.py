"""Reads KSY into the model, and refuses whatever the emitters would not honour."""

import re
from pathlib import Path

import yaml

from tools.generator import accepting
from tools.generator.model import (
    Grammar,
    Member,
    Type,
)
from tools.generator.scope import Yaml
from tools.generator.syntax import GrammarError
from tools.generator.type_loader import TypeLoader, only_known_keys


def read_document(path: Path) -> Yaml:
    document: Yaml = yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
    return document


def load(document: Yaml, binding: Yaml) -> Grammar:
    """The types that the binding's entries lead to. The others are for the official compiler alone."""
    only_known_keys(document, "grammar")
    enums = {name: [_member(*item) for item in members.items()] for name, members in document["enums"].items()}
    byte_order = {"le": "<", "be": ">"}[document["meta"]["endian"]]
    grammar = Grammar(
        document["meta"]["id"], document.get("-upstream-commit", ""), byte_order, enums, document["-errors"], {}
    )
    module, wanted = "records", _reached(document["types"], binding["types"])
    for name in document["types"]:
        module = binding.get("modules", {}).get(name, module)
        try:
            if name in wanted:
                grammar.types[name] = TypeLoader(grammar, Type(name, "", module), document, binding).load()
        except GrammarError as error:
            raise GrammarError(f"{name}: {error}") from None
    _check_calls(grammar)
    if unknown := set(binding.get("messages", {})) - {check.rule.id for check in grammar.checks}:
        raise GrammarError(f"the binding has a message for {min(unknown)}, which the grammar does not check")
    for name, bound in binding["types"].items():
        for constant, table in bound.get("accepted", {}).items():
            accepting.add_table(grammar, grammar.types[name], constant, **table)
    return grammar


def _reached(types: Yaml, bindings: Yaml) -> set[str]:
    waiting = [name for name, bound in bindings.items() if bound.get("entry") or bound.get("rules-only")]
    reached: set[str] = set()
    while waiting:
        reached.add(name := waiting.pop())
        used = re.findall(r"\w+", str([attribute.get("type") for attribute in types[name].get("seq", [])]))
        waiting += (types.keys() & used) - reached
    if unused := bindings.keys() - reached:
        raise GrammarError(f"{min(unused)}: the binding names it, but no entry leads to it")
    return reached


def _member(value: int, source: str | Yaml) -> Member:
    if isinstance(source, str):
        return Member(source, value, {})
    return Member(source["id"], value, {key[1:]: item for key, item in source.items() if key.startswith("-")})


def _check_calls(grammar: Grammar) -> None:
    for type_ in grammar.types.values():
        for call in (call for field in type_.fields for call in field.calls):
            if call.type not in grammar.types:
                raise GrammarError(f"{type_.name}: no type {call.type!r}")
            if len(call.arguments) != len(grammar.types[call.type].params):
                raise GrammarError(f"{type_.name}: wrong number of arguments for {call.type}")
