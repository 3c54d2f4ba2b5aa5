"""Plain text that is safe to put anywhere."""

from collections.abc import Sequence


def printable(text: object) -> str:
    """Spells out terminal escapes, direction overrides and whatever else XML or a reader could trip on."""
    if (whole := str(text)).isprintable():
        return whole
    return "".join(c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in whole)


def one_line(text: object, limit: int = 600) -> str:
    whole = str(text)
    # Escapes make it longer, so it is cut twice.
    spelled = printable(whole[:limit]).replace("\n", "\\n")
    return spelled[:limit] + ("..." if max(len(whole), len(spelled)) > limit else "")


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def hex_dump(data: bytes, start: int = 0, length: int = 0, label: str = "", *, max_rows: int = 8) -> list[str]:
    """Rows of 16 bytes around a marked range, with carets under it. The range may lie past the end."""
    marked = range(start, start + length)
    row_count = -(-max(len(data), min(marked.stop, len(data) + 1)) // 16)
    first = max(0, min(start // 16 - max_rows // 2, row_count - max_rows))
    lines = ["..."] if first else []
    for row in range(first, min(first + max_rows, row_count)):
        offsets = range(16 * row, 16 * row + 16)
        lines.append(f"{offsets.start:5d}  {data[offsets.start : offsets.stop].hex(' ')}".rstrip())
        carets = " ".join("^^" if offset in marked else "  " for offset in offsets).rstrip()
        if carets:
            lines.append(f"       {carets} {label if start in offsets else ''}".rstrip())
    return [*lines, "..."] if first + max_rows < row_count else lines or ["(no bytes)"]
