// Usage: node verdicts.js PARSER. For each line "TYPE HEX", prints where the parser stopped, or what it refused.
const KaitaiStream = require("kaitai-struct/KaitaiStream");
const { Hurray } = require(process.argv[2]);

// The parser passes the path of a rule, which the runtime's own errors drop.
class RuleError {
  constructor(...details) {
    this.path = details.at(-1);
  }
}
for (const kind of ["Expr", "NotEqual", "NotInEnum"]) KaitaiStream[`Validation${kind}Error`] = RuleError;

const types = {
  root: Hurray,
  quantization_descriptor: Hurray.QuantizationDescriptor,
  tensor_descriptor: Hurray.TensorDescriptor,
};

function verdict(type, hex) {
  const stream = new KaitaiStream(Uint8Array.from(Buffer.from(hex, "hex")).buffer);
  try {
    new types[type](stream);
    return stream.pos;
  } catch (error) {
    if (error instanceof RuleError) return error.path;
    // The runtime takes a length of 2 GiB or more for a negative one.
    if (error instanceof KaitaiStream.EOFError || error instanceof RangeError) return "end";
    throw error;
  }
}

const lines = require("fs").readFileSync(0, "utf8").split("\n");
console.log(lines.map((line) => verdict(...line.split(" "))).join("\n"));
