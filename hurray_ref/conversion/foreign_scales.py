"""Recognizes a checkpoint that another tool has quantized, with its codes and its scales as separate plain tensors."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from hurray_ref.conversion.model import Item
from hurray_ref.tensors.tensor import Kind

# As in `weight_scale_inv` (FP8), `scales` (GPTQ, AWQ), `biases` (MLX), `absmax` and `SCB` (bitsandbytes).
_PARAMETER = re.compile(r"scale|zero|biases|absmax|codebook|\bscb$", re.IGNORECASE)
# Models that are not quantized have integer matrices too.
_NO_CODES = re.compile(r"index|indices|mask|(^|_)(ids?|idx)$", re.IGNORECASE)


def _split(name: str) -> tuple[str, str]:
    """The module and the last part. Quanto keeps the codes of `weight` under `weight._data`."""
    module, _, last = name.replace("/", ".").replace("._data", "").rpartition(".")
    return module, last


def foreign_scales(items: Sequence[Item]) -> Iterator[tuple[str, str]]:
    """The name of each tensor of scales or zero points, with that of the codes that it belongs to."""
    # A model repeats a few last parts.
    is_parameter, has_no_codes = cache(_PARAMETER.search), cache(_NO_CODES.search)
    parts = [_split(item.name) for item in items]
    parameters = [(module, item) for (module, last), item in zip(parts, items, strict=True) if is_parameter(last)]
    if not parameters:
        return
    by_name, by_module = dict[str, Item](), defaultdict(list)
    for (module, last), item in zip(parts, items, strict=True):
        by_name[f"{module}.{last}".removeprefix(".")] = item
        if not has_no_codes(last) and not is_parameter(last):
            by_module[module].append(item)

    @cache
    def codes_in(module: str) -> Item | None:
        # A module that is a tensor itself, as with `weight.absmax`, may keep its codes in any type.
        return by_name.get(module) or next(filter(_holds_codes, by_module[module]), None)

    for module, item in parameters:
        if codes := codes_in(module):
            yield item.name, codes.name


def _holds_codes(item: Item) -> bool:
    tensor = item.load()
    widest = {Kind.INT: 32, Kind.FLOAT: 8}.get(tensor.kind, 0)
    return len(tensor.shape) > 1 and tensor.descriptor.element_bits <= widest
