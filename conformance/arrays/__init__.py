"""The array oracle: the spec's formulas on whole NumPy arrays, with no pieces, threads or packed tables.

It answers the large vectors. The scalar oracle in `cases/oracle` checks it on every small vector, and at sampled
places of each large one.
"""
