"""Renderings of verdicts. Whatever a port has said is untrusted text in each of them."""
