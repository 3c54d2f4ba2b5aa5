import pytest

from conformance.suite import load_suite
from tools.generate import GRAMMAR, ROOT, load_grammar
from tools.generator.loader import read_document
from tools.pages import arrangement, code_values, coverage, operations, rules, structures, tags, walkthroughs


@pytest.fixture(scope="session")
def pages():
    """The pages on the format and its rules, freshly written. Upstream's results are left out, as they need Cargo."""
    suite = load_suite()
    return {
        **walkthroughs.pages(suite),
        **structures.pages(suite),
        **tags.pages(load_grammar(), read_document(ROOT / GRAMMAR)["-tag-spaces"]),
        **code_values.pages(),
        **arrangement.pages(),
        **rules.pages(suite, []),
        **coverage.pages(),
        **operations.pages(load_grammar(), load_suite(with_large=True)),
    }
