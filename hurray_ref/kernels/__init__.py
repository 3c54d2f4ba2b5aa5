"""NumPy kernels: packing, quantizing and dequantizing, one cache-sized piece at a time."""
