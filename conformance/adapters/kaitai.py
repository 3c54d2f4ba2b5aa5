"""The official Kaitai parser as a port. It only reads, and knows only the rules that the grammar checks."""

from importlib.metadata import version

from conformance.adapters.serving import Json, serve
from conformance.suite import manifest
from conformance.wire.errors import BrokenRuleError
from conformance.wire.parsing import parse
from conformance.wire.spelling import ENTRY_OF_FAMILY, spell


def _decode(request: Json) -> Json:
    entry = ENTRY_OF_FAMILY[request["op"].partition(".")[0]]
    descriptor, consumed = parse(entry, bytes.fromhex(request["hex"]))
    return {"descriptor": spell(entry, descriptor), "consumed": str(consumed)}


if __name__ == "__main__":
    serve(
        {
            "name": "kaitai",
            "version": version("kaitaistruct"),
            "profiles": ["quantization", "reader"],
            "features": list(manifest()["features"]),
            "grammar_only": True,
        },
        {"quant.decode": _decode, "tensor.decode": _decode},
        lambda error: error.rule.error if isinstance(error, BrokenRuleError) else None,
    )
