"""The overview, and the pages that follow a file, a stream and a composite from the first byte to the last."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import google_crc32c

from conformance.suite import Vector
from tools.pages.listing import by_field
from tools.pages.markdown import Files, table
from tools.pages.outline import Block, draw, outline
from tools.pages.places import Part, parts, structures
from tools.pages.templating import render

_CHECK_INPUT = "123456789"


@dataclass
class _Example:
    vector: Vector
    files: Files

    @cached_property
    def parts(self) -> list[Part]:
        return parts(self.vector)

    @property
    def size(self) -> int:
        return self.parts[-1].stop

    def value(self, path: str) -> Any:
        return next(part.value for part in self.parts if part.path == path)

    def figure(self, title: str) -> str:
        return outline(title, self.parts).add_to(self.files, f"outline-{self.vector.id.replace('/', '-')}")

    def listing(self) -> str:
        return by_field(self.parts)

    def index(self) -> str:
        """The entries of a file's index as they are listed, and the order of their descriptors."""
        entries = [f"index.entries[{row}]" for row in range(self.value("index.num_entries"))]
        offsets = {self.value(f"{e}.name"): self.value(f"{e}.location.descriptor_offset") for e in entries}
        rows = ([f"`{name}`", at, sorted(offsets.values()).index(at) + 1] for name, at in offsets.items())
        return table(["Name", "`descriptor_offset`", "Place by offset"], rows)


def _tensor_figure(files: Files) -> str:
    optional = [field for field in structures()["tensor_descriptor"].wire_fields if field.condition and field.calls]
    labels = ["magic, version, length", "flags, element type", "layout tag, shape, offset", "fields of the layout"]
    descriptor = [
        *(Block(label, 2) for label in [*labels, "buffer table"]),
        *(Block(f"{field.name}?", 3) for field in optional),
    ]
    buffers = [Block(label, 1) for label in ("buffer 0: the elements", "index buffers?", "scales, zero points?")]
    arrows = [(len(labels), len(descriptor) + position) for position in range(len(buffers))]
    return draw("A descriptor and its buffers", [*descriptor, *buffers], arrows).add_to(files, "outline-tensor")


def pages(suite: list[Vector]) -> Files:
    files, by_id = Files(), {vector.id: vector for vector in suite}

    def example(id_: str) -> _Example:
        return _Example(by_id[id_], files)

    files["overview.md"] = render("overview", figure=_tensor_figure(files))
    files["files.md"] = render(
        "files", example=example, check_input=_CHECK_INPUT, check=google_crc32c.value(_CHECK_INPUT.encode())
    )
    files["streams.md"] = render("streams", example=example)
    files["composites.md"] = render("composites", example=example)
    return files
