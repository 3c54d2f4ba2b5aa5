"""Other libraries' quantizers and dequantizers, each ready to be called on one matrix."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any, NamedTuple

import gguf
import numpy as np
import onnxruntime
from onnx import helper, numpy_helper

import hurray_ref as hr
from hurray_ref.kernels.dtypes import DTYPES, Array


class Peer(NamedTuple):
    name: str
    # The form of ours that does the same job.
    form: str
    quantize: Callable[[], object]
    dequantize: Callable[[], object]


def all_peers(values: Array) -> Iterator[Peer]:
    for name in ("Q8_0", "Q4_0", "MXFP4"):
        kind = gguf.GGMLQuantizationType[name]
        form = "mxfp float4_e2m1" if name == "MXFP4" else f"per_block_affine int{name[1]} float16"
        yield Peer(
            "gguf-py",
            form,
            partial(gguf.quantize, values, kind),
            partial(gguf.dequantize, gguf.quantize(values, kind), kind),
        )
    yield from _onnxruntime(values)
    for module, peers in (("torchao", _torchao), ("bitsandbytes", _bitsandbytes), ("ggml", _ggml)):
        if find_spec(module):
            yield from peers(values)
        else:
            print(f"({module} is not installed, so it is left out.)")


def _onnxruntime(values: Array) -> Iterator[Peer]:
    """It is handed its scales, which we have to find ourselves."""

    def call(operator: str, source: Array, scale: Array, zero: Array, **attributes: Any) -> Callable[[], object]:
        source_type = helper.np_dtype_to_tensor_dtype(source.dtype)
        graph = helper.make_graph(
            [helper.make_node(operator, ["x", "scale", "zero"], ["y"], **attributes)],
            operator,
            [helper.make_tensor_value_info("x", source_type, source.shape)],
            [helper.make_empty_tensor_value_info("y")],
            [numpy_helper.from_array(scale, "scale"), numpy_helper.from_array(zero, "zero")],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
        options = onnxruntime.SessionOptions()
        # Otherwise its idle threads take a core from the rivals, and its outputs are not fresh memory.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        return partial(onnxruntime.InferenceSession(model.SerializeToString(), options).run, None, {"x": source})

    forms: list[tuple[str, tuple[int, ...], dict[str, Any]]] = [
        ("per_tensor_affine", (), {}),
        ("per_channel_affine", (-1,), {"axis": 0}),
        ("per_block_affine", (len(values), -1), {"axis": 1, "block_size": 32}),
    ]
    for scheme, shape, attributes in forms:
        tensor = hr.quantize(values, scheme)
        scale = tensor.scales.reshape(shape)
        zero = np.zeros(scale.shape, DTYPES[tensor.element_type])
        quantize = call("QuantizeLinear", values, scale, zero, **attributes)
        dequantize = call("DequantizeLinear", tensor.codes(), scale, zero, **attributes)
        yield Peer("onnxruntime", f"{scheme} int8", quantize, dequantize)


def _torchao(values: Array) -> Iterator[Peer]:
    import torch
    from torchao.prototype.mx_formats import constants, mx_tensor

    source = torch.from_numpy(values)
    for storage, dtype in {
        "float8_e4m3": torch.float8_e4m3fn,
        "float8_e5m2": torch.float8_e5m2,
        "float6_e2m3": constants.DTYPE_FP6_E2M3,
        "float4_e2m1": torch.float4_e2m1fn_x2,
    }.items():
        quantize = partial(mx_tensor.MXTensor.to_mx, source, dtype, 32)
        yield Peer("torchao", f"mxfp {storage}", quantize, partial(quantize().dequantize, torch.float32))


def _bitsandbytes(values: Array) -> Iterator[Peer]:
    import torch
    from bitsandbytes import functional

    quantize = partial(functional.quantize_4bit, torch.from_numpy(values), blocksize=64, quant_type="nf4")
    yield Peer("bitsandbytes", "nf4 uint4", quantize, partial(functional.dequantize_4bit, *quantize()))


def _ggml(values: Array) -> Iterator[Peer]:
    import ctypes

    import ggml

    library = ggml.lib

    def call(function: str, source: Array, size: int, dtype: Any) -> Array:
        target = np.empty(size, dtype)
        pointers = (ctypes.c_void_p(array.ctypes.data) for array in (source, target))
        getattr(library, function)(*pointers, ctypes.c_int64(values.size))
        return target

    for name, block_bytes in (("q8_0", 34), ("q4_0", 18)):
        quantize = partial(call, f"quantize_row_{name}_ref", values, values.size // 32 * block_bytes, np.uint8)
        dequantize = partial(call, f"dequantize_row_{name}", quantize(), values.size, np.float32)
        yield Peer("ggml", f"per_block_affine int{name[1]} float16", quantize, dequantize)
