"""Cases for quantization descriptors on their own."""
