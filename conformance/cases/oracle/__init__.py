"""A slow, scalar second statement of the arithmetic of the format, made to be read beside the spec."""
