"""The root of all refusals, and those that no rule of the format stands behind."""

from __future__ import annotations

from typing import ClassVar


class HurrayError(ValueError):
    """A refusal of input.

    `code` names the kind of fault. Where they apply, `rule` is the id of the broken rule, `field` is the
    path of the field at fault, and `offset` is its position in the input.
    """

    code: ClassVar[str]

    def __init__(
        self, message: str, *, rule: str | None = None, offset: int | None = None, field: str | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.rule, self.offset, self.field = message, rule, offset, field

    def __str__(self) -> str:
        place = [f"rule {self.rule}"] if self.rule else []
        place += [f"byte {self.offset}"] if self.offset is not None else []
        return f"{self.message} [{', '.join(place)}]" if place else self.message


class InvalidArgumentError(HurrayError):
    """An argument has a value that makes no sense."""

    code = "invalid_argument"


class ArgumentTypeError(InvalidArgumentError, TypeError):
    """An argument, or a tensor, is of the wrong type."""

    code = "wrong_type"


class UnsupportedError(HurrayError):
    """The input is valid, but the operation has no meaning for it."""

    code = "unsupported"


class LimitError(HurrayError):
    """The input may be valid, but passes one of the adjustable `Limits`."""

    code = "limit_exceeded"
