"""Where a rule is described: in the sources of the docs, and on a site that is built from them."""

import argparse
from urllib.parse import quote, urlsplit

from conformance._generated.rules import RULES
from conformance.runner.results import Result


def rule_of(result: Result) -> str | None:
    """The rule of its vector, or else the one that the port's bytes break. Someone's own vectors may name any."""
    return result.vector.rule if result.vector.rule in RULES else result.broken_rule


def anchor(rule: str) -> str:
    return rule.lower().replace(".", "")


def in_docs(rule: str | None) -> str | None:
    return rule and f"docs/reference/rules.md#{anchor(rule)}"


def on_site(rule: str, site: str | None) -> str | None:
    return f"{site}reference/rules.html#{anchor(rule)}" if site and rule in RULES else None


def site_address(text: str) -> str:
    """The value of --site, ending in a slash, and with nothing in it that could end a link in HTML or Markdown."""
    parts = urlsplit(text)
    is_on_web = parts.scheme in ("http", "https") and bool(parts.netloc)
    is_relative = not parts.scheme and bool(text) and not text.startswith("//")
    if not (is_on_web or is_relative or parts.scheme == "file"):
        raise argparse.ArgumentTypeError("expected an http, https or file URL, or a path from the report's folder")
    if "?" in text or "#" in text:
        raise argparse.ArgumentTypeError("expected the address of the site's folder, without `?` or `#`")
    return quote(text.removesuffix("/"), safe="/:@%[]") + "/"
