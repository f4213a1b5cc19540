//! Any bytes as the JSON inside a link or a project file.
#![no_main]

#[path = "../../crate/tests/import/any_input.rs"]
mod any_input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| any_input::link(bytes));
