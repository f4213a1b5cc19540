//! Divides the top of a file into titles, the header and the first row of data.

use std::collections::HashSet;

use super::cell::{is_number, is_word};
use super::grid::PREAMBLE_ROWS;
use super::header::{Profile, Verdict};
use super::remarks::is_labelled;
use super::row::Row;
use super::{Choice, Failure, Options, Result, Table, quote};
use crate::{error, text};

/// Indices into the rows. Whatever else lies above `data` is skipped.
pub struct Top {
    pub header: Option<usize>,
    pub data: usize,
}

pub fn find(rows: &[Row], profile: &Profile, options: &Options, table: &mut Table) -> Result<Top> {
    let opens_table = |row: &Row| profile.fits(*row) && profile.is_full(*row);
    let preamble = || rows.iter().take(PREAMBLE_ROWS);
    let is_detail = |row: &Row| is_labelled(*row) && profile.used <= 3;
    let full = preamble()
        .position(|row| opens_table(row) && !is_detail(row))
        .filter(|&full| rows[..full].iter().filter(|row| opens_table(row)).count() * 2 < rows.len())
        .or_else(|| preamble().position(opens_table))
        .unwrap_or(0);

    let verdict = profile.judge(rows[full]);
    if verdict == Verdict::Names && options.header != Some(false) {
        return Ok(among_rows_of_words(rows, full, profile));
    }
    // Rows of data that are mostly blank look like titles, but for their numbers.
    let is_data = |row: &&Row| {
        profile.judge(**row) == Verdict::Data && !is_labelled(**row) && !is_count_line(**row, profile, table)
    };
    let data = full - rows[..full].iter().rev().take_while(is_data).count();
    if options.header == Some(false) {
        return Ok(Top { header: None, data });
    }
    if data > 0 && is_uneven_header(rows[data - 1], profile, table) {
        return Ok(Top { header: Some(data - 1), data });
    }
    match (options.header, verdict) {
        (None, Verdict::Data) => return Ok(Top { header: None, data }),
        (None, Verdict::Mixed(column)) => return Err(ask(rows[full], column, options)),
        (None, _) => table.notes.push(text!("import.note.assumed_header", line = rows[data].line)),
        _ => {}
    }
    Ok(Top { header: Some(data), data: data + 1 })
}

/// Group names may stand above the header and units below it. The header has the most different cells.
fn among_rows_of_words(rows: &[Row], first: usize, profile: &Profile) -> Top {
    let is_wordy = |row: &&Row| {
        // A dash stands for "no unit".
        let words = profile.among_numbers(**row, is_word).len();
        (words >= 2 || words == row.filled().filter(|&cell| cell != "-").count())
            && profile.among_numbers(**row, is_number).is_empty()
    };
    let data = first + 1 + rows[first + 1..].iter().take(3).take_while(is_wordy).count();
    let merit = |&index: &usize| {
        let touches_next = rows.get(index + 1).is_some_and(|next| next.line == rows[index].line + 1);
        (profile.fits(rows[index]), rows[index].filled().collect::<HashSet<_>>().len(), touches_next)
    };
    Top { header: (first..data).rev().max_by_key(merit), data }
}

/// A header with blank names, or with more or fewer cells than the data, as R writes above row names.
fn is_uneven_header(row: Row, profile: &Profile, table: &Table) -> bool {
    let could_be_names = if table.settings.delimiter == Some(' ') {
        // Any other title splits into words too.
        row.width() + 1 == profile.width()
    } else {
        profile.is_full(row)
            || (profile.fits(row) && row.cell(0).is_empty() && row.extent() == profile.width())
    };
    could_be_names && !is_labelled(row) && profile.judge(row) != Verdict::Data
}

/// Whitespace tables often open with their size, such as `150 4`.
fn is_count_line(row: Row, profile: &Profile, table: &Table) -> bool {
    table.settings.delimiter == Some(' ') && !profile.fits(row) && row.width() <= 2
}

fn ask(row: Row, column: usize, options: &Options) -> Failure {
    let choice =
        |label, header| Choice { label, options: Options { header: Some(header), ..options.clone() } };
    Failure {
        error: error!("", "import.ambiguous_header", line = row.line, value = quote(row.cell(column))),
        choices: vec![
            choice(text!("import.choice.header"), true),
            choice(text!("import.choice.no_header"), false),
        ],
    }
}
