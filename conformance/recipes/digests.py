"""The SHA-256 of a request or an answer, in base64."""

import hashlib
import json
from base64 import b64encode
from typing import Any

from conformance.contents import Contents, Patchwork, chunks

# Hashing more than this would take seconds, so such a file is hashed by its islands and always compared in full.
LARGEST_HASHED = 1 << 30


def _of_file(contents: Contents) -> str:
    found = hashlib.sha256()
    if isinstance(contents, Patchwork) and len(contents) > LARGEST_HASHED:
        found.update(json.dumps([len(contents), contents.fill, contents.runs], default=bytes.hex).encode())
    else:
        for chunk in chunks(contents):
            found.update(chunk)
    return found.hexdigest()


def digest(message: Any, out: Contents | None = None) -> str:
    """Of a string itself, or else of compact JSON with sorted keys. A file counts by its own digest."""
    text = message if out is None else [message, _of_file(out)]
    if not isinstance(text, str):
        text = json.dumps(text, sort_keys=True, separators=(",", ":"), default=_of_file)
    return b64encode(hashlib.sha256(text.encode(errors="surrogatepass")).digest()).decode()
