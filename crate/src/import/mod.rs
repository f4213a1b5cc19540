//! Reads the tables that people bring.
//!
//! Each format's reader fills a `Grid` of text cells. `layout` finds the table among the grid's rows,
//! `columns` turns its cells into numbers or categories, and `suggest` proposes the label.
//! The loops that decide the speed are in `line`, `first_pass`, `digits` and `words`.

mod arff;
mod cell;
mod columns;
mod decimal;
mod decode;
mod delimited;
mod delimiter;
mod digits;
mod failure;
mod first_pass;
mod grid;
mod header;
mod layout;
mod libsvm;
mod line;
mod numbers;
mod options;
mod remarks;
mod row;
mod suggest;
mod top;
mod words;
mod workbook;
mod write;

pub use failure::{Choice, Failure, Result};
pub use options::{Decimal, Format, Kind, Options, Settings};
pub use write::write_csv;

use crate::data::Column;
use crate::{error, limits, text};

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    /// The suggested label column.
    pub target: usize,
    /// The columns suggested to be left out: ids, free text and empty ones.
    pub ignored: Vec<usize>,
    /// Everything that was skipped, assumed or converted.
    pub notes: Vec<String>,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    pub settings: Settings,
}

/// Reads a table. The content decides the format; `file_name` only appears in errors.
pub fn read(bytes: &[u8], file_name: &str, options: &Options) -> Result<Table> {
    let mut table = Table::default();
    match fill(&mut table, bytes, options) {
        Ok(()) => Ok(table),
        Err(failure) => Err(failure.in_file(file_name).or_other_sheets(&table, options)),
    }
}

fn fill(table: &mut Table, bytes: &[u8], options: &Options) -> Result<()> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(error!("", "import.too_large", limit = limits::FILE_BYTES / 1_000_000).into());
    }
    let text;
    let grid = if bytes.starts_with(workbook::SIGNATURE) {
        workbook::read(bytes, options, table)?
    } else {
        text = decode::text_of(bytes, options, table)?;
        if arff::recognises(&text) {
            arff::read(&text, table)?
        } else if options.delimiter.is_none() && libsvm::recognises(&text) {
            libsvm::read(&text, table)?
        } else {
            delimited::read(&text, options, table)?
        }
    };
    let body = layout::find(&grid, options, table)?;
    columns::read(&body, options, table)?;

    table.ignored = suggest::ignored(&table.columns, &body.names);
    table.target = match table.settings.format {
        Format::Libsvm => 0,
        _ => suggest::target(&table.columns, &table.ignored),
    };
    table.ignored.retain(|&column| column != table.target);
    if !suggest::holds_classes(&table.columns[table.target]) {
        let name = quote(&table.columns[table.target].name);
        table.notes.push(text!("import.note.no_classes", column = name, limit = limits::CLASSES));
    }
    Ok(())
}

/// A user's text, cut down to fit in a message.
fn quote(text: &str) -> String {
    text::shorten(text, 60)
}
