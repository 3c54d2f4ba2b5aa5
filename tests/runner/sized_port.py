"""Ports that go wrong at size, or on disk: `python sized_port.py FAULT`. All else is the reference's."""

import importlib
import json
import os
import sys
import time
from pathlib import Path

from recorded import answer

FAULT = sys.argv[1]
NEW_CLAIMS = {"disk", "large_files", "packs_batches", "packs_quantized", "checks_packing"}
KEPT = 5000


def on_disk(request):
    out = Path(request.get("out", ""))
    if FAULT == "never-opens":
        return {"ok": {"tensors": []}}
    if FAULT == "hangs":
        time.sleep(600)
    if FAULT == "closes-early":
        with Path(request["path"]).open("rb", buffering=0) as pipe:
            return {"error": pipe.read(1).hex()}
    reply = answer(request)
    if FAULT in ("no-out", "pipe-out", "folder-out"):
        out.unlink()
        {"no-out": str, "pipe-out": os.mkfifo, "folder-out": os.mkdir}[FAULT](out)
    if FAULT == "endless-out":
        os.truncate(out, 1 << 42)
    if FAULT == "zeros-by-path" and request.get("want") == "values":
        values = out.read_bytes()
        out.write_bytes(values[: 4 * KEPT].ljust(len(values), b"\0"))
    if FAULT == "second-tensor" and request["name"] == "b" and Path(request["path"]).stat().st_size > 8192:
        out.write_bytes(bytes(out.stat().st_size))
    return reply


def respond(request):
    if "path" in request:
        return on_disk(request)
    reply = answer(request)
    if request["op"] == "hello" and FAULT in ("zeros", "no-new-claims", "codes-only"):
        left_out = NEW_CLAIMS | ({"numerics", "nf4"} if FAULT == "codes-only" else set())
        reply["ok"] |= {key: sorted(set(reply["ok"][key]) - left_out) for key in ("profiles", "features")}
    if FAULT == "zeros" and request["op"] == "tensor.values" and "ok" in reply:
        reply["ok"] = reply["ok"][: 8 * KEPT].ljust(len(reply["ok"]), "0")
    if FAULT == "slow" and request["op"] != "hello":
        time.sleep(1.5)
    return reply


if FAULT == "slow":
    # Its requests are timed, and its start is not.
    importlib.import_module("hurray_ref.adapter")
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"seq": request["seq"], **respond(request)}), flush=True)
