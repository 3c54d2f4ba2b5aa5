import pytest
import yaml

from tools.generator import expressions, loader
from tools.generator.expressions import GrammarError

RULE = "size: 0, -rule: {level: must, error: bad}, doc: Text., doc-ref: nowhere"


def load(*attributes):
    return loader.load(
        yaml.safe_load(f"""
        meta: {{id: toy, endian: le}}
        -errors: {{bad: Bad.}}
        enums: {{colour: {{1: red}}}}
        types: {{thing: {{-entry: true, seq: [{", ".join(attributes)}]}}}}
        """)
    )


def test_a_rule_gets_its_id_its_field_and_the_parsers_path():
    grammar = load("{id: a, type: u1}", f"{{id: small, valid: {{expr: 'a < 0x10'}}, {RULE}}}")
    (check,) = grammar.types["thing"].checks
    assert (check.rule.id, check.rule.field, check.parser_path) == ("thing.small", "a", "/types/thing/seq/1")
    assert check.expression.python() == "a < 0x10"


@pytest.mark.parametrize(
    ("attribute", "complaint"),
    [
        ("{id: b, type: u1, process: zlib}", "unsupported key 'process'"),
        ("{id: b, type: u1, valid: 3}", "unsupported key 'valid'"),
        ("{id: b, type: u1, repeat: eos}", "only `repeat: expr`"),
        ("{id: lambda, type: u1}", "Python keyword"),
        ("{id: a, type: u1}", "used twice"),
        ("{id: b, type: missing}", "no type 'missing'"),
        ("{id: b}", "needs a type or a size"),
        (f"{{id: r, valid: {{expr: 'later > 0'}}, {RULE}}}", "before it is read"),
        (f"{{id: r, valid: {{expr: 'a + 1'}}, {RULE}}}", "not a condition"),
        (f"{{id: r, valid: {{expr: '0 < a < 9'}}, {RULE}}}", "unsupported Compare"),
        (f"{{id: r, valid: {{expr: 'a / 2 == 1'}}, {RULE}}}", "unsupported Div"),
        (f"{{id: r, valid: {{expr: 'a > 0 ? true : false'}}, {RULE}}}", "cannot parse"),
        (f"{{id: r, valid: {{expr: 'a == colour::blue'}}, {RULE}}}", "no enum member"),
        (f"{{id: r, valid: {{expr: 'a > 0'}}, {RULE.replace('must', 'may')}}}", "unknown level"),
    ],
)
def test_what_the_emitters_would_not_honour_is_refused(attribute, complaint):
    with pytest.raises(GrammarError, match=complaint):
        load("{id: a, type: u1}", attribute)


def test_an_instance_keeps_its_own_precedence():
    total = expressions.parse("a + b", {}, lambda _: None)
    assert expressions.parse("2 * total", {}, {"total": total}.get).python() == "2 * (a + b)"
