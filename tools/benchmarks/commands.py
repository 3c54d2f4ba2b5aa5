"""The two commands as whole processes, on tiny and on large inputs."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file

import hurray_ref as hr
from tools.benchmarks.samples import mixed_model
from tools.benchmarks.timing import best_times, ms, print_table, us

_PEAK_OF_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(module: str, *arguments: object) -> None:
    # An installed package has its bytecode, so the first round is allowed to write it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-m", module, *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)


def peak_mib(module: str, *arguments: object) -> int:
    """The resident memory of a command's largest process."""
    # A child starts with the peak of its parent, so a small process stands between.
    command = [sys.executable, "-c", _PEAK_OF_COMMAND, sys.executable, "-m", module, *map(str, arguments)]
    return int(subprocess.check_output(command)) >> 10


def _time(module: str, *arguments: object) -> float:
    return best_times({"": partial(run, module, *arguments)}, rounds=5)[""]


def _file_rows(folder: Path) -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    for label, count, shape in (
        ("1 of 16 KiB", 1, (64, 64)),
        ("16 of 16 MiB", 16, (2048, 2048)),
        ("160 of 16 MiB", 160, (2048, 2048)),
        ("10,000 of 1 KiB", 10_000, (4, 64)),
        ("100,000 of 1 KiB", 100_000, (4, 64)),
    ):
        plain, quantized = folder / "plain.hrry", folder / "nf4.hrry"
        hr.save(plain, dict.fromkeys(map(str, range(count)), random.standard_normal(shape, np.float32)))
        commands: list[tuple[object, ...]] = [
            ("convert", plain, quantized, "--quantize", "nf4"),
            ("inspect", quantized),
            ("validate", quantized),
            ("convert", plain, folder / "plain.safetensors"),
        ]
        yield [label, *(ms(_time("hurray_ref", *command)) for command in commands)]


def _small_tensor_rows(folder: Path) -> Iterator[list[str]]:
    """Microseconds for each tensor: of the whole process, and beyond a process that converts one."""
    savers: dict[str, Callable[[Path, dict[str, Any]], None]] = {
        ".hrry": hr.save,
        ".safetensors": lambda path, arrays: save_file(arrays, path),
        ".npz": lambda path, arrays: np.savez(path, **arrays),
    }
    counts = (1, 10_000, 100_000)
    for suffix, save in savers.items():
        jobs = {}
        for count in counts:
            save(source := folder / f"{count}{suffix}", mixed_model(count))
            target = folder / f"{count}-nf4.hrry"
            jobs[str(count)] = partial(run, "hurray_ref", "convert", source, target, "--quantize", "nf4")
        times = best_times(jobs, rounds=3)
        yield [suffix, *(f"{us(times[str(n)] / n)} / {us((times[str(n)] - times['1']) / n)}" for n in counts[1:])]


def main() -> None:
    descriptor = hr.Tensor.from_numpy(np.zeros(3)).descriptor.encode().hex()
    rows = [
        [
            f"`run` against the reference, in at most {peak_mib('conformance.runner', '--impl', 'reference')} MiB",
            ms(_time("conformance.runner", "--impl", "reference")),
        ],
        ["`run --quick` against the reference", ms(_time("conformance.runner", "--impl", "reference", "--quick"))],
        ["`hurray-conformance --help`", ms(_time("conformance", "--help"))],
        ["`hurray-conformance explain` on a vector", ms(_time("conformance", "explain", "quant/nf4/decode/basic"))],
        [
            "`hurray-ref inspect --bytes` on a descriptor",
            ms(_time("hurray_ref", "inspect", "--bytes", "--hex", descriptor)),
        ],
    ]
    print_table("Commands, in milliseconds", ["Command", "Time"], rows)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        header = ["Tensors", "Convert to NF4", "Inspect that", "Validate that", "Convert to safetensors"]
        print_table("`hurray-ref` on files, in milliseconds", header, _file_rows(Path(folder)))
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        title = "Mixed small tensors to NF4, in microseconds each, with / without the start of the process"
        print_table(title, ["Source", "10,000", "100,000"], _small_tensor_rows(Path(folder)))
