"""Moves a model from one file format to another, a tensor at a time."""
