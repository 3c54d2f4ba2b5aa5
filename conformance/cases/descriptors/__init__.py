"""Cases for tensor descriptors."""
