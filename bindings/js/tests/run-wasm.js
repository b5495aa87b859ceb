// Runs the tests that cargo has compiled to WebAssembly.

import { readFileSync } from "node:fs";

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
