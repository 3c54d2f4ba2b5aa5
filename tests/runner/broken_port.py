"""Ports with one fault each: `python broken_port.py FAULT`. All else is the reference's."""

import json
import os
import signal
import struct
import subprocess
import sys
import time

from recorded import answer

FAULT = sys.argv[1]
# The request of quant/nf4/decode/axis-1.
TRIGGER = "04010000010000004000000001000000"
ESCAPES = "\x1b[2J\x07\x00\u202e</script><b>|`"


def misbehave(request, reply):
    if FAULT == "crash":
        print("last words", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    if FAULT == "exit":
        sys.exit(3)
    if FAULT in ("hang", "hang-with-child"):
        time.sleep(600)
    while FAULT in ("flood", "flood-stderr"):
        os.write(1 if FAULT == "flood" else 2, b"x" * 65536)
    if FAULT == "broken-json":
        print(f'{{"seq":"{request["seq"]}","ok":nope}}')
    if FAULT == "escapes":
        print(ESCAPES, "x", flush=True)
    replies = {
        "out-of-turn": {**reply, "seq": "99999"},
        "two-kinds": {**reply, "error": "x"},
        "bug": {"seq": request["seq"], "bug": "oops"},
        "unsupported": {"seq": request["seq"], "unsupported": "nf4"},
        "escapes": {"seq": request["seq"], "error": ESCAPES + "\ud800", "message": ESCAPES},
    }
    if FAULT in ("wrong-field", "number"):
        reply["ok"]["descriptor"]["block_size"] = "32" if FAULT == "wrong-field" else 64
    return replies.get(FAULT, reply)


def respond(request):
    reply = {"seq": request["seq"], **answer(request)}
    if request["op"] == "hello":
        changes = {
            "escapes": {"name": ESCAPES},
            "claims-nothing": {"profiles": []},
            "reader-rejects-all": {"profiles": ["reader"]},
            "typo": {"profiles": ["quantisation"]},
            "tier-1": {"profiles": ["quantization"], "features": []},
            "decode-only": {"profiles": ["quantization"], "operations": ["quant.decode"]},
        }
        reply["ok"] |= {"profiles": ["quantization"]} | changes.get(FAULT, {})
    elif FAULT in ("rejects-all", "reader-rejects-all", "skips-all"):
        return {"seq": request["seq"], "unsupported" if FAULT == "skips-all" else "error": "no"}
    elif FAULT == "crashes-always":
        os._exit(1)
    elif FAULT == "other-codes" and "error" in reply:
        reply["error"] = "nope"
    elif FAULT == "version-0" and request.get("hex", "")[2:4] == "00":
        return respond(request | {"hex": request["hex"][:2] + "01" + request["hex"][4:]})
    elif FAULT in ("refuses-wide-axes", "refuses-some-wide-axes") and request["op"] == "quant.decode" and "ok" in reply:
        if int(reply["ok"]["descriptor"].get("axis", 0)) >= (64 if FAULT == "refuses-wide-axes" else 2**31):
            return {"seq": request["seq"], "error": "invalid_quantization"}
    elif FAULT == "scale-1234" and request["op"] == "quant.decode" and "ok" in reply:
        # No vector has such a scale, so only fuzzing can find this.
        if 1234 < struct.unpack(">f", bytes.fromhex(reply["ok"]["descriptor"].get("scale", "00" * 4)))[0] < 1e30:
            reply["ok"]["descriptor"]["scale"] = "3f800000"
    elif FAULT == "pads" and request["op"] == "quant.encode" and "ok" in reply:
        reply["ok"] += "a5a5"
    elif request.get("hex") == TRIGGER:
        return misbehave(request, reply)
    return reply


if FAULT == "hang-with-child":
    child = subprocess.Popen(["sleep", "600"])
    with open(sys.argv[2], "a") as pids:  # noqa: PTH123
        print(os.getpid(), child.pid, file=pids)
held = []
for line in sys.stdin:
    if FAULT == "noise":
        os.write(1, b'log line\n{"level": "info"}\n\xff\xfe' + line.encode() + line.encode() + b"no newline")
        os.write(2, b"warning\n" * 20000)
    text = f"\n{json.dumps(respond(json.loads(line)))}" + ("\r\n" if FAULT == "noise" else "\n")
    if FAULT == "no-flush":
        held.append(text)
    else:
        print(text, end="", flush=True)
print(*held)
