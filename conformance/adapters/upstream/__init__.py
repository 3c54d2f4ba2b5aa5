"""Adapters for the libraries of Hurray's makers, each with a list of its known failures."""
