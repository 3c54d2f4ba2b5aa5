"""Converts two real models, and checks what comes out. They are downloaded from Hugging Face."""

import shutil
import subprocess
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import hurray
from huggingface_hub import hf_hub_download
from safetensors import deserialize

import hurray_ref as hr
from hurray_ref.conversion.model_quantizer import ModelQuantizer
from hurray_ref.conversion.pipeline import Conversion, read_model
from tools.benchmarks.commands import run
from tools.benchmarks.timing import best_times, ms, print_table, ratio


def _rows(repository: str, folder: Path) -> Iterator[list[str]]:
    source, target = shutil.copy(hf_hub_download(repository, "model.safetensors"), folder), folder / "model.hrry"
    run("hurray_ref", "convert", source, target)
    run("hurray_ref", "convert", target, folder / "back.safetensors")
    if dict(deserialize(Path(source).read_bytes())) != dict(deserialize((folder / "back.safetensors").read_bytes())):
        raise AssertionError(f"The round trip has changed {repository}.")
    for scheme in (tag.name.lower() for tag in hr.SchemeTag):
        times = best_times(
            {
                "ours": partial(run, "hurray_ref", "convert", source, target, "--quantize", scheme),
                "copy": partial(subprocess.run, ["cp", source, folder / "copy"], check=True),
            },
            rounds=5,
        )
        run("hurray_ref", "validate", "--strict", target)
        tracemalloc.start()
        model, quantizer = read_model(Path(source), dequantize=False), ModelQuantizer(scheme, {}, [])
        Conversion(model, target, quantizer).run(lambda _: None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        if set(hurray.load(str(target))) != {item.name for item in model.items}:
            raise AssertionError(f"pyhurray finds other tensors in {repository} as {scheme}.")
        results = [f"{target.stat().st_size / 2**20:.1f}", f"{quantizer.relative_error(*quantizer.norms):.2%}"]
        costs = [ms(times["ours"]), ratio(times["ours"], times["copy"]), ratio(peak, max(i.size for i in model.items))]
        yield [repository.partition("/")[2], scheme, *results, *costs]


def main() -> None:
    header = ["Model", "Scheme", "MiB", "Error", "Milliseconds", "Time / `cp`", "Memory / largest tensor"]
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        repositories = ("sentence-transformers/all-MiniLM-L6-v2", "openai-community/gpt2")
        print_table("Real models", header, (row for name in repositories for row in _rows(name, Path(folder))))
