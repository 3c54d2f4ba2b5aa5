"""What codes are worth, as the reference computes it."""

import math
from collections.abc import Iterator

import ml_dtypes
import numpy as np

import hurray_ref as hr
from hurray_ref.kernels.dequantizing import levels
from hurray_ref.kernels.dtypes import DTYPES
from tools.pages.markdown import Files, code, page, table
from tools.pages.svg import Figure

_WIDTH, _HEIGHT, _LEFT = 460, 150, 64
_FORMULAS = """\
| Scheme | Value of a code `q` | Parameters |
|---|---|---|
| Per-tensor affine | `scale * float32(q - zero_point)` | In the descriptor |
| Per-channel affine | `scale[c] * float32(q - zero_point[c])` | `c` is the element's index along `axis` |
| Per-block affine | `scale[b] * float32(q - zero_point[b])` | `b` is its [block](arrangement.md#blocks-and-scales) |
| NF4 | `scale[b] * levels[q]` | The same, with float32 scales |
| MXFP | `scale[b] * float32(q)` | The same, with `float8_e8m0` scales |

Signed codes are in two's complement. The subtraction is exact, and its result is rounded to float32. A narrow scale
is widened to float32, and the product is one float32 multiplication, with ties to even and with subnormals and the
sign of zero kept. Zero points are int32, and a symmetric scheme has none. That of a block may be any int32, so
subtract in 64 bits. Each buffer of parameters is a flat array that starts at byte 0. If both indices name one
buffer, the zero points follow the scales without a gap."""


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


def _float_type(tag: hr.ElementType, files: Files) -> Iterator[str]:
    name, info, values = tag.name.lower(), ml_dtypes.finfo(DTYPES[tag]), levels(tag).tolist()
    is_signed = tag.bits > info.nexp + info.nmant
    values = values[: len(values) // 2] if is_signed else values
    bias = 1 - info.minexp if is_signed else -info.minexp
    special = (
        "; ".join(f"`{n:#04x}` is {v}" for n, v in enumerate(values) if not math.isfinite(v)) or "all codes are finite"
    )
    yield f"## {name}"
    if is_signed:
        yield (
            f"From the top: a sign bit, {info.nexp} bits of exponent `e`, and {info.nmant} of mantissa `m`. The "
            f"magnitude is `2 ** (e - {bias}) * (1 + m / {2**info.nmant})`, or `2 ** {1 - bias} * m / "
            f"{2**info.nmant}` where `e` is 0. Without the sign, {special}."
        )
    else:
        yield f"The code `e` is `2 ** (e - {bias})`, and {special}. The spec bans both end codes."
    yield _plot(name, values, logarithmic=tag.bits == 8).add_to(files, f"values-{name}")
    columns = 2**info.nmant if is_signed else 8
    rows = (
        [f"`{start:#04x}`", *(f"{v:.6g}" for v in values[start : start + columns])]
        for start in range(0, len(values), columns)
    )
    yield table(["Code", *(f"+{n}" for n in range(columns))], rows)


def pages() -> Files:
    files, narrow = Files(), [tag for tag in hr.ElementType if tag.kind == "float" and tag.bits <= 8]
    table_of_levels = np.array(hr.Nf4.levels, np.float32)
    listed = (
        f"{n:2d}  0x{bits:08x}  {level!r}"
        for n, (bits, level) in enumerate(zip(table_of_levels.view(np.uint32).tolist(), hr.Nf4.levels, strict=True))
    )
    files["numbers.md"] = page(
        "Numbers",
        "## Dequantization",
        _FORMULAS,
        "Without a scheme, an element widens to the nearest float32. `float16` is IEEE 754's binary16, `bfloat16` is "
        "the top half of a float32, and a boolean is 0 or 1.",
        "## NF4",
        _plot("nf4", list(hr.Nf4.levels), logarithmic=False).add_to(files, "values-nf4"),
        "Each code, with the bits and the value of its float32 level:",
        code(listed),
        *(block for tag in narrow for block in _float_type(tag, files)),
    )
    return files
