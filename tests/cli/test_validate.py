import io
import json
import tracemalloc

import hurray
import numpy as np
import pytest

import hurray_ref as hr


def test_it_reports_the_faults_of_all_tensors(command, tmp_path):
    scaled = hr.quantize(np.ones((1, 2), np.float32), "per_channel_affine", scale=1234.5)
    hr.save("m.hrry", {"a": scaled, "fine": np.ones(1), "b": scaled})
    data = bytearray((tmp_path / "m.hrry").read_bytes().replace(np.float32(1234.5).tobytes(), bytes(4)))
    data[4000] = 1
    status, text = command("validate", "m.hrry", "-", "missing", "--json", stdin=data)
    good, bad, missing = json.loads(text.splitlines()[0])["inputs"]
    assert (status, good["valid"], missing["valid"]) == (2, True, None)
    assert [(fault["tensor"], fault["rule"], fault["level"]) for fault in bad["faults"]] == [
        ("a", "per_channel_affine.scales_usable", "must"),
        ("b", "per_channel_affine.scales_usable", "must"),
        (None, "file_header.padding_zero", "strict"),
    ]
    assert (bad["faults"][0]["offset"], bad["faults"][2]["offset"]) == (64, 4000)
    assert command("validate", stdin=data)[0] == 1


def test_what_upstream_writes_fails_only_when_strict(command):
    hurray.save("theirs.hrry", {"w": hurray.from_numpy(np.ones(2, np.float32))}, kv={"k": "v"})
    status, text = command("validate", "theirs.hrry")
    assert (status, "tolerated: " in text, command("validate", "theirs.hrry", "--strict")[0]) == (0, True, 1)


def test_what_is_no_hurray_is_never_valid(command, tmp_path):
    (tmp_path / "empty.hrry").touch()
    assert [command("validate", stdin=data)[0] for data in (b"", b"PK" * 100, b"text")] == [2, 2, 1]
    assert command("validate", "empty.hrry")[0] == 1


@pytest.mark.slow
def test_memory_does_not_grow_with_the_input(command, tmp_path):
    tensors = [
        hr.quantize(np.ones((4096, 4099), np.float32), "per_block_affine", block_size=2),
        np.ones((1 << 23), bool),
    ]
    stream = io.BytesIO()
    hr.write_stream(stream, tensors)
    (tmp_path / "stream").write_bytes(stream.getvalue())
    hr.save("m.hrry", dict(zip("ab", tensors, strict=True)))
    tracemalloc.start()
    status, _ = command("validate", "stream", "m.hrry")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, peak < 12 << 20) == (0, True)
