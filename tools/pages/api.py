"""The Python API, from its signatures and docstrings."""

import dataclasses
import inspect
import re
from annotationlib import Format
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import Any, get_args

import hurray_ref as hr
from conformance.testing import vector_tests
from hurray_ref import _tensor_api
from hurray_ref.interop import burn
from hurray_ref.wire import errors
from tools.pages.markdown import Files, code, names, page

_INTERNAL = ("count", "index", "unchecked", "structure", "grid", "with_scheme")


def _signature(name: str, function: Any) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function, annotation_format=Format.STRING).parameters.values()
        if parameter.name not in ("self", "cls")
    ]
    return re.sub(r"<(\w+\.\w+): [^>]*>", r"\1", f"{name}{inspect.Signature(parameters)}").replace("<factory>", "...")


def _members(owner: type, known: list[Any]) -> Iterator[str]:
    """Those that it inherits from a class on this page are listed there."""
    described = {name for base in owner.__mro__[1:] if base in known for name in dir(base)}
    for name in sorted(set(dir(owner)) - described - set(_INTERNAL)):
        member = inspect.getattr_static(owner, name)
        function = getattr(member, "fget", None) or getattr(member, "func", None) or getattr(member, "__func__", member)
        if not name.startswith("_") and inspect.isfunction(function) and function.__module__.startswith("hurray_ref"):
            label = name if isinstance(member, property | cached_property) else _signature(name, function)
            doc = " ".join((inspect.getdoc(getattr(owner, name)) or "").split())
            yield f"- `{label}`: {doc}" if doc else f"- `{label}`"


def _entry(name: str, item: Any, known: list[Any]) -> Iterator[str]:
    yield f"### {name}"
    is_abstract = item in (hr.QuantizationDescriptor, hr.Uint64) or (
        isinstance(item, type) and hr.Tensor in item.__mro__[1:] and item is not hr.Composite
    )
    if isinstance(item, type) and issubclass(item, Enum):
        yield f"{vars(item).get('__doc__') or ''} Members: {names(member.name for member in item)}.".strip()
        return
    if not is_abstract:
        yield code([_signature(name, item)], "python")
    own_doc = vars(item).get("__doc__") if isinstance(item, type) else item.__doc__
    # A dataclass without a docstring gets its signature for one.
    is_signature = dataclasses.is_dataclass(item) and str(own_doc).startswith(f"{name}(")
    yield "" if is_signature else inspect.cleandoc(own_doc or "")
    if isinstance(item, type):
        yield "\n".join(_members(item, known))


def _section(title: str, items: dict[str, Any]) -> Iterator[str]:
    yield f"## {title}"
    for name, item in sorted(
        items.items(), key=lambda pair: (isinstance(pair[1], type), len(getattr(pair[1], "__mro__", ())))
    ):
        yield from _entry(name, item, list(items.values()))


def pages() -> Files:
    records = (hr.QuantizationDescriptor, *get_args(hr.Scheme), hr.TensorDescriptor, hr.BufferHandle, hr.Shard)
    others = (*get_args(hr.Layout), hr.Statistics, hr.ExtensionType, hr.CompositeMember)
    own_errors = (getattr(errors, name) for name in errors.__all__)
    text = page(
        "Python API",
        "[The guide](../python.md) shows these at work. Unless a section says otherwise, the names are in "
        "`hurray_ref`.",
        *_section("Tensors, files and streams", {name: getattr(hr, name) for name in _tensor_api.__all__}),
        *_section("Descriptors", {record.__name__: record for record in records}),
        "### Layouts and other sections",
        "Their fields are those of [the layouts](layouts.md) and [the tensor descriptor](tensor.md). A tag may be "
        "given by its name.",
        code((_signature(record.__name__, record) for record in others), "python"),
        "## Errors",
        *(f"**`{error.__name__}`**: {' '.join(str(error.__doc__).split())}" for error in own_errors),
        "Each [error code](operations.md#error-codes) has a subclass too, such as `InvalidBlockSizeError`.",
        *_section(
            "hurray_ref.interop.burn",
            {f"burn.{name}": getattr(burn, name) for name in burn.__all__ if name != "RELEASE"},
        ),
        *_section("conformance.testing", {"vector_tests": vector_tests}),
    )
    return {"api.md": text}
