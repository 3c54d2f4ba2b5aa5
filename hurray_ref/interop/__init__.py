"""Bridges to other libraries and formats. Each module imports its library only when it is used."""
