"""The command line of `hurray-ref`. Each command is imported only when it is called, and NumPy only if it is needed."""

import argparse
import importlib
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from hurray_ref import ElementType, HurrayError, SchemeTag, __version__
from hurray_ref.cli.inputs import KINDS
from hurray_ref.cli.text import shown
from hurray_ref.interop.burn_releases import RELEASES


def _add_input(parser: argparse.ArgumentParser, *, many: bool) -> None:
    add = parser.add_argument
    add("paths", nargs="*" if many else "?", metavar="PATH", help="a file, or - for standard input")
    add("--hex", nargs="+", metavar="BYTES", help="the bytes in hex instead, or - for hex on standard input")
    add("--as", dest="kind", choices=KINDS, help="what the input is, if its first bytes do not say")
    add("--allow-private", action="store_true", help="accept private layouts and memory classes")
    add("--json", action="store_true", help="print JSON")


def _inspect_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Exit status: 0 if all was read, 1 after a fault, 2 if the input could not be opened."
    _add_input(parser, many=False)
    add("--name", action="append", default=[], metavar="PATTERN", help="only the tensors with such names")
    add("--values", action="store_true", help="show the values, dequantized if need be")
    add("--bytes", action="store_true", help="annotate the bytes, field by field")
    add("--color", choices=("auto", "always", "never"), default="auto", help="for --bytes (default: auto)")


def _validate_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if valid, 1 after a fault, 2 if an input could not be checked."
    _add_input(parser, many=True)
    parser.add_argument("--strict", action="store_true", help="also fail on the faults that readers tolerate")


def _convert_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "Exit status: 0 if the file was written, and otherwise 2."
    add("source", type=Path, metavar="IN", help=".hrry, .safetensors, its index or folder, .npy, .npz or .bpk")
    add("target", type=Path, metavar="OUT", help=".hrry, .safetensors, .npy, .npz or .bpk")
    add("--dequantize", action="store_true", help="turn quantized tensors into float32")
    add("--drop-metadata", action="store_true", help="leave out the metadata that OUT cannot hold")
    add("--burn", choices=RELEASES, help="the release of Burn that wrote a .bpk file, or that is to read it")
    add = parser.add_argument_group("quantizing").add_argument
    schemes = [tag.name.lower() for tag in SchemeTag]
    add("--quantize", type=_name, choices=schemes, metavar="SCHEME", help=", ".join(schemes))
    add("--storage", type=_name, choices=[tag.name.lower() for tag in ElementType], metavar="TYPE", help="such as int4")
    add("--axis", type=int, metavar="N", help="for channels (default: 0) or blocks (default: -1)")
    add("--block-size", type=int, metavar="N", help="default: 32, and 64 for nf4")
    add("--scale-type", metavar="TYPE", help="for per_block_affine: float16, bfloat16 or float32 (default)")
    add("--symmetric", action=argparse.BooleanOptionalAction, help="no zero points (default: if the storage is signed)")
    add("--keep", action="append", default=[], metavar="PATTERN", help="leave the tensors with such names alone")
    add("--verbose", action="store_true", help="name every tensor that is left alone")


def _name(text: str) -> str:
    return text.lower().replace("-", "_")


_COMMANDS = {
    "inspect": ("show what a file, stream, descriptor or quantization payload holds", _inspect_options),
    "validate": ("report every fault, in padding and buffers too", _validate_options),
    "convert": ("convert a model to or from Hurray, and quantize it", _convert_options),
}


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="hurray-ref", description="Tools for the Hurray tensor format.")
    root.add_argument("--version", action="version", version=__version__)
    commands = root.add_subparsers(dest="command", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        add_options(commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."))
    return root


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    # As an exception, it lets a half-written file be cleaned away. One that is ignored, as under nohup, stays so.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(importlib.import_module(f"hurray_ref.cli.{options.command}").main(options))
    except BrokenPipeError:
        return 141
    except MemoryError as error:
        print(f"Out of memory. {error}".rstrip(), file=sys.stderr)
        return 2
    except (HurrayError, OSError) as error:
        print(*map(shown, str(error).split("\n")), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
