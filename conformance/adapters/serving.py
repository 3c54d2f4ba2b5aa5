"""The adapter protocol's loop, for adapters in Python."""

import json
import sys
import traceback
from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]


def serve(
    hello: Json, operations: Mapping[str, Callable[[Json], Any]], refusal: Callable[[Exception], str | None]
) -> None:
    """`refusal` gives the error code of an exception by which the port refuses input, and None for any other."""
    handlers: dict[str, Callable[[Json], Any]] = {
        **operations,
        "hello": lambda _: {**hello, "operations": list(operations)},
    }
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = {"ok": handlers[request["op"]](request)}
        except NotImplementedError as error:
            reply = {"unsupported": str(error)}
        except Exception as error:
            code = refusal(error)
            reply = {"error": code, "message": str(error)} if code else {"bug": traceback.format_exc()}
        print(f"\n{json.dumps({'seq': request['seq'], **reply})}", flush=True)
