"""`hurray-ref inspect`: lists what an input holds, with its values or its bytes on request."""

import json
import math
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import Any

from hurray_ref import HurrayError, InvalidArgumentError, QuantizationDescriptor, limits
from hurray_ref.cli import annotation
from hurray_ref.cli.inputs import Input, labels, read_input
from hurray_ref.cli.listing import Contents, Entry, all_faults, read_contents
from hurray_ref.cli.text import columns, counted, fault_json, fault_line, level_of, shown, size

# NumPy shortens a large array to this.
_SHOWN_PER_AXIS = 6
# As Python objects and as text.
_BYTES_PER_VALUE = 128


def main(options: Namespace) -> int:
    source = read_input(labels(options)[0], options)
    contents = read_contents(source)
    parts = []
    if options.bytes:
        contents.faults = all_faults(source)
        parts = annotation.parts_of(source, contents.faults)
    if options.name:
        contents.entries = [
            e for e in contents.entries if any(e.name == p or fnmatchcase(e.name, p) for p in options.name)
        ]
        if not contents.entries and not contents.faults:
            raise InvalidArgumentError(f"No tensor has a name like {' or '.join(map(repr, options.name))}.")
        names = {entry.name for entry in contents.entries} | {fault.tensor for fault in contents.faults}
        parts = [part for part in parts if part.owner in names or len(contents.entries) == 0]
    if options.values:
        _check_printable(source, contents.entries, in_full=options.json)
    if options.json:
        print(json.dumps(_as_json(source, contents, parts, options)))
    else:
        for line in _as_text(source, contents, parts, options):
            print(line)
    return int(any(level_of(fault) != "tolerated" for fault in contents.faults))


def _check_printable(source: Input, entries: list[Entry], *, in_full: bool) -> None:
    """A few bytes can stand for any number of values, or of empty lists."""
    count = 0
    for entry in entries:
        lengths = list(takewhile(bool, (length or 0 for length in entry.descriptor.shape if entry.load)))
        count += math.prod(length if in_full else min(length, _SHOWN_PER_AXIS) for length in lengths)
    limits.check_dense(count * _BYTES_PER_VALUE, len(source.data))


def _values(entry: Entry, contents: Contents) -> Any:
    """An array, or else why there is none."""
    if entry.load is None:
        return "A descriptor alone has no values."
    try:
        tensor = entry.load()
        return tensor.as_quantized().dequantize() if tensor.kind == "quantized" else tensor.to_numpy()
    except HurrayError as error:
        if error.rule and error not in contents.faults:
            error.tensor = error.tensor or entry.name
            contents.faults.append(error)
        return error.message


def _layout_name(entry: Entry) -> str:
    tag = entry.descriptor.layout.layout_tag
    return str(getattr(tag, "name", f"private {tag:#x}")).lower()


def _scheme_text(scheme: QuantizationDescriptor | None) -> str:
    if scheme is None:
        return "-"
    fields = {name: value for name, value in vars(scheme).items() if not name.endswith("_buffer_index")}
    words = [
        f"{name}={value.name.lower() if hasattr(value, 'name') else f'{value:.9g}'}" for name, value in fields.items()
    ]
    if not getattr(scheme, "is_symmetric", True):
        words.append("asymmetric")
    return " ".join([scheme.scheme_tag.name.lower(), *words])


def _size(entry: Entry) -> int:
    return sum(handle.byte_size for handle in entry.descriptor.buffers)


def _shortened(text: str, length: int = 200) -> str:
    return text if len(text) <= length else f"{text[:length]}..."


def _as_text(source: Input, contents: Contents, parts: list[annotation.Part], options: Namespace) -> Iterator[str]:
    heading = ["Quantization payload" if source.kind == "quantization" else source.kind.capitalize()]
    heading.append(size(len(source.data)))
    if source.kind in ("file", "stream"):
        heading.append(counted(len(contents.entries), "tensor"))
    yield ", ".join(heading)
    if contents.scheme:
        yield repr(contents.scheme)
    rows = [
        [
            shown(entry.name),
            str(list(entry.descriptor.shape)).replace("None", "?"),
            entry.descriptor.type_name,
            _layout_name(entry),
            _scheme_text(entry.descriptor.quantization),
            size(_size(entry)),
        ]
        for entry in contents.entries
    ]
    if rows:
        yield ""
        yield from columns([["Name", "Shape", "Type", "Layout", "Scheme", "Size"], *rows])
    if contents.metadata:
        described = [[shown(key), _shortened(repr(value))] for key, value in contents.metadata.items()]
        yield ""
        yield from columns([["Metadata", "Value"], *described])
    for entry in contents.entries if options.values else ():
        yield from ("", f"{shown(entry.name)}:", str(_values(entry, contents)))
    if options.bytes or contents.faults:
        yield ""
    if options.bytes:
        is_wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        colored = options.color == "always" or (options.color == "auto" and is_wanted)
        yield from annotation.lines(source, parts, contents.faults, colored=colored)
    else:
        yield from map(fault_line, contents.faults)


def _plain(value: Any) -> Any:
    """JSON has no bytes, no complex numbers and no NaN."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, complex):
        return _plain([value.real, value.imag])
    if isinstance(value, bytes):
        return {"hex": value.hex()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _as_json(source: Input, contents: Contents, parts: list[annotation.Part], options: Namespace) -> dict[str, Any]:
    tensors = []
    for entry in contents.entries:
        descriptor, scheme = entry.descriptor, entry.descriptor.quantization
        fields = {"name": entry.name, "shape": descriptor.shape, "type": descriptor.type_name, "size": _size(entry)}
        fields |= {"layout": _layout_name(entry), "scheme": scheme and scheme.scheme_tag.name.lower()}
        if options.values:
            values = _values(entry, contents)
            fields["values"] = None if isinstance(values, str) else _plain(values.tolist())
        tensors.append(fields | {"descriptor": descriptor.to_json()})
    spans = [
        {
            "owner": owner,
            "field": span.path,
            "offset": span.start,
            "length": span.stop - span.start,
            "value": annotation.value_of(span),
        }
        for owner, span in parts
    ]
    return {
        "kind": source.kind,
        "size": len(source.data),
        "tensors": tensors,
        "quantization": contents.scheme and contents.scheme.to_json(),
        "metadata": {key: _plain(value) for key, value in contents.metadata.items()},
        "faults": list(map(fault_json, contents.faults)),
        **({"bytes": spans} if options.bytes else {}),
    }
