"""`hurray-conformance check` on a real model, beside the conversion that does the same arithmetic once."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from huggingface_hub import hf_hub_download

import hurray_ref as hr
from tools.benchmarks.commands import peak_mib, run
from tools.benchmarks.timing import best_times, ms, print_table, ratio


def _rows(folder: Path) -> Iterator[list[str]]:
    once, tenfold = folder / "once.hrry", folder / "tenfold.hrry"
    run(
        "hurray_ref",
        "convert",
        hf_hub_download("openai-community/gpt2", "model.safetensors"),
        once,
        "--quantize",
        "nf4",
    )
    hr.save(tenfold, {f"{copy}.{name}": tensor for copy in range(10) for name, tensor in hr.load(once).items()})
    for label, model in (("GPT-2 in NF4", once), ("Ten copies of it in one file", tenfold)):
        check = ("conformance", "check", "--impl", "reference", model)
        convert = ("hurray_ref", "convert", model, folder / "plain.hrry", "--dequantize")
        times = best_times({"check": partial(run, *check), "convert": partial(run, *convert)}, rounds=3)
        yield [label, ms(times["check"]), ratio(times["check"], times["convert"]), str(peak_mib(*check))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        header = ["Model", "Milliseconds", "Time / `convert --dequantize`", "Largest process, MiB"]
        print_table("`check` against the reference", header, _rows(Path(folder)))
