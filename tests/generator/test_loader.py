import pytest
import yaml

from tools.generator import loader
from tools.generator.scope import Scope
from tools.generator.syntax import GrammarError

RULE = "size: 0, -rule: {level: must, error: bad}, doc: Text., doc-ref: nowhere"


def load(*attributes, **binding):
    return loader.load(
        yaml.safe_load(f"""
        meta: {{id: toy, endian: le}}
        -errors: {{bad: Bad.}}
        enums: {{colour: {{1: red}}}}
        types: {{thing: {{seq: [{", ".join(attributes)}]}}}}
        """),
        {"types": {"thing": {"entry": True, **binding}}},
    )


def test_a_rule_gets_its_id_its_field_and_the_parsers_path():
    grammar = load("{id: a, type: u1}", f"{{id: small, valid: {{expr: 'a < 0x10'}}, {RULE}}}")
    (check,) = grammar.types["thing"].checks
    assert (check.rule.id, check.rule.field, check.parser_paths) == ("thing.small", "a", ("/types/thing/seq/1",))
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
        (f"{{id: r, valid: {{expr: 'a ^ 2 == 1'}}, {RULE}}}", "unsupported BitXor"),
        (f"{{id: r, valid: {{expr: 'a > 0 ? true'}}, {RULE}}}", "cannot parse"),
        (f"{{id: r, valid: {{expr: 'a == colour::blue'}}, {RULE}}}", "no enum member"),
        (f"{{id: r, valid: {{expr: 'a > 0'}}, {RULE.replace('must', 'may')}}}", "unknown level"),
    ],
)
def test_what_the_emitters_would_not_honour_is_refused(attribute, complaint):
    with pytest.raises(GrammarError, match=complaint):
        load("{id: a, type: u1}", attribute)


@pytest.mark.parametrize(
    ("binding", "complaint"), [({"defaults": {"b": 0}}, "no field"), ({"colour": 1}, "unsupported")]
)
def test_a_binding_that_does_not_fit_is_refused(binding, complaint):
    with pytest.raises(GrammarError, match=complaint):
        load("{id: a, type: u1}", **binding)


@pytest.mark.parametrize(
    ("text", "python"),
    [
        ("2 * total", "2 * (a + b)"),
        ("a > 0 ? b : a < 0 ? 1 : 2", "b if a > 0 else 1 if a < 0 else 2"),
        ("(a > 0 ? b[a == 1 ? 0 : 1] : 2) / 3", "(b[0 if a == 1 else 1] if a > 0 else 2) // 3"),
        ("(1 << b[_index]).as<u8>", "1 << b[index]"),
        ("a == 1 ? part.as<left>.size_in_bits : part.as<right>.size_in_bits", "part.size_in_bits"),
        ("a == 1 ? part.as<left>.size_in_bits : 0", "part.size_in_bits if a == 1 else 0"),
    ],
)
def test_expressions_read_as_python(text, python):
    case = {"seq": [{"id": "size_in_bits"}]}
    types = {"thing": {"instances": {"total": {"value": "a + b"}}}, "left": case, "right": case}
    assert Scope({"enums": {}, "types": types}, {}, "thing").parse(text).python() == python
