"""The two ways in which tensors travel: bare streams, and `.hrry` files with names and an index."""
