"""Differential fuzzing: new inputs, valid and nearly so, put to a port and to the reference."""
