"""The reference's answers, for the ports of these tests.

Importing the reference takes longer than most tests do. So `hello` and the vectors of the quantization profile, which
the reference passes, are answered from the suite's files.
"""

import json
from pathlib import Path

VECTORS = Path(__file__).parents[2] / "conformance/vectors"
MANIFEST = json.loads((VECTORS / "manifest.json").read_bytes())
HELLO = {"name": "recorded", "version": "1", **{key: list(MANIFEST[key]) for key in ("profiles", "features")}}


def _key(request):
    return request["op"], request.get("hex") or json.dumps(request.get("descriptor"))


def _ruling(vector):
    return vector.get("expect") or vector["readings"][MANIFEST["points"][vector["point"]]["ruling"]]


_RECORDED = {
    _key(vector["request"]): _ruling(vector)
    for vector in map(json.loads, (VECTORS / "quant.jsonl").read_text().splitlines())
}


def answer(request):
    if request["op"] == "hello":
        return {"ok": dict(HELLO)}
    if recorded := _RECORDED.get(_key(request)):
        # A copy, as a faulty port changes it.
        return json.loads(json.dumps(recorded))
    from hurray_ref import adapter

    return adapter.answer(request)
