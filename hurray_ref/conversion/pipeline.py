"""Reads, changes and writes a model. If anything is refused, no file is written."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from hurray_ref.conversion import burn_files
from hurray_ref.conversion.foreign_scales import foreign_scales
from hurray_ref.conversion.hurray_files import HRRY
from hurray_ref.conversion.model import Format, Item, Metadata, Model
from hurray_ref.conversion.model_dequantizer import dequantized
from hurray_ref.conversion.model_quantizer import ModelQuantizer
from hurray_ref.conversion.numpy_files import NPY, NPZ
from hurray_ref.conversion.read_ahead import read_ahead
from hurray_ref.conversion.safetensors_files import INDEX_SUFFIX, SAFETENSORS
from hurray_ref.resource_limits import limits
from hurray_ref.tensors.composite import in_write_order
from hurray_ref.tensors.tensor import Tensor, dense_size
from hurray_ref.wire.errors import HurrayError, InvalidArgumentError, UnsupportedError, about

_MAX_REFUSALS = 10
_PICKLE_SUFFIXES = (".pt", ".pth", ".bin", ".ckpt", ".pkl")


def format_of(path: Path, *, burn: str | None = None, dequantize: bool = False) -> Format:
    formats = {
        known.name: known for known in (HRRY, SAFETENSORS, NPY, NPZ, burn_files.bpk(burn, dequantize=dequantize))
    }
    if (found := formats.get(path.suffix.lower())) is None:
        pickled = " Those are pickles, which can run code." if path.suffix in _PICKLE_SUFFIXES else ""
        raise InvalidArgumentError(f"{path.name} does not end in one of {', '.join(formats)}.{pickled}")
    return found


def read_model(path: Path, *, dequantize: bool, burn: str | None = None) -> Model:
    """A folder stands for the one safetensors model in it."""
    if path.is_dir():
        found = list(path.glob(f"*{INDEX_SUFFIX}")) or list(path.glob(f"*{SAFETENSORS.name}"))
        if len(found) != 1:
            raise InvalidArgumentError(f"Expected one safetensors file or index in {path}, found {len(found)}.")
        path = found[0]
    source = SAFETENSORS if path.name.endswith(INDEX_SUFFIX) else format_of(path, burn=burn, dequantize=dequantize)
    model = source.read(path)
    try:
        json.dumps([model.metadata, [item.name for item in model.items]], ensure_ascii=False, default=len).encode()
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise InvalidArgumentError(f"A name or the metadata has no UTF-8 form, near {near!a}.") from None
    for name, count in Counter(item.name for item in model.items).most_common(1):
        if count > 1:
            raise InvalidArgumentError(f"Two tensors have the name {name!r:.80}.")
    return model


@dataclass
class Conversion:
    model: Model
    path: Path
    quantizer: ModelQuantizer | None = None
    dequantize: bool = False
    drop_metadata: bool = False
    burn: str | None = None
    dropped: list[str] = field(default_factory=list)
    dequantized_count: int = 0

    def run(self, advance: Callable[[int], object]) -> None:
        """`advance` hears of the source's bytes as they are done."""
        target = format_of(self.path, burn=self.burn)
        if self.quantizer:
            self._check_quantizer(self.quantizer, target)
        self._check_growth(target)
        metadata = {key: value for key, value in self.model.metadata.items() if target.holds(key, value)}
        # Our own key matters only on the way back to Burn.
        ours = () if target.name == ".bpk" else (burn_files.ORIGINS,)
        lost = [key for key in self.model.metadata if key not in metadata and key not in ours]
        self._drop(target, [f"the metadata {key!r:.80}" for key in lost])
        target.write(self.path, self._prepared(target, metadata, advance), metadata)

    def _check_quantizer(self, quantizer: ModelQuantizer, target: Format) -> None:
        """Faults of the options are named once, before any tensor is read."""
        if target.name not in (".hrry", ".bpk"):
            raise UnsupportedError(f"{target.name} holds no quantized tensor. Write .hrry or .bpk.")
        if target.name == ".bpk" and quantizer.scheme == "nf4":
            raise UnsupportedError("Burn has nothing like NF4. Write .hrry, or choose another scheme.")
        for scales, codes in foreign_scales(self.model.items):
            if not quantizer.keeps(scales):
                raise UnsupportedError(
                    f"This model is quantized already: {scales!r:.120} holds parameters for the codes in "
                    f"{codes!r:.120}. We would leave such codes, and spoil their scales. Quantize the float original, "
                    "or convert without --quantize. If they are no scales, name them with --keep."
                )
        for pattern in quantizer.keep:
            if not any(fnmatchcase(item.name, pattern) for item in self.model.items):
                raise InvalidArgumentError(f"--keep {pattern!r} matches no whole name. Use * for the rest of a name.")

    def _check_growth(self, target: Format) -> None:
        """Before anything is written, since many tensors that each stay within the limit can pass it together."""
        total = 0
        for item in self.model.items:
            if item.may_grow:
                with about(item.name):
                    size = sum(map(dense_size, self._made_dense(item, target)))
                    limits.check_dense(size, item.size)
                total += size
        limits.check_dense(total, sum(item.size for item in self.model.items))

    def _made_dense(self, item: Item, target: Format) -> list[Tensor]:
        tensor = item.load()
        if target is not HRRY or (self.quantizer and not self.quantizer.reason_to_leave(item.name, tensor)):
            return [tensor]
        return [part for part in in_write_order(tensor) if self.dequantize and part.kind == "quantized"]

    def _drop(self, target: Format, what: list[str]) -> None:
        if what and not self.drop_metadata:
            more = [f"and {len(what) - _MAX_REFUSALS} more"] if len(what) > _MAX_REFUSALS else []
            listed = ", ".join(what[:_MAX_REFUSALS] + more)
            raise UnsupportedError(f"{target.name} cannot hold {listed}. Pass --drop-metadata to go without.")
        self.dropped += what

    def _prepared(
        self, target: Format, metadata: Metadata, advance: Callable[[int], object]
    ) -> Iterator[tuple[str, Any]]:
        """After a refusal it only looks for more, so that one run names them all."""
        refusals: list[HurrayError] = []
        for item, tensor in self._items():
            try:
                prepared = target.prepare(item.name, self._changed(item.name, tensor or item.load(), target), metadata)
                if not refusals:
                    yield item.name, prepared
                del prepared
            except HurrayError as error:
                error.tensor = item.name
                refusals.append(error)
                if len(refusals) == _MAX_REFUSALS:
                    break
            advance(item.size)
        if refusals:
            lines = list(map(str, refusals))
            if len(refusals) == _MAX_REFUSALS:
                lines.append("There may be more.")
            raise UnsupportedError("\n".join(lines))

    def _items(self) -> Iterator[tuple[Item, Tensor | None]]:
        if self.quantizer:
            return read_ahead(self.model.items, self.quantizer.work_ahead)
        return ((item, None) for item in self.model.items)

    def _changed(self, name: str, tensor: Tensor, target: Format) -> Tensor:
        if self.dequantize:
            self.dequantized_count += any(part.kind == "quantized" for part in in_write_order(tensor))
            tensor = dequantized(tensor)
        changed = self.quantizer(name, tensor) if self.quantizer else tensor
        if changed is tensor:
            tensor.validate()
        if target is not HRRY:
            sections = [key for key in ("shard", "statistics", "later_fields") if getattr(changed.descriptor, key)]
            self._drop(target, [f"the {section} of {name!r:.80}" for section in sections])
        return changed
