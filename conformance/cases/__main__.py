"""Writes the vectors and the recipes. With the argument `small`, the recipes are left as they are."""

import sys

from conformance.cases.large.sealing import recipe_file
from conformance.cases.publishing import vector_files
from conformance.suite import RECIPES, VECTORS

files = vector_files()
for outdated in VECTORS.glob("*.jsonl"):
    outdated.unlink()
for name, data in files.items():
    (VECTORS / name).write_bytes(data)
if sys.argv[1:] != ["small"]:
    RECIPES.write_bytes(recipe_file())
