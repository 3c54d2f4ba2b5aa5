"""Faults on the far side of a comparison, and faults that only one check can find. Each answers a mutant."""

from conformance.cases.boundaries import composites, descriptors, files, indices, values

CASES = (*descriptors.CASES, *indices.CASES, *values.CASES, *composites.CASES, *files.CASES)
