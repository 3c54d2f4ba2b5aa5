"""Quantizing and dequantizing through the public API."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gguf
import ml_dtypes
import numpy as np

import hurray_ref as hr
from hurray_ref.kernels.dtypes import Array
from tools.benchmarks.peers import all_peers
from tools.benchmarks.timing import best_times, ms, print_table, ratio, us

_FORMS = [
    "per_tensor_affine int8",
    "per_channel_affine int8",
    "per_block_affine int8",
    "per_block_affine int4 float16",
    "per_block_affine uint4",
    "nf4 uint4",
    "mxfp float8_e4m3",
    "mxfp float6_e2m3",
    "mxfp float4_e2m1",
]


def _quantizer(values: Array, form: str, **options: Any) -> Callable[[], hr.QuantizedTensor]:
    scheme, storage, *scale_type = form.split()
    return partial(hr.quantize, values, scheme, storage=storage, scale_type=next(iter(scale_type), None), **options)


def _normal(*shape: int) -> Array:
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def _against_peers(values: Array) -> Iterator[list[str]]:
    for peer in list(all_peers(values)):
        ours, row = _quantizer(values, peer.form), [peer.form, peer.name]
        for own, other in ((ours, peer.quantize), (ours().dequantize, peer.dequantize)):
            times = best_times({"ours": own, "theirs": other}, rounds=7)
            row += [f"{ms(times['ours'])} / {ms(times['theirs'])}", ratio(times["theirs"], times["ours"])]
        yield row


def _int4_blocks(shape: tuple[int, int]) -> Iterator[list[str]]:
    """gguf-py has only blocks of 32 and one thread, so it does the same job in every row."""
    values = _normal(*shape)
    theirs = partial(gguf.quantize, values, gguf.GGMLQuantizationType.Q4_0)
    for block_size in (16, 32, 64, 128):
        ours = partial(_quantizer, values, "per_block_affine int4 float16", block_size=block_size)
        times = best_times({"theirs": theirs, "one": ours(threads=1), "default": ours()})
        cells = [f"{ms(times[threads])}, {ratio(times['theirs'], times[threads])}" for threads in ("one", "default")]
        yield [f"{shape[0]} x {shape[1]}", str(block_size), ms(times["theirs"]), *cells]


def _against_the_limit(values: Array) -> Iterator[list[str]]:
    small = values[:64, :64].copy()
    for form in _FORMS:
        quantize, quantize_small = _quantizer(values, form), _quantizer(small, form)
        times = best_times(
            {"q": quantize, "d": quantize().dequantize, "fill": partial(np.full, values.shape, 1, np.float32)}
        )
        tiny = best_times({"q": quantize_small, "d": quantize_small().dequantize}, calls=200)
        yield [
            form,
            ms(times["q"]),
            ms(times["d"]),
            ratio(times["d"], times["fill"]),
            f"{us(tiny['q'])} / {us(tiny['d'])}",
        ]


def _against_the_last_axis(values: Array) -> Iterator[list[str]]:
    cube, ragged, narrow = values.reshape(64, 512, 512), _normal(4099, 4093), values.astype(ml_dtypes.bfloat16)
    for form in _FORMS[1:]:
        cases = {
            "last": (values, -1),
            "first": (values, 0),
            "middle": (cube, 1),
            "partial": (ragged, -1),
            "bfloat16": (narrow, -1),
        }
        makers = {
            name: _quantizer(array, form, axis=axis)
            for name, (array, axis) in cases.items()
            if (name, form[:4]) != ("partial", "mxfp")
        }
        both = [
            best_times(makers, rounds=7),
            best_times({name: make().dequantize for name, make in makers.items()}, rounds=7),
        ]
        yield [
            form,
            *(
                " / ".join(ratio(t[name], t["last"]) for t in both) if name in makers else "-"
                for name in list(cases)[1:]
            ),
        ]


def _spare_memory(rows: int) -> list[str]:
    values, worst, slowest = _normal(rows, 4096), 0, 0.0
    for form in _FORMS:
        quantize = _quantizer(values, form)
        tracemalloc.start()
        tensor = quantize()
        worst = max(worst, tracemalloc.get_traced_memory()[1] - tensor.nbytes)
        tracemalloc.reset_peak()
        tensor.dequantize()
        worst = max(worst, tracemalloc.get_traced_memory()[1] - tensor.nbytes - values.nbytes)
        tracemalloc.stop()
        slowest = max(slowest, best_times({"q": quantize}, rounds=3)["q"])
    return [f"{rows} x 4096", f"{worst / 2**20:.1f}", f"{slowest / values.size * 1e9:.2f}"]


def main() -> None:
    values = _normal(4096, 4096)
    header = ["Form", "Peer", "Quantize, ours / theirs", "Speed-up", "Dequantize, ours / theirs", "Speed-up"]
    print_table("4096 x 4096 float32, in milliseconds", header, _against_peers(values))
    header = ["Shape", "Block size", "gguf-py Q4_0", "One thread", "Default threads"]
    rows = (row for shape in ((2816, 5632), (11008, 1152)) for row in _int4_blocks(shape))
    print_table("Quantizing int4 blocks on other shapes, in milliseconds", header, rows)
    header = ["Form", "Quantize, ms", "Dequantize, ms", "Dequantize / fill", "64 x 64, in microseconds"]
    print_table("Against filling a fresh array", header, _against_the_limit(values))
    header = ["Form", "Axis 0", "Middle axis", "Partial blocks", "bfloat16 input"]
    print_table("Time against the last axis, to quantize / dequantize", header, _against_the_last_axis(values))
    header = ["Shape", "MiB beyond input and output", "Nanoseconds to quantize an element"]
    print_table("The worst of all forms", header, map(_spare_memory, (4096, 40960)))
