"""Measures how well the causes of a run point at the fault that was planted."""
