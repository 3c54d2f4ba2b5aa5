"""NumPy kernels: packing, quantizing and dequantizing, one cache-sized piece at a time.

They are tuned for speed, so do not port from them. `conformance/cases/oracle/` has the same arithmetic as plain
formulas: `numbers.py` for what codes are worth, `packing.py` for their bits, and `conventions.py` for choosing scales.
"""
