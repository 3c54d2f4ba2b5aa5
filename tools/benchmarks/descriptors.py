"""Decoding descriptors."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import hurray
import numpy as np
from kaitaistruct import KaitaiStream

import hurray_ref as hr
from conformance._generated import kaitai_parser
from tools.benchmarks.timing import best_times, print_table, ratio

_PARSER: Any = kaitai_parser


def _row(name: str, data: bytes, ours: Callable[[bytes], object], kaitai: Any, theirs: Any) -> list[str]:
    rivals: dict[str, Callable[[], object]] = {
        "ours": partial(ours, data),
        "kaitai": lambda: kaitai(KaitaiStream(io.BytesIO(data))),
        "theirs": partial(theirs, data),
    }
    times = best_times(rivals, rounds=25, calls=500)
    return [name, *(f"{seconds * 1e6:.2f}" for seconds in times.values()), ratio(times["kaitai"], times["ours"])]


def main() -> None:
    schemes = [
        hr.PerTensorAffine(0.5, 128),
        hr.PerChannelAffine(0, 1, 2),
        hr.PerBlockAffine(1, 32, 1),
        hr.Nf4(0, 64, 1),
        hr.Mxfp(0, 32, 1),
    ]
    array = np.eye(64, dtype=np.float32)
    layouts: dict[str, Any] = {
        "row-major": None,
        "strided": hr.Strided((1, 64)),
        "tiled": hr.Tiled((8, 8)),
        "CSR": "csr",
    }
    tensors: dict[str, hr.Tensor] = {
        f"Tensor, {name}": hr.Tensor.from_numpy(array, layout) for name, layout in layouts.items()
    }
    tensors["Tensor, per-block affine"] = hr.quantize(array, "per_block_affine", storage="uint4")
    for_schemes = (hr.QuantizationDescriptor.decode, _PARSER.Hurray.QuantizationDescriptor, hurray.decode_quantization)
    for_tensors = (hr.TensorDescriptor.decode, _PARSER.Hurray.TensorDescriptor, hurray.Descriptor.decode)
    rows = [_row(type(scheme).__name__, scheme.encode(), *for_schemes) for scheme in schemes]
    rows += [_row(name, tensor.descriptor.encode(), *for_tensors) for name, tensor in tensors.items()]
    print_table("Decoding, in microseconds", ["Descriptor", "Ours", "Kaitai", "pyhurray", "Kaitai / ours"], rows)
