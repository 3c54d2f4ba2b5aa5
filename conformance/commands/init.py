"""`hurray-conformance init`: writes a starter adapter.

In a template, the lines from `@each` to `@end` are repeated for every operation. The `messages` files are generated.
"""

import os
import re
import shlex
from argparse import Namespace
from functools import cache
from pathlib import Path

from conformance.runner import output_files
from conformance.suite import CannotRunError, Vector, load_suite, manifest

_STARTERS = Path(__file__).parent.parent / "starters"
# The file to fill in, how to build the adapter, and how to run it.
_STEPS = {
    "c": ("port.c", "make", "./adapter"),
    "go": ("port.go", "go build -o adapter .", "./adapter"),
    "javascript": ("port.mjs", "", "node adapter.mjs"),
    "python": ("port.py", "", "python3 adapter.py"),
    "rust": ("src/port.rs", "cargo build", "target/debug/adapter"),
}


def _placeholders(operation: str, suite: list[Vector]) -> dict[str, str]:
    words = re.split("[._]", operation)
    valid = (v for v in suite if v.operation == operation and v.expect and len(str(v.expect.get("ok", ""))) > 1)
    return {
        "operation": operation,
        "snake_name": "_".join(words),
        "camelName": words[0] + "".join(map(str.title, words[1:])),
        "TypeName": "".join(map(str.title, words)),
        "doc": manifest()["operations"][operation],
        "example": f"hurray-conformance explain {next(v.id for v in valid if '/no-' not in v.id)}",
    }


@cache
def _operations() -> list[dict[str, str]]:
    suite = load_suite(with_large=True)
    return [_placeholders(operation, suite) for operation in manifest()["operations"]]


def filled(template: str) -> str:
    def repeated(block: re.Match[str]) -> str:
        return "".join(re.sub(r"@(\w+)@", lambda name: words[name[1]], block[1]) for words in _operations())  # noqa: B023

    return re.sub(r"^@each\n(.*?)^@end\n", repeated, template, flags=re.MULTILINE | re.DOTALL)


def _write_all(texts: dict[Path, str]) -> None:
    """Half a starter would not build, and would keep the next `init` from writing a whole one."""
    written = []
    try:
        for path, text in texts.items():
            output_files.write_text(path, text)
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise


def main(options: Namespace) -> int:
    source = _STARTERS / options.language
    targets = {options.folder / path.relative_to(source).with_suffix(""): path for path in sorted(source.rglob("*.in"))}
    output_files.check_folder(options.folder)
    if taken := [str(target) for target in targets if os.path.lexists(target)]:
        raise CannotRunError(f"Nothing was written, because this exists already: {', '.join(taken)}.")
    _write_all({path: filled(own.read_text(encoding="utf-8")) for path, own in targets.items()})
    port, build, run = _STEPS[options.language]
    commands = [f"cd {shlex.quote(str(options.folder))}", build, f"hurray-conformance run --impl {shlex.quote(run)}"]
    print(f"Your port goes into {options.folder / port}. To judge it:\n", *(f"  {c}" for c in commands if c), sep="\n")
    return 0
