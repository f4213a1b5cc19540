//! Packs standard input to standard output.

use std::io::{Read, Write, stdin, stdout};

fn main() -> std::io::Result<()> {
    let mut module = Vec::new();
    stdin().read_to_end(&mut module)?;
    stdout().write_all(&separatrix_packer::pack(&module))
}
