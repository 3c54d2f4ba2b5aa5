"""Helpers of the generated writers."""

from hurray_ref.wire.errors import InvalidArgumentError


def fitting(count: int, width: int, name: str) -> int:
    """A count or length, if its field can hold it."""
    if count >> 8 * width:
        raise InvalidArgumentError(f"Too large to encode: {name} would be {count}, above {256**width - 1}.")
    return count


def inconsistency(record: object, expectation: str) -> InvalidArgumentError:
    name = record.__name__ if isinstance(record, type) else type(record).__name__
    return InvalidArgumentError(f"{name} needs {expectation}.")


def with_sentinel(values: tuple[int | None, ...], sentinel: int) -> list[int]:
    return [sentinel if value is None else value for value in values]
