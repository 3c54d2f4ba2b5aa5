"""Tries every wrapper and rewrites `results.json`, or tries only those whose ids match the arguments."""

import json
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from conformance.suite import load_suite, of_scale
from tools.mutation.wrappers import container_faults, kernel_faults
from tools.mutation.wrappers.catching import witnesses


def main(patterns: list[str]) -> int:
    every = [*kernel_faults.wrappers(), *container_faults.wrappers()]
    chosen = [wrapper for wrapper in every if any(fnmatchcase(wrapper.id, pattern) for pattern in patterns or ["*"])]
    found = witnesses(chosen, of_scale(load_suite(with_large=True)))
    caught = {wrapper.id for wrapper, _ in tqdm(found, total=len(chosen), unit=" ports", leave=False, disable=None)}
    survivors = [f"Survived: {wrapper.id}" for wrapper in chosen if wrapper.id not in caught]
    print(*survivors, f"{len(chosen)} size-dependent ports, {len(survivors)} survive.", sep="\n")
    if not patterns and not survivors:
        counts = Counter(wrapper.kind for wrapper in chosen)
        Path(__file__).with_name("results.json").write_text(json.dumps(counts, indent=1) + "\n")
    return 1 if survivors or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
