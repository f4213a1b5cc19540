//! Any bytes as a file: delimited text, ARFF or LIBSVM, whichever its content suggests.
#![no_main]

#[path = "../../crate/tests/import/any_input.rs"]
mod any_input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| any_input::table(bytes));
