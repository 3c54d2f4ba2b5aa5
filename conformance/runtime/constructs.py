"""The few constructs that the generated grammar needs beyond Construct's own."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import construct

Function = Callable[[Any], Any]


class RuleError(construct.ConstructError):
    """Its message is the id of the rule."""


@dataclass(frozen=True)
class Span:
    start: int
    stop: int
    codec: construct.Construct
    value: Any


@dataclass
class Trace:
    """Notes where each field lies, by its path, while a structure is built or parsed."""

    spans: dict[str, Span] = field(default_factory=dict)
    path: list[str] = field(default_factory=list)


class _Measuring(io.BytesIO):
    """A stream that is built only for its length, and so is not traced."""


class _Traced(construct.Subconstruct):
    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        return self._trace(lambda: self.subcon._parsereport(stream, context, path), stream, context)

    def _build(self, obj: Any, stream: Any, context: Any, path: str) -> Any:
        return self._trace(lambda: self.subcon._build(obj, stream, context, path), stream, context)

    def _trace(self, action: Callable[[], Any], stream: Any, context: Any) -> Any:
        trace: Trace | None = context._params.get("trace")
        if trace is None or isinstance(stream, _Measuring):
            return action()
        trace.path.append(f".{self.name}" if self.name else f"[{context._index}]")
        start, value, codec = stream.tell(), action(), self.subcon
        while isinstance(codec, construct.Rebuild | construct.IfThenElse):
            codec = codec.subcon if isinstance(codec, construct.Rebuild) else codec.thensubcon
        trace.spans["".join(trace.path).replace(".body", "").lstrip(".")] = Span(start, stream.tell(), codec, value)
        trace.path.pop()
        return value


class Named(_Traced):
    def __init__(self, name: str, subcon: construct.Construct) -> None:
        super().__init__(subcon)
        self.name = name


class Item(_Traced):
    """One element of an array."""


class Rule(construct.Construct):
    """Checked both ways, unless the caller passes `rules=False`."""

    def __init__(self, rule_id: str, holds: Function, when: Function = lambda _: True) -> None:
        super().__init__()
        self.rule_id, self.holds, self.when, self.flagbuildnone = rule_id, holds, when, True

    def _parse(self, stream: Any, context: Any, path: str) -> None:
        if context._params.get("rules", True) and self.when(context) and not self.holds(context):
            raise RuleError(self.rule_id)

    def _build(self, obj: Any, stream: Any, context: Any, path: str) -> None:
        self._parse(stream, context, path)

    def _sizeof(self, context: Any, path: str) -> int:
        return 0


class Call(construct.Construct):
    """A type with parameters. It is looked up late, because types may be recursive."""

    def __init__(self, target: Callable[[], construct.Construct], **arguments: Function) -> None:
        super().__init__()
        self.target, self.arguments = target, arguments

    def _scope(self, context: Any) -> Any:
        inherited = {key: value for key, value in context.items() if key.startswith("_")}
        return construct.Container(inherited, **{name: value(context) for name, value in self.arguments.items()})

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        return self.target()._parsereport(stream, self._scope(context), path)

    def _build(self, obj: Any, stream: Any, context: Any, path: str) -> Any:
        return self.target()._build(obj, stream, self._scope(context), path)


class Parameter(construct.Renamed):
    def __init__(self, name: str) -> None:
        super().__init__(construct.Computed(lambda this: this._[name]), newname=name)


class Window(construct.FixedSized):
    """A type in a run of bytes of stated size. On building, the field named by `rest` fills the run up."""

    def __init__(self, size: Function, subcon: construct.Construct, rest: str | None) -> None:
        super().__init__(size, subcon)
        self.rest = rest

    def _build(self, obj: Any, stream: Any, context: Any, path: str) -> Any:
        built = self.subcon._build(obj, stream, context, path)
        stream.write(context.get(self.rest, b""))
        return built


class Float(construct.FormatField):
    """It also builds from raw bytes, so that a case can hold any NaN."""

    def _build(self, obj: float | bytes, stream: Any, context: Any, path: str) -> Any:
        if not isinstance(obj, bytes):
            return super()._build(obj, stream, context, path)
        stream.write(obj)
        return self.parse(obj)


class Text(construct.Construct):
    """UTF-8 of stated size. It also builds from raw bytes, so that a case can hold broken text."""

    def __init__(self, size: Function) -> None:
        super().__init__()
        self.size = size

    def _parse(self, stream: Any, context: Any, path: str) -> str:
        return str(construct.stream_read(stream, self.size(context), path), "utf-8")

    def _build(self, obj: str | bytes, stream: Any, context: Any, path: str) -> str | bytes:
        stream.write(obj.encode() if isinstance(obj, str) else obj)
        return obj


class WithBody(construct.Subconstruct):
    """Builds a header and its body from one flat mapping."""

    def __init__(self, subcon: construct.Construct, body: str) -> None:
        super().__init__(subcon)
        self.body = body

    def _build(self, obj: Any, stream: Any, context: Any, path: str) -> Any:
        return self.subcon._build({**obj, self.body: obj}, stream, context, path)


class Entry(construct.Subconstruct):
    """Gives a rule to the failures that have no expression."""

    def __init__(self, subcon: construct.Construct, end_of_input: str, bad_text: str = "") -> None:
        super().__init__(subcon)
        self.end_of_input, self.bad_text = end_of_input, bad_text

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        try:
            return self.subcon._parsereport(stream, context, path)
        except construct.StreamError:
            raise RuleError(self.end_of_input) from None
        except UnicodeDecodeError:
            raise RuleError(self.bad_text) from None


def size_of(context: Any, name: str) -> int:
    """The encoded size of a later field of the structure that is being built."""
    if isinstance(value := context[name], bytes | str):
        return len(value.encode() if isinstance(value, str) else value)
    stream = _Measuring()
    context._subcons[name]._build(value, stream, context, name)
    return stream.tell()


def by_case(tag: str, derivations: dict[int, Function]) -> Function:
    return lambda this: derivations[this[tag]](this)
