"""Figures. Each has its own background, so it can be read on any page, and follows the reader's colour scheme."""

from html import escape

TONES = 8

_FILLS = "".join(f".t{n}{{fill:hsl({(210 + 360 * 3 * n // TONES) % 360},55%,LIGHTNESS)}}" for n in range(TONES))
_STYLE = (
    "text{font-family:ui-monospace,Menlo,Consolas,monospace;fill:#1c2128}rect,path{stroke:#6e7781}"
    f".card{{fill:#fff;stroke:none}}.blank{{fill:#eff1f3}}circle{{fill:#3b82d6}}{_FILLS.replace('LIGHTNESS', '86%')}"
    "@media(prefers-color-scheme:dark){text{fill:#e6edf3}.card{fill:#161b22}.blank{fill:#272d35}"
    f"{_FILLS.replace('LIGHTNESS', '27%')}}}"
)
_MARGIN = 8


class Figure:
    def __init__(self, title: str) -> None:
        self.title, self.parts, self.width, self.height = title, list[str](), 0.0, 0.0

    def _reach(self, x: float, y: float) -> None:
        self.width, self.height = max(self.width, x), max(self.height, y)

    def box(
        self,
        x: float,
        y: float,
        size: tuple[float, float],
        tone: int | None,
        *lines: str,
        font: int = 12,
        dashed: bool = False,
    ) -> None:
        width, height = size
        style = 'class="blank"' if tone is None else f'class="t{tone % TONES}"'
        if dashed:
            style += ' stroke-dasharray="5 3"'
        self.parts.append(f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" {style}/>')
        self._reach(x + width, y + height)
        for number, line in enumerate(lines):
            self.text(x + width / 2, y + height / 2 + (number - (len(lines) - 1) / 2) * (font + 1), line, font=font)

    def text(self, x: float, y: float, text: str, anchor: str = "middle", font: int = 12) -> None:
        """`y` is the middle of the line."""
        place = f'x="{x:.1f}" y="{y + 0.35 * font:.1f}" text-anchor="{anchor}" font-size="{font}"'
        self.parts.append(f"<text {place}>{escape(text)}</text>")
        self._reach(x + {"start": 0.61, "middle": 0.305, "end": 0}[anchor] * font * len(text), y + font / 2)

    def line(self, *points: tuple[float, float]) -> None:
        self.parts.append(f'<path d="M{"L".join(f"{x:.1f} {y:.1f}" for x, y in points)}" fill="none"/>')

    def dot(self, x: float, y: float) -> None:
        self.parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2"/>')

    def __str__(self) -> str:
        width, height = round(self.width) + 2 * _MARGIN, round(self.height) + 2 * _MARGIN
        size = f'width="{width}" height="{height}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">',
                f"<title>{escape(self.title)}</title><style>{_STYLE}</style>",
                f'<rect class="card" {size} rx="6"/><g transform="translate({_MARGIN} {_MARGIN})">',
                *self.parts,
                "</g></svg>\n",
            ]
        )

    def add_to(self, files: dict[str, str], name: str) -> str:
        """Returns the Markdown that shows it."""
        files[f"figures/{name}.svg"] = str(self)
        return f"![{self.title}](figures/{name}.svg)"
