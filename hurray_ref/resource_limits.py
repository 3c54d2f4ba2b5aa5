"""Bounds on what a few bytes of input may make us do."""

from dataclasses import dataclass

from hurray_ref.wire.errors import LimitError


@dataclass(slots=True)
class Limits:
    """The limits of this process. Change them on `hurray_ref.limits`, as in `hr.limits.max_dense_bytes = 2**36`."""

    max_descriptor_bytes: int = 1 << 20
    """The longest descriptor in a stream or file. The longest without private or later fields has about 12 KiB."""

    max_dense_bytes: int = 1 << 31
    """The largest array that a broadcast, sparse, paged or composite tensor may always grow into."""

    max_expansion: int = 1024
    """A larger array is still made if it is at most this many times the size of the tensor's buffers."""

    def descriptor_error(self, length: int, offset: int) -> LimitError:
        return LimitError(f"A descriptor of {length} bytes is above hr.limits.max_descriptor_bytes.", offset=offset)

    def check_dense(self, dense_bytes: int, stored_bytes: int) -> None:
        if dense_bytes > self.max_dense_bytes and dense_bytes > stored_bytes * self.max_expansion:
            raise LimitError(
                f"{stored_bytes} stored bytes would become an array of {dense_bytes} bytes. "
                "Raise hr.limits.max_dense_bytes if that is intended."
            )


limits = Limits()
