"""Markdown that GitHub and the site both read alike."""

import re
from collections.abc import Iterable

from conformance.runner.reports import links, markdown
from conformance.suite import manifest

Files = dict[str, str]
# Upstream's files that are not among the pages of its spec.
_FOLDERS = {
    "compliance.md": "docs/impl",
    "c-ffi.md": "docs/impl",
    "rust-reference.md": "docs/impl",
    "hurray.h": "hurray-ffi/include",
}


def page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", *filter(None, blocks)]) + "\n"


def table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    body = [[str(cell).replace("|", "&#124;").replace("\n", " ") for cell in row] for row in rows]
    return "\n".join(markdown.table([header, *body])).strip() if body else ""


def code(lines: Iterable[str], language: str = "text") -> str:
    return "\n".join([f"```{language}", *lines, "```"])


def names(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def rule_link(rule_id: str, text: str = "") -> str:
    return f"[`{text or rule_id}`](rules.md#{links.anchor(rule_id)})"


def folded(summary: str, *blocks: str) -> str:
    return "\n\n".join([f"<details markdown>\n<summary>{summary}</summary>", *blocks, "</details>"])


def spec_link(source: str, *, with_file: bool = True) -> str:
    """For a place such as "metadata.md § Flags", at the pinned commit."""
    file, _, heading = source.partition(" § ")
    folder = _FOLDERS.get(file, "docs/spec")
    address = f"https://github.com/pgillet/hurray/blob/{manifest()['upstream_commit']}/{folder}/{file}"
    text = (source if with_file else heading).replace("[", "(").replace("]", ")")
    if heading:
        address += f"#{anchor(heading)}"
    return f"[{text}]({address})"
