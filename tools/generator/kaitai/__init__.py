"""Runs the official Kaitai Struct compiler, and maps its errors back to our rules."""

import subprocess
from pathlib import Path

from tools.generator.model import Grammar, class_name
from tools.generator.source import Source


def official_parser(grammar_path: Path) -> str:
    """Needs Node, and `npm ci` in this folder."""
    command = ["node", str(Path(__file__).with_name("compile.js")), str(grammar_path)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


def parser_rules_module(grammar: Grammar) -> str:
    out = Source()
    out.docstring("Which rule each error of the official parser stands for.")
    paths = {path: check.rule.id for check in grammar.checks for path in check.parser_paths}
    out.add(f"RULE_AT_PATH = {paths!r}")
    events = {
        class_name(name): {rule.when: rule.id for rule in type_.declared_rules if rule.when}
        for name, type_ in grammar.types.items()
        if type_.is_entry
    }
    out.add("", "# These errors have no path. Their rule is that of the nearest entry point around them.")
    out.add(f"RULE_ON_EVENT = {events!r}")
    return str(out)
