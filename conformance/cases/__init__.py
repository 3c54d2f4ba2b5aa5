"""The source of the vectors. Each case states its input as fields, and its own verdict.

Construct builds the bytes, the scalar oracle works out the numbers, and the Kaitai parser confirms the
result. The reference has no part in it. Bounds and lists of allowed types are written out here on purpose:
a case that took them from the grammar could not catch a mistake in the grammar.
"""
