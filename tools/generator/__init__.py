"""Turns a Kaitai Struct grammar into Python. It knows a subset of KSY, and nothing of any one format."""
