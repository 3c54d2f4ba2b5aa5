"""The options of both commands, from their parsers."""

from argparse import Action, ArgumentParser
from collections.abc import Iterator
from typing import Any

from conformance import cli as conformance_cli
from hurray_ref import cli as reference_cli
from tools.pages.markdown import Files, names, page, table


def _row(action: Action) -> list[str]:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    spelled = [f"{option} {value}".strip() for option in action.option_strings] or [value]
    meaning = (action.help or "") % vars(action)
    choices = f"one of {names(action.choices)}" if action.choices and not action.metavar else ""
    return [names(spelled), "; ".join(filter(None, [meaning, choices]))]


def _commands(root: ArgumentParser) -> Iterator[str]:
    commands: Any = root._actions[-1].choices
    for name, parser in commands.items():
        yield f"## {root.prog} {name}"
        yield " ".join(filter(None, [parser.description, parser.epilog]))
        yield table(["Argument", "Meaning"], map(_row, parser._actions[1:]))


def pages() -> Files:
    introduction = (
        "`python -m conformance.runner` is `hurray-conformance run`, and `python -m hurray_ref` is `hurray-ref`. "
        "Filters and names take shell-style patterns, and may be repeated."
    )
    return {
        "commands.md": page(
            "Command lines", introduction, *_commands(conformance_cli.parser()), *_commands(reference_cli.parser())
        )
    }
