// Usage: node compile.js GRAMMAR. Prints the official compiler's Python parser.
const fs = require("fs");
const yaml = require("js-yaml");
const compiler = require("kaitai-struct-compiler");

const grammar = yaml.load(fs.readFileSync(process.argv[2], "utf8"));
compiler.compile("python", grammar, null, false).then(
  (files) => process.stdout.write(Object.values(files).join("")),
  (error) => {
    console.error(String(error));
    process.exitCode = 1;
  },
);
