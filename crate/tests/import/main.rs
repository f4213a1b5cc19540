//! The file readers, on small files with the quirks of real ones.
#![cfg(feature = "import")]

mod any_input;
mod cells;
mod delimited;
mod fuzzed;
mod refusals;
mod sparse;
mod suggestions;
mod workbook;

use separatrix::import::{self, Failure, Options, Table};

fn try_read(bytes: impl AsRef<[u8]>, options: &str) -> Result<Table, Failure> {
    import::read(bytes.as_ref(), "file", &Options::from_json(options)?)
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Table {
    try_read(bytes, "{}").unwrap()
}

/// Each column as `name: cell cell …`, with text in quotes and `_` for a missing cell.
fn show(table: &Table) -> String {
    let columns = table.columns.iter().map(|column| {
        let cells = column.values.iter().map(|&value| match &column.categories {
            _ if value.is_nan() => "_".into(),
            Some(categories) => format!("'{}'", categories[value as usize]),
            None => value.to_string(),
        });
        format!("{}: {}", column.name, cells.collect::<Vec<_>>().join(" "))
    });
    columns.collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_noted(table: &Table, part: &str) {
    assert!(table.notes.iter().any(|note| note.contains(part)), "no {part:?} in {:?}", table.notes);
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, options: &str, part: &str) -> Failure {
    let failure = try_read(bytes, options).map(|table| show(&table)).expect_err(part);
    assert!(failure.to_string().contains(part), "no {part:?} in {failure}");
    failure
}

/// The table that each choice leads to.
fn outcomes(bytes: impl AsRef<[u8]>, failure: &Failure) -> Vec<String> {
    let follow = |options| show(&import::read(bytes.as_ref(), "file", options).unwrap());
    failure.choices.iter().map(|choice| follow(&choice.options)).collect()
}
