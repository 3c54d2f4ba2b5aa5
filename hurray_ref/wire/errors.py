"""The root of all refusals, and those that no rule of the format stands behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

__all__ = ["ArgumentTypeError", "HurrayError", "InvalidArgumentError", "LimitError", "UnsupportedError"]


class HurrayError(ValueError):
    """A refusal of input.

    `code` names the kind of fault. Where they apply, `rule` is the id of the broken rule, `field` is the
    path of the field at fault, `offset` is its position in the input, and `tensor` is the name of its tensor.
    """

    code: ClassVar[str]
    tensor: str | None = None
    # Where the input ended too soon: how many more bytes the reader needs to go on.
    missing = 0

    def __init__(
        self, message: str, *, rule: str | None = None, offset: int | None = None, field: str | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.rule, self.offset, self.field = message, rule, offset, field

    def __str__(self) -> str:
        place = [f"rule {self.rule}"] if self.rule else []
        place += [f"byte {self.offset}"] if self.offset is not None else []
        owner = "" if self.tensor is None else f"Tensor {self.tensor!r:.80}: "
        return f"{owner}{self.message} [{', '.join(place)}]" if place else owner + self.message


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


@contextmanager
def about(tensor: str) -> Iterator[None]:
    """Gives the refusals inside it the name of their tensor."""
    try:
        yield
    except HurrayError as error:
        error.tensor = tensor
        raise
