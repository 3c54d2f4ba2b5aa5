"""A port in this process, where a debugger and a coverage tool can see it."""

import json
import traceback
from collections.abc import Callable

from conformance.runner.asking import Question
from conformance.runner.port import PROTOCOL, Port
from conformance.runner.replies import REPLY_KINDS
from conformance.suite import DEFAULT_TIMEOUT, Json

Answer = Callable[[Json], Json]


class FunctionPort(Port):
    """`answer` maps a request to its reply, both without `seq`."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("ADAPTER", DEFAULT_TIMEOUT)
        self.answer = answer

    def _start(self) -> Json:
        return self.answer({"op": "hello", "protocol": PROTOCOL})

    def _send(self, question: Question) -> None:
        pass

    def _receive(self, question: Question) -> tuple[Json, str]:
        request = json.loads(json.dumps(question.staged.request, default=bytes.hex))
        try:
            reply = json.loads(json.dumps(self.answer(request)))
        except Exception:
            return {"bug": traceback.format_exc()}, ""
        is_reply = isinstance(reply, dict) and len(reply.keys() & set(REPLY_KINDS)) == 1
        return reply if is_reply else {"bug": f"not a reply: {reply!r}"}, ""
