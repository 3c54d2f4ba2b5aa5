"""Writes every file that comes from the grammar. Run it through `make generate`."""

import json
import subprocess
import sys
from pathlib import Path

from tools.generator import json_schema, kaitai, loader, tables
from tools.generator.codec.classes import codec_modules
from tools.generator.construct_grammar import construct_module
from tools.generator.messages import go, javascript, python, rust
from tools.generator.messages.reading import read_messages
from tools.generator.model import Grammar

ROOT = Path(__file__).parent.parent
GRAMMAR = Path("spec/hurray.ksy")
PROTOCOL = Path("spec/protocol.yaml")
BINDING = Path("tools/binding.yaml")
BANNER = f"Generated from {GRAMMAR} by `make generate`. Do not edit."
# These files end up in other people's projects, so they name ours.
_SOURCES = f"hurray-ref's {PROTOCOL} and {GRAMMAR} by `make generate`"
STARTER_BANNER = f"Generated from {_SOURCES}. Do not edit."


def load_grammar() -> Grammar:
    return loader.load(loader.read_document(ROOT / GRAMMAR), loader.read_document(ROOT / BINDING))


def python_modules(grammar: Grammar) -> dict[str, str]:
    suite = {
        "__init__": "",
        "enums": tables.enums_module(grammar),
        "rules": tables.rules_module(grammar),
        "construct_grammar": construct_module(grammar),
        "kaitai_rules": kaitai.parser_rules_module(grammar),
    }
    packages = {"hurray_ref": codec_modules(grammar), "conformance": suite}
    return {
        f"{package}/_generated/{name}.py": f"# {BANNER}\n{source}"
        for package, modules in packages.items()
        for name, source in modules.items()
    }


def protocol_schema(grammar: Grammar) -> json_schema.Schema:
    schema = {"$comment": BANNER, **loader.read_document(ROOT / PROTOCOL)}
    schema["$defs"] |= json_schema.definitions(grammar)
    # Moved to the end, as the longest and least read of the types.
    codes = schema["$defs"]["error_code"] = schema["$defs"].pop("error_code")
    codes["oneOf"][:0] = json_schema.error_codes(grammar)
    return schema | {"x-enums": json_schema.enums(grammar)}


def starter_types(schema: json_schema.Schema) -> dict[str, str]:
    messages = read_messages(schema)
    files = {
        # Go's tools know a generated file by this form.
        "go/messages.go": f"// Code generated from {_SOURCES}. DO NOT EDIT.\n\n{go.source(messages)}",
        "rust/src/messages.rs": f"// {STARTER_BANNER}\n\n{rust.source(messages)}",
        "javascript/messages.mjs": f"// {STARTER_BANNER}\n\n{javascript.source(messages)}",
        "javascript/messages.d.mts": f"// {STARTER_BANNER}\n\n{javascript.declarations(messages)}",
        "python/messages.py": f"# {STARTER_BANNER}\n{python.source(messages)}",
    }
    return {f"conformance/starters/{name}.in": text for name, text in files.items()}


def write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    grammar = load_grammar()
    modules, schema = python_modules(grammar), protocol_schema(grammar)
    others = {
        "conformance/_generated/protocol.schema.json": json.dumps(schema, indent=2) + "\n",
        "conformance/_generated/kaitai_parser.py": kaitai.official_parser(ROOT / GRAMMAR),
    }
    for outdated in ROOT.glob("*/_generated/*.*"):
        outdated.unlink()
    write(ROOT, modules | others | starter_types(schema))
    for arguments in (["check", "--fix-only", "--select", "E713,F401,F541,I,RUF021,RUF022"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *arguments, "--quiet", *modules], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
