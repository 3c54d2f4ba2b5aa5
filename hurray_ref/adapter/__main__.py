import gc
import json
import os
import sys

from hurray_ref.adapter import answer

_READ_SIZE = 1 << 20

# A long array of metadata is a great many objects, and none of them is in a cycle.
gc.set_threshold(1_000_000)
with os.fdopen(sys.stdin.fileno(), "rb", _READ_SIZE) as requests:
    for line in requests:
        request = json.loads(line)
        reply = {"seq": request["seq"], **answer(request)}
        if isinstance(reply.get("ok"), str):
            # Hex and decimals need no escaping, which would take longer than most answers do.
            parts = ['\n{"seq":', json.dumps(reply["seq"]), ',"ok":"', reply["ok"], '"}\n']
        else:
            parts = ["\n", json.dumps(reply, check_circular=False), "\n"]
        sys.stdout.writelines(parts)
        sys.stdout.flush()
