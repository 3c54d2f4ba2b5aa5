import subprocess
import sys
from pathlib import Path

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

ROOT = Path(__file__).parent.parent


def python(*arguments, cwd=ROOT, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, **options)


def examples(count):
    """So many for a property test in a full run, and fewer by as much as the profile has fewer."""
    return settings(max_examples=count * settings().max_examples // settings.get_profile("seeded").max_examples)


def assert_same_bits(actual, expected):
    """Any NaN matches a NaN. All else, the sign of zero included, has to be identical."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if actual.dtype == np.float32:
        actual, expected = (np.where(np.isnan(array), np.float32("nan"), array) for array in (actual, expected))
    np.testing.assert_array_equal(*(np.frombuffer(array.ravel().tobytes(), np.uint8) for array in (actual, expected)))


@st.composite
def mutated(draw, originals):
    """One of some byte strings, with a few bytes changed, dropped or added."""
    data = bytearray(originals[draw(st.integers(0, len(originals) - 1))])
    # Files are mostly padding, so the bytes at either end, and those that are not zero, get the attention.
    places = [at for at, byte in enumerate(data) if byte or at < 200 or at > len(data) - 200] or [0]
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.sampled_from(places))
        new = draw(
            st.sampled_from([b"\0", b"\1", b"\2", b"\x40", b"\x80", b"\xff", b"\xff" * 8]) | st.binary(max_size=2)
        )
        data[at : at + draw(st.sampled_from([len(new), len(new), len(new), 1]))] = new
    return bytes(data)


def inputs_of(suite, operation, *, valid):
    chosen = (v for v in suite if v.operation == operation and v.expect and ("ok" in v.expect) == valid)
    return [bytes.fromhex(vector.request["hex"]) for vector in chosen if len(vector.request["hex"]) < 40_000]
