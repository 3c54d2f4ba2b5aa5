"""The site that `make docs` builds, opened from disk."""

import pytest

from conformance._generated.rules import RULES
from tests.helpers import ROOT
from tools.generate import load_grammar
from tools.pages.markdown import anchor

pytestmark = pytest.mark.toolchain

SITE = ROOT / "site"
PAGES = sorted(str(path.relative_to(ROOT / "docs").with_suffix(".html")) for path in (ROOT / "docs").rglob("*.md"))
PHONE = {"width": 390, "height": 800}

# What a reader could not read on a narrow screen.
LAYOUT_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(`.md-content ${selector}`)];
  const lines = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return new Set([...range.getClientRects()].map((box) => Math.round(box.bottom / 8))).size;
  };
  const words = (node) => node.innerText.trim().split(/\\s+/).length;
  const isSqueezed = (cell) => words(cell) >= 8 && cell.clientWidth < 160;
  const isBroken = (code) => !/\\s/.test(code.innerText) && lines(code) > 1 && code.offsetWidth < 300;
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways."] : []),
    ...all("td").filter(isSqueezed).map((cell) => `Squeezed: ${cell.innerText}`),
    ...all(":not(pre) > code").filter(isBroken).map((code) => `Broken: ${code.innerText}`),
    ...all("img").filter((image) => !image.naturalWidth || image.width < image.naturalWidth).map((image) => image.src),
  ];
}"""


def search(page, words):
    page.goto((SITE / "index.html").as_uri())
    page.locator(".md-search__button").click()
    page.get_by_role("combobox", name="Search").fill(words)
    hits = page.get_by_role("option")
    hits.first.wait_for()
    return hits


def wait_until_in_view(page, id_):
    top = "document.getElementById(id).getBoundingClientRect().top"
    page.wait_for_function(f"(id) => 0 <= {top} && {top} < 300", arg=id_)


@pytest.mark.parametrize("rule", list(RULES)[::40])
def test_a_search_for_a_rule_lands_on_it(page, rule):
    search(page, rule).first.click()
    page.wait_for_url(f"**/reference/rules.html#{anchor(rule)}")
    wait_until_in_view(page, anchor(rule))


def test_every_rule_has_an_anchor(page):
    page.goto((SITE / "reference/rules.html").as_uri())
    headings = page.evaluate(
        "(ids) => ids.map((id) => document.getElementById(id)?.innerText)", list(map(anchor, RULES))
    )
    assert [text and text.removesuffix("¶").strip() for text in headings] == list(RULES)


@pytest.mark.parametrize("tag", ["0x45", "0x03", "0xF1"])
def test_a_search_for_a_tag_gives_its_meaning_in_each_space(page, tag):
    search(page, tag).first.click()
    page.wait_for_url(f"**/reference/tag-values.html#{tag.lower()}")
    wait_until_in_view(page, tag.lower())
    meanings = page.locator(f"[id='{tag.lower()}'] + ul").inner_text()
    assert all(space in meanings for space in load_grammar().enums)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_can_be_read_on_a_phone(page, name):
    page.set_viewport_size(PHONE)
    page.goto((SITE / name).as_uri())
    assert page.evaluate(LAYOUT_FAULTS)[:5] == []


@pytest.mark.parametrize("title", ["Report on three ports", "Their interop matrix"])
def test_the_site_has_the_reports_on_three_ports(page, title):
    page.goto((SITE / "reference/upstream.html").as_uri())
    page.locator(".md-sidebar--primary").get_by_role("link", name=title).click()
    page.wait_for_url("**/reports/*")
    text = page.locator("body").inner_text()
    assert all(port in text for port in ("hurray-ref", "pyhurray", "hurray-core"))
    assert str(ROOT) not in page.content()


def test_the_report_links_to_the_rules_of_the_site(page):
    page.goto((SITE / "reports/run.html").as_uri())
    links = set(page.locator("a[href*='rules.html']").evaluate_all("(links) => links.map((link) => link.href)"))
    assert links and links <= {f"{(SITE / 'reference/rules.html').as_uri()}#{anchor(rule)}" for rule in RULES}
