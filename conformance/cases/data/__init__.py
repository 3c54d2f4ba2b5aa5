"""Cases for what buffers hold: elements, values, and the choice of codes."""
