"""Turns the JSON Schema of a protocol into types for several languages, laid out as their formatters would."""
