"""Runs the code and the commands of the manual."""

import doctest
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from conformance import cli
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language, slow=()):
    pages = [
        pytest.param(page, id=page.name, marks=pytest.mark.slow if page.name in slow else ())
        for page in PAGES
        if blocks(page, language)
    ]
    return pytest.mark.parametrize("page", pages)


@pages_with("pycon")
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, page.name, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pages_with("console", slow=("README.md", "fuzzing.md", "large-vectors.md", "verify-a-port.md"))
def test_shell_sessions(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PYTHONUNBUFFERED": "1"}
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        if command.startswith("cd "):
            tmp_path /= command.removeprefix("cd ")
            continue
        printed = subprocess.run(f"{command} 2>&1", shell=True, cwd=tmp_path, env=environment, capture_output=True)
        output = printed.stdout.decode()
        assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), f"{command}\n{output}"


def test_make_targets_exist():
    named = re.findall(r"(?:^|`)make ([a-z][a-z -]*)", "".join(page.read_text() for page in PAGES), re.MULTILINE)
    targets = set(" ".join(named).split())
    assert "test" in targets
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


@pytest.mark.slow
def test_the_ci_recipe_passes_for_a_right_port(tmp_path, monkeypatch):
    (recipe,) = blocks(ROOT / "docs/verify-a-port.md", "yaml")
    command = yaml.safe_load(recipe)["jobs"]["conformance"]["steps"][-1]["run"]
    monkeypatch.chdir(tmp_path)
    Path("known.txt").touch()
    assert cli.main(shlex.split(command.replace("./adapter", "reference"))[1:]) == 0
    assert "earned" in Path("$GITHUB_STEP_SUMMARY").read_text()


def test_the_readme_has_the_measured_mutation_score():
    outcomes = [how for _, how, _ in json.loads((ROOT / "tools/mutation/results.json").read_bytes()).values()]
    harmless, outside = outcomes.count("reading") + outcomes.count("equivalent"), outcomes.count("outside")
    text = " ".join((ROOT / "README.md").read_text().split())
    sized = sum(json.loads((ROOT / "tools/mutation/wrappers/results.json").read_bytes()).values())
    assert f"all {sized:,} ports" in text
    assert f"all {len(outcomes) - harmless - outside:,} faulty" in text
    assert f"Another {harmless} mutants" in text and f"{outside} differ only" in text
