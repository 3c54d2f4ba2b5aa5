"""Emits the typed codec: a frozen dataclass for each record, with its reader and writer."""
