"""Writes `docs/reference/` from the grammar, the vectors and the data in `spec/`. Run it through `make generate`."""
