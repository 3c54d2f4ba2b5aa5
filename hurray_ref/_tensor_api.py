"""The public names that need NumPy."""

from hurray_ref.containers.file_reader import File, load, open
from hurray_ref.containers.file_writer import FileWriter, save
from hurray_ref.containers.metadata import TypedList, Uint64
from hurray_ref.containers.stream import read_stream, write_stream
from hurray_ref.interop.scipy import from_scipy, to_scipy
from hurray_ref.tensors.composite import Composite
from hurray_ref.tensors.quantize import quantize
from hurray_ref.tensors.tensor import BoolTensor, FloatTensor, IntTensor, Kind, PlainTensor, QuantizedTensor, Tensor

__all__ = [
    "BoolTensor",
    "Composite",
    "File",
    "FileWriter",
    "FloatTensor",
    "IntTensor",
    "Kind",
    "PlainTensor",
    "QuantizedTensor",
    "Tensor",
    "TypedList",
    "Uint64",
    "from_scipy",
    "load",
    "open",
    "quantize",
    "read_stream",
    "save",
    "to_scipy",
    "write_stream",
]
