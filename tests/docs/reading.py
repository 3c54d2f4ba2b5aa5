"""Takes a generated page apart as its reader would."""

import re
from functools import cache

from conformance.suite import load_suite


@cache
def vectors():
    return {vector.id: vector for vector in load_suite()}


@cache
def sections(page):
    parts = re.split(r"^#+ (.*)\n", page, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def tables(text):
    """Each table as its rows of cells, the header first."""
    blocks = re.findall(r"(?:^\|.*\n)+", text.replace("&nbsp;", " "), re.MULTILINE)
    return [[line[2:-2].split(" | ") for line in block.splitlines() if not line.startswith("|-")] for block in blocks]


def code_blocks(text):
    return re.findall(r"^```text\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
