import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from conformance._generated.rules import RULES
from conformance.runner.judging import judge
from conformance.runner.reports import links
from tests.runner.conftest import broken

RULE = "quantization_descriptor.version_not_zero"
ANCHOR = "quantization_descriptorversion_not_zero"
FAILING = ["--impl", broken("version-0"), "--id", "quant/nf4/reject/version-0"]
FORMS = ("junit", "markdown", "html")


@pytest.fixture
def reports(run, tmp_path):
    def reports(*options):
        result = run(*FAILING, *(f"--{form}={tmp_path / form}" for form in FORMS), *options)
        texts = {form: (tmp_path / form).read_text() for form in FORMS}
        return texts | {"terminal": result.text, "json": json.dumps(result.report)}

    return reports


def test_no_two_rules_share_an_anchor():
    assert len(set(map(links.anchor, RULES))) == len(RULES)


def test_a_failure_names_the_anchor_of_its_rule(reports):
    texts, link = reports("--strict"), f"docs/reference/rules.md#{ANCHOR}"
    assert [form for form, text in texts.items() if link not in text] == ["html"]
    assert f'id="{ANCHOR}"' in texts["html"] and f'href="#{ANCHOR}"' in texts["html"]
    assert not any("rules.html" in text for text in texts.values())
    report = json.loads(texts["json"])
    assert [own["rule_link"] for own in (*report["causes"], *report["results"]) if "rule_link" in own] == [link] * 2


def test_a_miss_names_it_too(reports):
    assert ElementTree.fromstring(reports()["junit"]).findtext(".//skipped").endswith(f"#{ANCHOR}")


def test_a_writer_is_sent_to_the_rule_that_its_bytes_break(suite):
    vector = next(vector for vector in suite if vector.id == "quant/nf4/encode/axis-0")
    right = vector.expect["ok"]
    result = judge(vector, {"ok": f"{right[:16]}41{right[18:]}"})
    assert links.in_docs(links.rule_of(result)) == "docs/reference/rules.md#nf4block_size_power_of_two"


@pytest.mark.parametrize(
    ("site", "address"),
    [
        ("..", "../"),
        ("https://example.org/hurray/", "https://example.org/hurray/"),
        ("file:///srv/my site", "file:///srv/my%20site/"),
        ('a)"<b>', "a%29%22%3Cb%3E/"),
    ],
)
def test_a_site_gets_the_links(reports, site, address):
    texts = reports("--strict", "--site", site)
    link = f"{address}reference/rules.html#{ANCHOR}"
    markdown = MarkdownIt().enable("table")
    markdown.validateLink = bool
    # The cause, the table of rules and the failure.
    assert markdown.render(texts["markdown"]).count(f'<a href="{link}">{RULE}</a>') == 3
    assert f'href="{link}"' in texts["html"]


@pytest.mark.parametrize(
    "site",
    ["javascript:x", " JavaScript:x", "java\tscript:x", "data:,x", "//host", "https:", "", "a?b", "a#b", "http://["],
)
def test_other_addresses_are_refused(command, capsys, site):
    with pytest.raises(SystemExit, match="2"):
        command("run", "--impl", "reference", "--site", site)
    assert "argument --site" in capsys.readouterr().err
