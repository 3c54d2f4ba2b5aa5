"""The bytes that a command is given, and what they are."""

import shutil
import sys
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from hurray_ref import FileHeader, InvalidArgumentError, TensorDescriptor
from hurray_ref._generated import outlines
from hurray_ref.cli.hex_text import from_hex
from hurray_ref.containers.mapping import map_file, map_open_file
from hurray_ref.wire.walk import spans_of

KINDS = ("file", "stream", "descriptor", "quantization")
# A quantization payload has no magic, so only what is this short is taken for one.
_LONGEST_PAYLOAD = 64


class Input(NamedTuple):
    label: str
    kind: str
    data: memoryview
    allow_private: bool


def labels(options: Namespace) -> list[str]:
    paths = [options.paths] if isinstance(options.paths, str) else options.paths or []
    if paths and options.hex:
        raise InvalidArgumentError("Give a path or --hex, not both.")
    if not paths and not options.hex and sys.stdin.isatty():
        raise InvalidArgumentError("Give a path or --hex, or pipe the bytes in.")
    return paths or ["--hex" if options.hex else "-"]


def read_input(label: str, options: Namespace) -> Input:
    if options.hex:
        text = sys.stdin.buffer.read().decode(errors="replace") if options.hex == ["-"] else " ".join(options.hex)
        data = memoryview(from_hex(text))
    elif label != "-" and Path(label).is_file():
        data = map_file(label)
    else:
        import tempfile

        # A pipe goes through a file, so that its size does not matter.
        with tempfile.TemporaryFile() as copy, sys.stdin.buffer if label == "-" else Path(label).open("rb") as source:
            shutil.copyfileobj(source, copy)
            copy.flush()
            data = map_open_file(copy)
    return Input(label, options.kind or _kind(label, data), data, options.allow_private)


def _kind(label: str, data: memoryview) -> str:
    if data[: len(FileHeader.magic)] == FileHeader.magic:
        return "file"
    if data[: len(TensorDescriptor.magic)] == TensorDescriptor.magic:
        prefix = spans_of(outlines.tensor_descriptor, data[: TensorDescriptor.prefix_length])
        length = next((span.value for span in prefix if span.path == "descriptor_length"), len(data))
        return "stream" if isinstance(length, int) and length < len(data) else "descriptor"
    if label.lower().endswith(".hrry"):
        return "file"
    if label.lower().endswith((".safetensors", ".npy", ".npz", ".bpk")):
        raise InvalidArgumentError("This is a model in another format. `hurray-ref convert` makes a .hrry file of it.")
    if 0 < len(data) <= _LONGEST_PAYLOAD:
        return "quantization"
    found = f"starts with {bytes(data[:8])!r}, not with HRRY" if data else "is empty"
    hint = (
        "For hex text, use --hex -."
        if data and bytes(data[:16]).isascii()
        else "If it is damaged, say what it is with --as."
    )
    raise InvalidArgumentError(f"The input {found}. {hint}")
