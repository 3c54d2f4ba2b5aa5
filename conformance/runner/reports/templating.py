"""What the HTML pages share: the templates, and the one way for outside text into them."""

from typing import TYPE_CHECKING

from conformance.runner.reports import links, portable
from conformance.runner.reports.text import printable
from conformance.suite import manifest

if TYPE_CHECKING:
    import jinja2


def environment() -> jinja2.Environment:
    # Imported late: most runs write no HTML.
    import jinja2

    made = jinja2.Environment(
        loader=jinja2.PackageLoader("conformance.runner.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters |= {"plain": plain, "printable": printable, "anchor": links.anchor, "on_site": links.on_site}
    made.globals |= {"manifest": manifest(), "elsewhere": portable.ELSEWHERE}
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return made


def plain(text: str) -> str:
    return printable(portable.text(text))
