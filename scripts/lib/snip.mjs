// Makes every panic in a module trap at once: `snip.mjs MODULE`.
//
// A panic ends in that trap anyway, and its message goes nowhere. wasm-opt can then drop the code that words
// the messages and the arguments that each bounds check passes to it, which are a twenty-fifth of the module.
import { readFileSync, writeFileSync } from "node:fs";

const NEVER_RETURNS =
  /^(core|alloc)[^<]*::(panicking::(panic|assert_failed)|(unwrap|expect)_failed|slice_(index|error)_fail|len_mismatch_fail|handle_(alloc_)?error|capacity_overflow)/;
const [CODE_SECTION, DATA_SECTION, FUNCTION_NAMES, UNREACHABLE, END] = [10, 11, 1, 0x00, 0x0b];

/** Reads the format's variable-length integers and the byte strings that they measure. */
function reader(bytes) {
  let at = 0;
  const integer = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * integer());
  const string = (length = integer()) => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  return { integer, string, isDone: () => at >= bytes.length };
}

/** A module and its name section are both lists of numbered parts. */
function part(bytes, wanted) {
  for (const parts = reader(bytes); !parts.isDone(); ) {
    const [id, content] = [parts.integer(), parts.string()];
    if (id === wanted) return reader(content);
  }
}

const file = readFileSync(process.argv[2]);
const module = new WebAssembly.Module(file);
const code = part(file.subarray(8), CODE_SECTION);
const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === "function");
const bodies = [...imported, ...Array.from({ length: code.integer() }, () => code.string())];

const names = part(Buffer.from(WebAssembly.Module.customSections(module, "name")[0]), FUNCTION_NAMES);
// wasm-bindgen spells the names out. In a module that has not been through it, they are still mangled.
for (let left = names.integer(); left > 0; left--) {
  const [body, name] = [bodies[names.integer()], String(names.string())];
  // The first zero says that there are no locals.
  if (NEVER_RETURNS.test(name) || /^_R.*(panic|_error|_overflow|_fail)/.test(name))
    body.fill(UNREACHABLE).set([END], body.length - 1);
}

// Nothing is left to read where each panic would have been: a file's name and its length, a line and a column.
const data = part(file.subarray(8), DATA_SECTION);
const [, , , start] = Array.from({ length: 5 }, data.integer);
const [constants, fileNames] = [data.string(), []];
for (let at = 0; at + 16 <= constants.length; at += 4) {
  const [from, length] = [constants.readUInt32LE(at) - start, constants.readUInt32LE(at + 4)];
  const name = constants.subarray(Math.max(0, from), from + Math.min(length, 200) + 1);
  if (from < 0 || !/^[ -~]+\.rs\0$/.test(name.toString("latin1"))) continue;
  fileNames.push(name);
  constants.fill(0, at, at + 16);
}
for (const name of fileNames) name.fill(0);
writeFileSync(process.argv[2], file);
