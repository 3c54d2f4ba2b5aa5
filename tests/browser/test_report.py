"""The HTML reports, opened from disk."""

import json
import re
import sys
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from conformance import cli
from conformance._generated.rules import RULES
from conformance.runner.assessment import assess
from conformance.runner.causes.finding import causes_of
from conformance.runner.function_port import FunctionPort
from conformance.runner.grading import Standard
from conformance.runner.reports import html
from conformance.runner.results import Extent
from hurray_ref.adapter import answer as reference
from tests.runner.conftest import broken

pytestmark = pytest.mark.toolchain

WRONG_FIELD, MISSED = "quant/nf4/decode/axis-1", "quant/nf4/reject/version-0"
ACCEPTED, UNCLAIMED = "quant/nf4/reject/block-size-4", "quant/mxfp/decode/basic"
MARKUP = '</script><img src=x><!--"\u202e'
PHONE = {"width": 390, "height": 800}


def port(name, change=lambda request, reply: reply, **claims):
    def answer(request):
        reply = reference(request)
        return {"ok": reply["ok"] | {"name": name} | claims} if request["op"] == "hello" else change(request, reply)

    return FunctionPort(answer)


def lax(request, reply):
    if "error" in reply and request.get("hex", "").startswith("04"):
        return {"ok": {}}
    if request.get("hex") == "04010000010000004000000001000000":
        reply["ok"]["descriptor"]["block_size"] = "65"
    return reply


def judged(ports, vectors):
    verdicts = [assess(own, vectors, Standard(), Extent.FILTERED) for own in ports]
    for verdict in verdicts:
        verdict.causes = causes_of(verdict)
    return verdicts


@pytest.fixture(scope="module")
def verdicts(suite):
    """A right port, one with a few bugs, and one that fails nearly all."""
    vectors = [v for v in suite if v.id.startswith(("quant/", "tensor/nf4/"))]
    hopeless = port("hopeless", lambda request, reply: {"ok": {}})
    found = judged([port("right"), port("lax", lax, features=["nf4"]), hopeless], vectors)
    next(result for result in found[2].results if result.vector.id == ACCEPTED).known_reason = "Next week."
    found[2].causes = causes_of(found[2])
    return found


@pytest.fixture(scope="module")
def address(verdicts, whole_suite, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "run.html"
    path.write_text(html.report(verdicts, whole_suite, "../"), encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def visit(page, address):
    return lambda **filters: page.goto(f"{address}?{urlencode(filters)}" if filters else address)


@pytest.fixture(scope="module")
def interop_address(tmp_path_factory):
    path = tmp_path_factory.mktemp("interop") / "interop.html"
    ports = [word for fault in ("none", "refuses-wide-axes", "escapes") for word in ("--impl", broken(fault))]
    assert cli.main(["interop", *ports, "--profile", "quantization", "--html", str(path)]) == 1
    return path.as_uri()


def texts(page, selector):
    return page.locator(selector).filter(visible=True).all_text_contents()


def listed(page):
    return page.locator("#list > .result > :first-child > code").all_text_contents()


def total(page):
    return int(re.search(r"of (\d+)", page.inner_text("#shown"))[1])


def tables(page):
    return {
        "causes": texts(page, ".cause > details > summary > b"),
        "results": listed(page),
        "rules": texts(page, "#rules tbody b"),
        "profiles": texts(page, "#profiles tbody b"),
        "readings": texts(page, "#readings tbody b"),
    }


def open_all(page):
    page.wait_for_function("[...document.querySelectorAll('#list > details[open]')].every((own) => own.children[1])")
    page.evaluate("for (const own of document.querySelectorAll('details')) own.open = true")


def is_in_view(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def test_verdicts_filters_and_causes_are_on_the_first_screen(page, visit):
    visit()
    assert all(is_in_view(page, selector) for selector in ("#verdicts", "#filters", ".cause"))
    assert texts(page, ".verdict strong") == ["OK", "FAILED", "FAILED"]


def test_a_port_without_failures_lists_none(page, visit):
    visit()
    assert all(tables(page).values())
    page.get_by_label("Port").select_option("1")
    assert [name for name, rows in tables(page).items() if rows] == ["profiles", "readings"]
    assert {text.split()[0] for text in texts(page, "th[data-port], .verdict h2")} == {"right"}
    assert page.inner_text("#status").startswith("No failure matches.")


@pytest.mark.parametrize(
    "filters",
    [
        {"search": "NF4 block-size"},
        {"level": "strict"},
        {"profile": "reader"},
        {"rule": "nf4.no_flags"},
        {"cause": "2.1"},
        {"outcome": "known"},
    ],
    ids=lambda filters: next(iter(filters)),
)
def test_each_filter_narrows_every_table(page, visit, filters):
    visit()
    whole, count = tables(page), total(page)
    visit(**filters)
    narrowed = tables(page)
    assert 0 < total(page) < count
    for name in ("causes", "rules", "profiles", "readings"):
        assert set(narrowed[name]) < set(whole[name]), name


def test_filters_survive_reload_back_and_forward(page, visit):
    visit()
    states = [tables(page)]
    page.get_by_label("Level").select_option("must")
    states.append(tables(page))
    page.get_by_label("Search").press_sequentially("nf4 flags")
    states.append(tables(page))
    assert states[0] != states[1] != states[2] and page.url.endswith("?level=must&search=nf4+flags")
    page.reload()
    assert (tables(page), page.get_by_label("Search").input_value()) == (states[2], "nf4 flags")
    page.go_back()
    assert (tables(page), page.get_by_label("Search").input_value()) == (states[1], "")
    page.go_back()
    assert (tables(page), page.get_by_label("Level").input_value()) == (states[0], "")
    page.go_forward()
    page.goto("about:blank")
    page.go_back()
    assert tables(page) == states[1]
    page.get_by_role("link", name="Clear").click()
    assert tables(page) == states[0]


def test_a_filter_from_another_report_matches_nothing(page, visit):
    visit(rule=MARKUP)
    assert (listed(page), page.locator("#filter-rule").input_value()) == ([], MARKUP)
    assert page.inner_text("#status") == "No result of this run matches all these filters."


def test_every_failure_is_listed_with_its_own_account(page, visit, verdicts):
    visit()
    failures = [result.vector.id for verdict in verdicts for result in verdict.results if result.is_failure]
    page.get_by_role("button", name="Show more").click()
    assert len(listed(page)) == 100
    page.get_by_role("button", name="Show all").click()
    assert len(failures) > 1000 and sorted(listed(page)) == sorted(failures)
    for position in (0, 600, len(failures) - 1):
        entry = page.locator("#list > details").nth(position)
        entry.locator("summary").click()
        assert entry.locator("dd a").first.inner_text() == entry.locator("code").first.inner_text()


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"search": WRONG_FIELD}, "right 0.1.0: passed."),
        ({"search": UNCLAIMED}, "lax 0.1.0: skipped. The port does not claim mxfp."),
        ({"search": MISSED}, "lax 0.1.0: missed."),
        ({"search": ACCEPTED}, "hopeless 0.1.0: known."),
        ({"search": WRONG_FIELD, "level": "strict"}, 'expected "64". The filters leave it out.'),
        ({"search": "file/tensors/write/one"}, "Not in this run"),
        ({"search": "quant/mxfp/decode/bas", "port": 2}, "exactly this id, but some contain it. No failure matches."),
    ],
)
def test_a_search_says_what_became_of_a_vector(page, visit, filters, words):
    visit(**filters)
    version = reference({"op": "hello", "protocol": "1"})["ok"]["version"]
    assert words.replace("0.1.0", version) in page.inner_text("#status")
    assert is_in_view(page, "#status")


@pytest.mark.parametrize("place", ["#verdicts", "#status", "#causes .cause >", "#rules td", "#profiles td"])
def test_a_count_leads_to_so_many_results(page, visit, place):
    for end in (0, -1):
        visit()
        link = page.locator(f"{place} a[href^='?']").filter(visible=True).nth(end)
        count = int(link.inner_text().split()[0])
        link.click()
        assert total(page) == count and is_in_view(page, "#shown")


def test_an_answer_is_shown_as_a_difference(page, visit):
    visit(search=WRONG_FIELD, port=2)
    assert page.locator("#list .expected").inner_text() == '"64"'
    assert texts(page, "#list mark") == ["4", "5"]


def test_a_failure_links_to_its_rule_and_back(page, visit, verdicts):
    rule = RULES[next(result.vector.rule for result in verdicts[0].results if result.vector.id == ACCEPTED)]
    anchor = rule.id.replace(".", "")
    visit(search="block-size", port=2)
    entry = page.locator("#list > details").filter(has=page.get_by_text(ACCEPTED, exact=True))
    entry.locator("summary").click()
    entry.get_by_role("link", name=rule.id).click()
    assert page.url.endswith(f"?search=block-size&port=2#{anchor}") and is_in_view(page, f"#{anchor}")
    assert rule.doc in page.inner_text(f"#{anchor}") and rule.source in page.inner_text(f"#{anchor}")
    link = page.locator(f"#{anchor}").get_by_text("On the site").get_attribute("href")
    assert link == f"../reference/rules.html#{anchor}"
    page.go_back()
    assert entry.get_by_text("Rerun").is_visible()


def test_a_link_to_a_rule_lands_whatever_the_filters(page, address):
    page.goto(f"{address}?port=1")
    page.evaluate("location.hash = 'nf4no_flags'")
    page.locator("#nf4no_flags").wait_for()
    assert is_in_view(page, "#nf4no_flags")
    page.goto("about:blank")
    page.goto(f"{address}?port=1#nf4no_flags")
    assert tables(page)["rules"] == ["nf4.no_flags"] and is_in_view(page, "#nf4no_flags")


def test_terms_are_explained_and_every_link_lands(page, visit, interop_address):
    dangling = """[...document.querySelectorAll("a[href^='#']")].map((link) => link.hash.slice(1))
        .filter((id) => !document.getElementById(id))"""
    visit(search=ACCEPTED)
    open_all(page)
    wanted = "must strict contested advisory profile claim twin point earned known"
    assert set(wanted.split()) <= set(texts(page, "#terms dt")) and page.evaluate(dangling) == []
    page.goto(interop_address)
    assert {"exchange", "contested", "point"} <= set(texts(page, "#terms dt")) and page.evaluate(dangling) == []


def test_it_works_by_keyboard(page, visit):
    def tab_to(selector):
        for _ in range(200):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}.")

    visit()
    tab_to("#filter-port")
    page.keyboard.type("l")
    tab_to(".cause > a")
    page.keyboard.press("Enter")
    assert page.url.endswith("?cause=2.1#results")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator("#list > details").first.locator(".got").first.inner_text()


@pytest.mark.parametrize("which", ["run", "interop"])
def test_nothing_is_cut_off_on_a_phone(page, address, interop_address, which):
    page.set_viewport_size(PHONE)
    page.goto(f"{address}?search={ACCEPTED}" if which == "run" else interop_address)
    open_all(page)
    # Only a dump of bytes scrolls, as its columns have to line up.
    too_wide = """[...document.querySelectorAll("html, main :not(.bytes, select, input)")]
        .filter((own) => own.scrollWidth > own.clientWidth + 1 && own.clientWidth)
        .map((own) => own.outerHTML.slice(0, 80))"""
    assert page.evaluate(too_wide) == []
    assert page.locator("td").filter(visible=True).first.bounding_box()["width"] > 300


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_from_the_page(page, visit, scheme):
    page.emulate_media(color_scheme=scheme)
    visit()
    for selector in ("h1", "nav a", ".reason"):
        colour = page.locator(selector).first.evaluate("(own) => getComputedStyle(own).color")
        brightness = sum(map(int, re.findall(r"\d+", colour))) / 3
        assert brightness > 170 if scheme == "dark" else brightness < 100


def test_text_from_a_port_or_a_file_stays_text(page, suite, tmp_path):
    vector = next(vector for vector in suite if vector.id == WRONG_FIELD)
    vectors = [replace(vector, id=f"{MARKUP}/{number}", doc=MARKUP, rule=MARKUP, twin=MARKUP) for number in "12"]
    ports = [port(MARKUP, lambda request, reply: {"error": MARKUP, "message": f"{MARKUP} in {sys.prefix}/lib/x.py"})]
    (tmp_path / "run.html").write_text(html.report(judged(ports, vectors), vectors), encoding="utf-8")
    page.goto((tmp_path / "run.html").as_uri())
    page.locator("#list summary").first.click()
    page.locator("#list dd a").first.click()
    open_all(page)
    shown = MARKUP.replace("\u202e", "\\u202e")
    assert listed(page) == [f"{shown}/1"] and tables(page)["rules"] == [shown]
    assert json.dumps(MARKUP) in page.inner_text("#list .got")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert "\u202e" not in page.content() and sys.prefix not in page.content()


def test_interop_leads_from_its_matrix_to_a_cause(page, interop_address):
    page.goto(interop_address)
    assert is_in_view(page, ".verdict") and is_in_view(page, "#matrix table")
    page.locator("td.bad a").first.click()
    assert "hurray-conformance interop --impl" in page.inner_text(":target")
    assert "</script><b>" in page.inner_text("#matrix") and sys.prefix not in page.content()
