import base64
import hashlib
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from conformance.wire.annotating import annotate
from tests.runner.conftest import TRIGGER, broken


def tags_and_text(html):
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), text.append
    parser.feed(html)
    return tags, "".join(text)


@pytest.mark.parametrize("form", ["markdown", "html"])
@pytest.mark.usefixtures("quantization_suite")
def test_a_matrix_has_every_port_and_keeps_their_text_as_text(run, tmp_path, form):
    run("--impl", broken("refuses-wide-axes"), "--impl", broken("escapes"), f"--{form}", tmp_path / "report")
    source = (tmp_path / "report").read_text()
    tags, text = tags_and_text(MarkdownIt().enable("table").render(source) if form == "markdown" else source)
    assert (tags.count("script"), tags.count("table")) == (2 if form == "html" else 0, 3)
    assert "b" not in tags if form == "markdown" else "</script><b>" not in source
    assert "\\x1b[2J\\x07\\x00\\u202e</script><b>|`" in text
    assert all(character.isprintable() for character in source.replace("\n", ""))
    assert re.search(r"lone-axis(A.*?Ourruling:accepted\.)?refusedaccepted", "".join(text.split()))
    assert f"--id {TRIGGER}" in text


def test_a_cell_has_the_colour_of_its_results(run, few, tmp_path):
    right, wrong = few.port(), few.port(f"wrong={few.ids[0]}")
    run("--vectors", few.path, "--impl", right, "--impl", wrong, "--html", tmp_path / "report")
    source = (tmp_path / "report").read_text()
    tones = {tags_and_text(cell)[1]: tone for tone, cell in re.findall(r'<td class="(\w+)".*?>(.*?)</td>', source)}
    assert (tones[f"{len(few.ids)} passed"], tones["not claimed"]) == ("good", "plain")
    assert {tone for text, tone in tones.items() if "1 failed" in text} == {"bad"}


def test_the_policy_of_the_page_admits_its_script(run, few, tmp_path):
    run(*few.options(), "--html", tmp_path / "report")
    source = (tmp_path / "report").read_text()
    (script,) = re.findall("<script>(.*)</script>", source, re.DOTALL)
    assert f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'" in source
    assert "=>" in script


def test_explain_marks_the_fault(command):
    status, text = command("explain", "quant/nf4/reject/block-size-4")
    (marked,) = (line.split() for line in text.splitlines() if "the fault" in line)
    assert (status, marked[:7]) == (0, ["8", "04", "00", "00", "00", "block_size", "4"])


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("mxfp.whole_blocks", 0, "quantization/mxfp.md"),
        ("six-bit-size", 0, "(our ruling)"),
        ("mxfp.whole_block", 2, "Did you mean 'mxfp.whole_blocks'"),
    ],
)
def test_explain_knows_rules_and_points(command, name, status, words):
    result = command("explain", name)
    assert (result[0], words in result[1]) == (status, True)


def test_list_has_a_line_for_each(command, whole_suite):
    assert len(command("list")[1].splitlines()) == len(whole_suite)
    assert [line.split()[0] for line in command("list", "points", "--id", "quant/nf4/*")[1].splitlines()] == [
        "lone-axis",
        "lone-index",
    ]


def test_annotations_cover_any_vector_and_read_all_of_a_valid_one(suite):
    for vector in {(v.topic, v.operation): v for v in suite if v.data}.values():
        data = vector.data
        notes = annotate(vector.operation, data)
        assert {offset for note in notes for offset in range(note.start, note.stop)} == set(range(len(data)))
        if vector.operation.endswith(".write"):
            assert not any(any(data[note.start : note.stop]) for note in notes if not note.path), vector.id
