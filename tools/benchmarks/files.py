"""Saving and loading, in a folder that lives in memory."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import hurray
import numpy as np
from safetensors import numpy as safetensors
from safetensors import safe_open

import hurray_ref as hr
from hurray_ref.kernels.dtypes import Array
from tools.benchmarks.samples import mixed_model
from tools.benchmarks.timing import best_times, ms, print_table, ratio


def _read_every_byte(arrays: Iterable[Array]) -> int:
    return sum(int(array.max()) for array in arrays)


def _saving_row(label: str, arrays: dict[str, Array], folder: Path) -> list[str]:
    ours, theirs = partial(hr.save, folder / "ours", arrays), partial(safetensors.save_file, arrays, folder / "safe")
    times = best_times({"ours": ours, "theirs": theirs}, rounds=7)
    return [label, ms(times["ours"]), ms(times["theirs"]), ratio(times["ours"], times["theirs"])]


def _rows(label: str, arrays: dict[str, Array], folder: Path) -> Iterator[list[str]]:
    ours, theirs, safe, plain = (str(folder / name) for name in ("ours", "theirs", "safe", "plain"))
    name = list(arrays)[len(arrays) // 2]

    def write_plainly() -> None:
        with Path(plain).open("wb") as file:
            file.writelines(array.data for array in arrays.values())

    jobs: dict[str, dict[str, Callable[[], object]]] = {
        "Save": {
            "ours": lambda: hr.save(ours, arrays),
            "pyhurray": lambda: hurray.save(theirs, {key: hurray.from_numpy(array) for key, array in arrays.items()}),
            "safetensors": lambda: safetensors.save_file(arrays, safe),
            "plain": write_plainly,
        },
        "Load and read": {
            "ours": lambda: _read_every_byte(tensor.to_numpy() for tensor in hr.load(ours).values()),
            "pyhurray": lambda: _read_every_byte(map(np.asarray, hurray.load(theirs).values())),
            "safetensors": lambda: _read_every_byte(safetensors.load_file(safe).values()),
        },
        "Open and read one": {
            "ours": lambda: _read_every_byte([hr.open(ours)[name].to_numpy()]),
            "pyhurray": lambda: _read_every_byte([np.asarray(hurray.load(theirs, names=[name])[name])]),
            "safetensors": lambda: _read_every_byte([safe_open(safe, "np").get_tensor(name)]),
        },
    }
    for job, rivals in jobs.items():
        times = best_times(rivals, rounds=7)
        yield [f"{job}, {label}", *(ms(times[rival]) if rival in times else "-" for rival in jobs["Save"])]


def main() -> None:
    random = np.random.default_rng(0)
    large = {f"w{n}": random.random((4096, 4096), np.float32) for n in range(4)}
    small = {f"model.layers.{n}.weight": random.random((1 + n % 16, 32), np.float32) for n in range(10_000)}
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        rows = (
            row
            for label, arrays in (("4 of 64 MiB", large), ("10,000 of 1 KiB", small))
            for row in _rows(label, arrays, Path(folder))
        )
        print_table("Files, in milliseconds", ["Job", "Ours", "pyhurray", "safetensors", "Plain write"], rows)
        models = {
            "10,000 of 1 KiB": small,
            "10,000 mixed": mixed_model(10_000),
            "100,000 mixed": mixed_model(100_000),
            "10,000, no two of one shape": {
                str(n): np.ones((1 + n % 100, 1 + n // 100), np.uint8) for n in range(10_000)
            },
        }
        rows = (_saving_row(label, arrays, Path(folder)) for label, arrays in models.items())
        print_table("Saving small tensors, in milliseconds", ["Tensors", "Ours", "safetensors", "Ours / theirs"], rows)
