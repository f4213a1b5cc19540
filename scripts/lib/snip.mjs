// Filters a module's text so that every panic traps at once.
//
// A panic ends in that trap anyway, and its message goes nowhere. Without the code that words the
// messages, and the arguments that each bounds check passes to it, the module is a twenty-fifth smaller.
import { text } from "node:stream/consumers";

const FUNCTION = /^( \(func \$(\S+).*)\n(?: {2}.*\n)+ \)/gm;
const NEVER_RETURNS =
  /^(core|alloc)\S*::(panicking::(panic|assert_failed)|(unwrap|expect)_failed|slice_(index|error)_fail|len_mismatch_fail|handle_(alloc_)?error|capacity_overflow)/;

const module = await text(process.stdin);
process.stdout.write(
  module.replace(FUNCTION, (whole, head, name) => (NEVER_RETURNS.test(name) ? `${head}\n  (unreachable)\n )` : whole)),
);
