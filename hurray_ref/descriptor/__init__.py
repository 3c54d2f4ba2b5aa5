"""The tensor descriptor, with the rules that cross its sections. Nothing here needs NumPy."""
