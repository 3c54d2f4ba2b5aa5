"""Tensors: descriptors with their buffers, told apart by what their elements mean."""
