"""Passes the vectors through the types of each starter, and has the language's own tools judge its files."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from conformance import cli
from conformance.commands.init import filled
from conformance.suite import load_suite, manifest
from tests.helpers import ROOT
from tests.runner.exchanges import HELLO, exchanges, large_samples, one_of_each_kind

NODE_MODULES = ROOT / "tools/generator/kaitai/node_modules"
TSC = [NODE_MODULES / ".bin/tsc", "-p", "jsconfig.json", "--typeRoots", NODE_MODULES / "@types"]

# Ports that print each request as their types spell it, and parse their reply from the next line of a file.
ECHO_IN_GO = """package main

import ("encoding/json"; "fmt"; "os")

var replies = json.NewDecoder(orPanic(os.Open("replies.jsonl")))
var hello, _ = next[HelloReply]()

func next[Reply any]() (reply Reply, err error) {
	var line object
	orPanic(0, replies.Decode(&line))
	if code, ok := line["error"]; ok {
		return reply, parseJSON[ErrorCode](code)
	}
	return parseJSON[Reply](line["ok"]), nil
}
@each
func @camelName@(request @TypeName@Request) (@TypeName@Reply, error) {
	fmt.Printf("%s\\n", orPanic(json.Marshal(spellJSON(request))))
	return next[@TypeName@Reply]()
}
@end
"""
ECHO_IN_RUST = """use crate::{messages::*, wire::Wire, Answer};
use std::io::{BufRead, BufReader};
use std::{cell::RefCell, fs::File};

thread_local!(static REPLIES: RefCell<BufReader<File>> = BufReader::new(File::open("replies.jsonl").unwrap()).into());

fn next<Reply: Wire>() -> Answer<Reply> {
    let mut line = String::new();
    REPLIES.with_borrow_mut(|replies| replies.read_line(&mut line)).unwrap();
    let line: serde_json::Value = serde_json::from_str(&line).unwrap();
    match line.get("error") {
        Some(code) => Err(ErrorCode::parse(code).unwrap().into()),
        None => Ok(Reply::parse(&line["ok"]).unwrap()),
    }
}
pub fn hello(_: HelloRequest) -> Answer<HelloReply> { next() }
@each
pub fn @snake_name@(request: @TypeName@Request) -> Answer<@TypeName@Reply> {
    println!("{}", request.spell());
    next()
}
@end
"""
ECHO_IN_JAVASCRIPT = """import { readFileSync } from "node:fs";
import { ErrorCode } from "./messages.mjs";
import { parse, Refusal, spell } from "./wire.mjs";

const replies = readFileSync("replies.jsonl", "utf8").split("\\n").values();
function next(type) {
  const line = JSON.parse(replies.next().value);
  if (line.error) throw new Refusal(ErrorCode[line.error.toUpperCase()]);
  return parse(type, line.ok);
}
export const hello = next("HelloReply");
@each
export const @camelName@ = async (request) => {
  console.log(JSON.stringify(spell("@TypeName@Request", request)));
  return next("@TypeName@Reply");
};
@end
"""
ECHO_IN_PYTHON = """import json
import messages as m
from wire import Refusal, parse, spell

replies = map(json.loads, open("replies.jsonl"))
def following(kind):
    line = next(replies)
    if "error" in line:
        raise Refusal(m.ErrorCode(line["error"]))
    return parse(kind, line["ok"])
HELLO = following(m.HelloReply)
@each
def @snake_name@(request):
    print(json.dumps(spell(m.@TypeName@Request, request)))
    return following(m.@TypeName@Reply)
@end
"""
ECHOES = {
    "go": ("port.go", ECHO_IN_GO, "go build -o adapter .", "./adapter"),
    "rust": ("src/port.rs", ECHO_IN_RUST, "cargo build --quiet", "cargo run --quiet"),
    "javascript": ("port.mjs", ECHO_IN_JAVASCRIPT, "", "node adapter.mjs"),
    "python": ("port.py", ECHO_IN_PYTHON, "", f"{shlex.quote(sys.executable)} adapter.py"),
}
# Each is silent about files that it likes.
JUDGES = {
    "go": [["gofmt", "-d", "."], ["go", "vet", "."]],
    "rust": [["cargo", "fmt", "--check"], ["cargo", "build", "--quiet"]],
    "javascript": [[*TSC, "--skipLibCheck", "false"]],
    "python": [
        [sys.executable, "-m", "ruff", "format", "--quiet", "--diff", "--line-length", "120"],
        [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "adapter.py"],
    ],
}
# Prints each parsed message as a literal with its declared type, which tsc then compares.
AS_LITERALS = """import { readFileSync } from "node:fs";
import { parse } from "./wire.mjs";

function literal(value) {
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Uint8Array) return "new Uint8Array()";
  if (value?.bits !== undefined) return `new ${value.constructor.name}(${literal(value.bits)})`;
  if (Array.isArray(value)) return `[${[...new Set(value.map(literal))].slice(0, 4)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, own]) => `${key}: ${literal(own)}`)}}`;
}
console.log('import * as m from "./messages.mjs";\\nimport { Float32, Float64 } from "./wire.mjs";');
for (const [index, [type, spelled]] of JSON.parse(readFileSync(0, "utf8")).entries()) {
  console.log(`/** @type {m.${type}} */ export const message${index} = ${literal(parse(type, spelled))};`);
}
"""


def start(language, folder):
    assert cli.main(["init", language, str(folder)]) == 0
    return folder


def lines(messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


def output_of(command, folder, given=""):
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module", autouse=True)
def one_cargo_target(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARGO_TARGET_DIR", os.environ.get("CARGO_TARGET_DIR") or str(tmp_path_factory.mktemp("target")))
        yield


@pytest.fixture(scope="module")
def all_exchanges():
    pairs = list(exchanges([*load_suite(), *large_samples(largest=1 << 21)]))
    assert {request["op"] for request, _ in pairs} == set(manifest()["operations"])
    return pairs


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(name, marks=pytest.mark.slow if name == "python" else pytest.mark.toolchain) for name in ECHOES
    ],
)
def echo(request, tmp_path_factory):
    """Takes requests and the replies to give, and returns all that the adapter has printed."""
    folder = start(request.param, tmp_path_factory.mktemp(request.param))
    port, template, build, run = ECHOES[request.param]
    (folder / port).write_text(filled(template))
    if build:
        output_of(shlex.split(build), folder)

    def echo(requests, replies, hello=HELLO):
        (folder / "replies.jsonl").write_text(lines([{"ok": hello}, *replies]))
        asked = lines({"seq": "1", **own} for own in [{"op": "hello", "protocol": "1"}, *requests])
        greeting, *printed = map(json.loads, filter(None, output_of(shlex.split(run), folder, asked).split("\n")))
        assert greeting == {"seq": "1", "ok": hello}
        return printed

    return echo


def assert_come_back(pairs, printed):
    assert len(printed) == 2 * len(pairs)
    for (request, reply), seen, answered in zip(pairs, printed[::2], printed[1::2], strict=True):
        assert ({"op": request["op"], **seen}, answered) == (request, {"seq": "1", **reply})


def test_every_request_and_reply_comes_back_equal(echo, all_exchanges):
    assert_come_back(all_exchanges, echo(*zip(*all_exchanges, strict=True)))


def test_hello_keeps_its_optional_keys(echo):
    assert echo([], [], HELLO | {"operations": [], "grammar_only": False}) == []


def test_a_signalling_nan_keeps_its_bits(echo):
    quantization = {"scheme_tag": "1", "scale": "7f800001", "zero_point": "-2147483648"}
    metadata = [{"key": "", "value": {"value_tag": "4", "value": "fff0000000000001"}}]
    pairs = [
        ({"op": "quant.encode", "descriptor": quantization}, {"ok": ""}),
        ({"op": "file.write", "tensors": [], "metadata": metadata}, {"ok": "00ff"}),
    ]
    assert_come_back(pairs, echo(*zip(*pairs, strict=True)))


def with_later_keys(message):
    if isinstance(message, dict):
        return {"later": [{"number": 1.5}, None], **{key: with_later_keys(own) for key, own in message.items()}}
    return list(map(with_later_keys, message)) if isinstance(message, list) else message


def test_keys_of_a_later_suite_are_ignored(echo, all_exchanges):
    pairs = one_of_each_kind(all_exchanges)
    assert_come_back(pairs, echo([with_later_keys(request) for request, _ in pairs], [reply for _, reply in pairs]))


def test_operations_and_variants_of_a_later_suite_are_unsupported(echo):
    requests = [{"op": "later.operation"}, {"op": "quant.encode", "descriptor": {"scheme_tag": "99"}}]
    assert echo(requests, []) == [{"seq": "1", "unsupported": request["op"]} for request in requests]


@pytest.mark.toolchain
@pytest.mark.parametrize("language", JUDGES)
def test_a_fresh_starter_pleases_its_formatter_and_type_checker(language, tmp_path):
    start(language, tmp_path)
    assert [output_of(command, tmp_path) for command in JUDGES[language]] == [""] * len(JUDGES[language])


@pytest.mark.toolchain
def test_javascript_values_have_their_declared_types(all_exchanges, tmp_path):
    typed = []
    for request, reply in one_of_each_kind(all_exchanges):
        name = request["op"].title().replace(".", "").replace("_", "")
        typed += [
            (f"{name}Request", request),
            (f"{name}Reply", reply["ok"]) if "ok" in reply else ("ErrorCode", reply["error"]),
        ]
    script = output_of(
        ["node", "--input-type=module", "--eval", AS_LITERALS], start("javascript", tmp_path), json.dumps(typed)
    )
    (tmp_path / "literals.mjs").write_text(script)
    assert (script.count("@type"), output_of(TSC, tmp_path)) == (len(typed), "")


FLOAT_SCRIPTS = {
    "python": [
        sys.executable,
        "-c",
        "from wire import *; print(Float32.of(0.5).bits, float(Float32(0xBFC00000)), "
        "Float64.of(2).bits, float(Float64(0x3FD0 << 48)))",
    ],
    "javascript": [
        *("node", "--input-type=module", "--eval"),
        'import { Float32, Float64 } from "./wire.mjs"; console.log([Float32.of(0.5).bits, '
        'new Float32(0xbfc00000).value, Float64.of(2).bits, new Float64(0x3fd0n << 48n).value].join(" "));',
    ],
}


@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=pytest.mark.toolchain)])
def test_floats_convert_between_bits_and_values(language, tmp_path):
    printed = output_of(FLOAT_SCRIPTS[language], start(language, tmp_path))
    assert printed.split() == [str(0x3F000000), "-1.5", str(1 << 62), "0.25"]


@pytest.mark.parametrize(
    ("language", "stub", "wrong", "complaint"),
    [
        ("python", "raise NotImplementedError", "return {}", "expected QuantDecodeReply, got dict"),
        pytest.param(
            "javascript",
            "throw new Unsupported();",
            'return { descriptor: { kind: "nf4", axis: "1" } };',
            "reply.descriptor.axis has to be of type uint32",
            marks=pytest.mark.toolchain,
        ),
    ],
)
def test_an_answer_of_the_wrong_type_is_a_bug_and_no_refusal(language, stub, wrong, complaint, tmp_path):
    name, _, _, run = ECHOES[language]
    port = start(language, tmp_path) / name
    port.write_text(port.read_text().replace(stub, wrong, 1))
    reply = json.loads(output_of(shlex.split(run), tmp_path, lines([{"seq": "1", "op": "quant.decode", "hex": ""}])))
    assert complaint in reply["bug"]
