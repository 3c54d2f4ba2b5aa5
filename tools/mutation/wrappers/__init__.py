"""Ports whose faults show only at size. Each wraps the reference, and changes its requests or its replies."""

KINDS = {
    "own-kernel": "The kernel for one block size is wrong.",
    "first-part-only": "Only the first part of the result is written.",
    "tail-after-tile": "What follows the last full tile is left out.",
    "lanes-swapped": "A vector loop that only long inputs enter swaps neighbours.",
    "tail-not-written": "The tail after a vector loop is never written.",
    "workers-drop-remainder": "Work is split evenly, and the remainder is dropped.",
    "narrow-index": "An index or a count is held in 8 or 16 bits.",
    "fixed-metadata-read": "Metadata has to fit in a read of fixed size.",
    "chunk-crossed": "A buffer is lost beyond the first chunk.",
    "one-read": "One `read` of a pipe is taken for a full one.",
    "32-bits": "An offset, a size or a bit position is held in 32 bits.",
    "contents-unchecked": "Buffer contents are checked in a bare tensor, but not in a container.",
    "mark-dropped": "A byte-order mark is dropped from the start of an array's element.",
}
