//! LIBSVM's sparse format: `label index:value index:value …`. An absent value is 0.

use super::cell::plain_number;
use super::grid::{Grid, PREAMBLE_ROWS, content_lines};
use super::{Format, Kind, Result, Table, quote};
use crate::{error, limits, text};

pub fn recognises(text: &str) -> bool {
    // A row of zeros is a bare label, which tells nothing.
    let mut rows = content_lines(text, '#').take(PREAMBLE_ROWS).map(|(_, content)| split(content));
    rows.find_map(|(label, mut entries)| match entries.next() {
        None if plain_number(label).is_some() => None,
        first => Some(plain_number(label).is_some() && first.and_then(pair).is_some()),
    }) == Some(true)
}

pub fn read(text: &str, table: &mut Table) -> Result<Grid<'static>> {
    table.settings.format = Format::Libsvm;
    let (first, last) = index_range(text)?;
    let mut grid = Grid::for_file_of(text.len());
    grid.declared.push((text!("import.label"), Kind::Number));
    grid.declared.extend((first..=last).map(|index| (text!("import.feature", number = index), Kind::Number)));

    for (line, content) in content_lines(text, '#') {
        let (label, entries) = split(content);
        let mut values = vec![None; last + 1 - first];
        for (index, value) in entries.filter_map(pair) {
            if values[index - first].replace(value).is_some() {
                return Err(error!("", "import.libsvm_repeat", line = line, index = index).into());
            }
        }
        grid.push(label)?;
        values.iter().try_for_each(|value| grid.push(value.unwrap_or("0")))?;
        grid.end_row(line)?;
    }
    if text.contains("qid:") {
        table.notes.push(text!("import.note.query_ids"));
    }
    Ok(grid)
}

/// Checks every entry and the table's size before anything is stored. Indices start at 1 unless a 0 occurs.
fn index_range(text: &str) -> Result<(usize, usize)> {
    let (mut first, mut last) = (1, 0);
    for (rows, (line, content)) in (1..).zip(content_lines(text, '#')) {
        let fault = |value| error!("", "import.libsvm_entry", line = line, value = quote(value));
        let (label, entries) = split(content);
        plain_number(label).ok_or_else(|| fault(label))?;
        for entry in entries {
            let (index, _) = pair(entry).ok_or_else(|| fault(entry))?;
            (first, last) = (first.min(index), last.max(index));
        }
        limits::check_shape("", rows, last.saturating_add(2 - first))?;
    }
    Ok((first, last))
}

/// The label and the entries, without a closing comment or a ranking's query id.
fn split(line: &str) -> (&str, impl Iterator<Item = &str>) {
    let mut parts = line.split_whitespace().take_while(|part| !part.starts_with('#'));
    (parts.next().unwrap_or_default(), parts.filter(|part| !part.starts_with("qid:")))
}

fn pair(entry: &str) -> Option<(usize, &str)> {
    let (index, value) = entry.split_once(':')?;
    let is_value = plain_number(value).is_some() || value.eq_ignore_ascii_case("nan");
    is_value.then_some((index.parse().ok()?, value))
}
