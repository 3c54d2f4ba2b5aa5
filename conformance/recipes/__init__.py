"""Large vectors, which are derived and not stored.

`recipes.jsonl` gives each one's descriptors, and the SHA-256 of its request and of its answer, all in base64.
Its bytes come from SHAKE-128 of its id, and its answer from the array oracle. `cases/large` is the source of the
recipes.
"""
