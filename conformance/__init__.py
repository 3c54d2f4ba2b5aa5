"""The Hurray conformance suite: cases, the vectors built from them, and the runner that judges a port."""
