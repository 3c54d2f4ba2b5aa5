"""What codes are worth, as the reference computes it."""

import math
from collections.abc import Iterator

import ml_dtypes
import numpy as np

import hurray_ref as hr
from hurray_ref.kernels.dequantizing import levels
from hurray_ref.kernels.dtypes import DTYPES
from tools.pages.markdown import Files, table
from tools.pages.svg import Figure
from tools.pages.templating import render

_WIDTH, _HEIGHT, _LEFT = 460, 150, 64
# How many low bits of a code choose its column, if it has no mantissa.
_COLUMN_BITS = 3


def _plot(name: str, values: list[float], *, logarithmic: bool) -> Figure:
    figure = Figure(f"The value of each code of {name}")
    points = [
        (n, math.log2(v) if logarithmic else v)
        for n, v in enumerate(values)
        if math.isfinite(v) and (v > 0 or not logarithmic)
    ]
    low, high = min(y for _, y in points), max(y for _, y in points)

    def place(x: float, y: float) -> tuple[float, float]:
        return _LEFT + 6 + x / (len(values) - 1) * _WIDTH, 8 + (high - y) / (high - low) * _HEIGHT

    figure.line((_LEFT, 0), (_LEFT, _HEIGHT + 14), (_LEFT + _WIDTH + 12, _HEIGHT + 14))
    for y in (low, round((low + high) / 2), high):
        figure.text(_LEFT - 5, place(0, y)[1], f"{2**y if logarithmic else y:.3g}", "end", font=11)
    for x in (0, len(values) // 2, len(values) - 1):
        figure.text(place(x, low)[0], _HEIGHT + 24, f"{x:#04x}", font=11)
    figure.text(_LEFT + 12, 8, f"{name}, on a log scale" if logarithmic else name, "start")
    for point in points:
        figure.dot(*place(*point))
    return figure


def _value(value: float) -> str:
    return f"{value:.6g}".replace("nan", "NaN").replace("inf", "infinity")


def _grid(tag: hr.ElementType, column_bits: int, row_title: str, *, is_signed: bool) -> str:
    values, width, row_bits = levels(tag).tolist(), 1 << column_bits, tag.bits - column_bits

    def row(start: int) -> list[str]:
        bits = f"{start // width:0{row_bits}b}"
        codes = f"`{start:#04x}`&nbsp;to&nbsp;`{start + width - 1:#04x}`"
        return [
            f"`{bits[0]}`&nbsp;`{bits[1:]}`" if is_signed else f"`{bits}`",
            codes,
            *map(_value, values[start:][:width]),
        ]

    columns = (f"`{low:0{column_bits}b}`" for low in range(width))
    return table([row_title, "Codes in hex", *columns], map(row, range(0, len(values), width)))


def _float_type(tag: hr.ElementType, files: Files) -> Iterator[str]:
    name, info, values = tag.name.lower(), ml_dtypes.finfo(DTYPES[tag]), levels(tag).tolist()
    is_signed = tag.bits > info.nexp + info.nmant
    values = values[: len(values) // 2] if is_signed else values
    yield f"## {name}"
    if is_signed:
        bias, steps = 1 - info.minexp, 2**info.nmant
        finite = (
            "The table shows which codes are not finite." if not all(map(math.isfinite, values)) else "All are finite."
        )
        yield (
            f"From the top, a code has a sign bit, {info.nexp} bits of exponent e, and {info.nmant} of mantissa m. Its "
            f"magnitude is 2<sup>e - {bias}</sup> &times; (1 + m / {steps}), or 2<sup>{1 - bias}</sup> &times; m / "
            f"{steps} where e is 0. {finite} The plot has the codes whose sign bit is 0."
        )
    else:
        yield (
            f"The code e is worth 2<sup>e - {-info.minexp}</sup>, except that the last is NaN. There is no sign, so no "
            "code is negative. The spec bans the first and the last code."
        )
    yield _plot(name, values, logarithmic=tag.bits == 8).add_to(files, f"values-{name}")
    top, low = ("sign and exponent", "mantissa") if is_signed else ("high bits", "low bits")
    yield (
        f"A row gives the {top} of a code in binary, and a column its {low}. The cell is the value of that code, to "
        "six digits."
    )
    yield _grid(tag, info.nmant or _COLUMN_BITS, top.capitalize(), is_signed=is_signed)


def _integers(bits: int) -> str:
    tags = [tag for tag in hr.ElementType if tag.bits == bits and tag.kind in ("signed", "unsigned")]
    rows = ([f"`{n:0{bits}b}`", f"`{n:#04x}`", *(int(levels(tag)[n]) for tag in tags)] for n in range(1 << bits))
    return table(["Code", "In hex", *(f"`{tag.name.lower()}`" for tag in tags)], rows)


def _nf4() -> str:
    patterns = np.array(hr.Nf4.levels, np.float32).view(np.uint32).tolist()
    rows = ([f"`{n:04b}`", f"`{n:#04x}`", level, f"`{patterns[n]:#010x}`"] for n, level in enumerate(hr.Nf4.levels))
    return table(["Code", "In hex", "Level", "Bits of the level"], rows)


def pages() -> Files:
    files, narrow = Files(), [tag for tag in hr.ElementType if tag.kind == "float" and tag.bits <= 8]
    widths = sorted(tag.bits for tag in hr.ElementType if tag.kind == "signed" and tag.bits < 8)
    files["numbers.md"] = render(
        "numbers",
        integers=map(_integers, widths),
        nf4_plot=_plot("nf4", list(hr.Nf4.levels), logarithmic=False).add_to(files, "values-nf4"),
        nf4=_nf4(),
        floats=[block for tag in narrow for block in _float_type(tag, files)],
    )
    return files
