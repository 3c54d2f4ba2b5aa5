"""Commands and messages for a report that is read elsewhere, without the paths of the machine that made it."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from itertools import islice
from pathlib import Path

# Stands for a folder outside the working one, which only the reader can fill in.
ELSEWHERE = "path/to/"
# A slash that continues no word, id, pattern or tag. It may follow an escaped line break, or an option such as `-I`.
_START = re.compile(r"(?:(?<![\w.<~*?\]})/-])|(?<=\\[nt])|(?<=(?<!\S)-[A-Za-z]))/(?=/*[^\s/])")
_END = re.compile(r"""[\s'"`,:;()<>\\]|\.(?!\S)|$""")
# A path may hold what usually ends one, such as a space. We look this many such places ahead.
_MOST_ENDS = 8


def command(line: str) -> str:
    """The value of --impl is a command line of its own."""
    words = shlex.split(line)
    return shlex.join(
        _impl(word) if before == "--impl" else text(word) for before, word in zip(["", *words], words, strict=False)
    )


def _impl(line: str) -> str:
    try:
        return shlex.join(map(text, shlex.split(line)))
    except ValueError:
        # That of a port in our own process is only a name.
        return text(line)


def text(words: str) -> str:
    """Shortens each absolute path that leads into a folder of this machine."""
    if "/" not in words:
        return words
    pieces, done = [], 0
    while start := _START.search(words, done):
        path = _path_at(words, start.start())
        pieces += [words[done : start.start()], _shortened(path)]
        done = start.start() + len(path)
    return "".join([*pieces, words[done:]])


def _path_at(words: str, start: int) -> str:
    candidates = [words[start : end.start()] for end in islice(_END.finditer(words, start), _MOST_ENDS)]
    return next(filter(os.path.lexists, reversed(candidates)), candidates[0])


def _shortened(spelled: str) -> str:
    path = Path(os.path.normpath("/" + spelled.lstrip("/")))
    top = Path(*path.parts[:2])
    if not top.name or top.name == "dev" or not os.path.lexists(top):
        return spelled
    # Whoever can start `hurray-conformance` has its Python on their PATH too.
    is_on_path = str(path.parent) in os.get_exec_path() and shutil.which(path.name) == str(path)
    if is_on_path or str(path) == sys.executable:
        return path.name
    if (here := Path.cwd()).name and path.is_relative_to(here):
        return f"./{path.relative_to(here)}" if path != here else "."
    # The name of a home folder is that of its user.
    folders = {os.path.expanduser("~"): "home", tempfile.gettempdir(): "temp"}  # noqa: PTH111
    return ELSEWHERE + folders.get(str(path), path.name)
