"""Judges a port: starts its adapter, sends it the vectors' requests, and grades what it answers."""
