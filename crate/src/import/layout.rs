//! Finds the table among a file's rows: below the titles, between the comments, above the footer.

use std::collections::HashSet;
use std::ops::Range;

use super::grid::{Grid, PREAMBLE_ROWS, usual_width};
use super::header::Profile;
use super::remarks::{after_comment_mark, is_comment, is_footer, names_in_comment};
use super::row::Row;
use super::{Format, Kind, Options, Result, Table, top};
use crate::{error, limits, text};

/// The rows of data.
#[derive(Default)]
pub struct Body<'a> {
    pub rows: Vec<Row<'a>>,
    /// Which cells of each row belong to the table.
    pub columns: Range<usize>,
    /// One for each column; empty where the file gives none.
    pub names: Vec<&'a str>,
    /// The columns' kinds, in a format that declares them.
    pub kinds: Vec<Kind>,
}

pub fn find<'a>(grid: &'a Grid, options: &Options, table: &mut Table) -> Result<Body<'a>> {
    let rows: Vec<Row> = grid.rows().collect();
    let body = if grid.declared.is_empty() {
        search(rows, options, table)?
    } else {
        let (names, kinds) = grid.declared.iter().map(|(name, kind)| (name.as_str(), *kind)).unzip();
        Body { rows, columns: 0..grid.declared.len(), names, kinds }
    };
    if body.rows.is_empty() || body.columns.is_empty() {
        return Err(error!("", "import.no_rows").into());
    }
    limits::check_shape("", body.rows.len(), body.columns.len())?;
    Ok(body)
}

fn search<'a>(mut rows: Vec<Row<'a>>, options: &Options, table: &mut Table) -> Result<Body<'a>> {
    let is_sheet = table.settings.format == Format::Xlsx;
    let width = table_width(&rows, is_sheet);
    let mut comments: Vec<Row> = rows.extract_if(.., |row| is_comment(*row, width)).collect();
    if rows.is_empty() {
        return Ok(Body::default());
    }
    let profile = Profile::of(&rows, width, is_sheet);
    let top = top::find(&rows, &profile, options, table)?;
    let mut titles: Vec<Row> = rows.drain(..top.data).collect();
    let header = top.header.map(|index| titles.remove(index));

    let footer_rows = (1..rows.len()).rev().take(PREAMBLE_ROWS);
    let footer_rows = footer_rows.take_while(|&last| is_footer(rows[last], &rows[..last], &profile)).count();
    let footer = rows.split_off(rows.len() - footer_rows);
    // Files that were joined end to end repeat their header.
    let is_header = |row: &mut Row| {
        header.is_some_and(|header| {
            header.outline.opening == row.outline.opening && header.cells().eq(row.cells())
        })
    };
    let repeats: Vec<Row> = rows.extract_if(.., is_header).collect();
    let Some(first) = rows.first() else { return Ok(Body::default()) };

    // A separator at the end of most rows makes no column, so the other rows may do without it.
    let extent = rows.iter().filter(|row| profile.fits(**row)).map(|row| row.extent()).max().unwrap_or(width);
    if let Some(row) = rows.iter().find(|row| !profile.fits(**row) && !(extent..width).contains(&row.width()))
    {
        return Err(ragged(*row, width));
    }
    let names = match header {
        Some(header) => Some(names_in(header, &rows, extent, &profile)?),
        None if options.header == Some(false) => None,
        None => take_commented_names(&mut comments, first.line, width),
    };

    table.settings.header = Some(names.is_some());
    if names.is_none() && options.header.is_none() {
        table.notes.push(text!("import.note.no_header", line = first.line));
    }
    let skipped = [
        ("import.note.titles", titles),
        ("import.note.comments", comments),
        ("import.note.repeated_header", repeats),
        ("import.note.footer", footer),
    ];
    for (note, rows) in skipped.iter().filter(|(_, rows)| !rows.is_empty()) {
        let lines = text::list(rows.iter().map(|row| row.line.to_string()));
        table.notes.push(text!(note, count = rows.len(), lines = lines, first = rows[0].excerpt()));
    }
    Ok(without_margins(rows, names.unwrap_or_default(), width))
}

fn table_width(rows: &[Row], is_sheet: bool) -> usize {
    let widths = || rows.iter().map(|row| row.width());
    let unmarked = rows.iter().filter(|row| after_comment_mark(**row).is_none());
    match usual_width(unmarked.map(|row| row.width())) {
        _ if is_sheet => widths().max().unwrap_or(0),
        0 => usual_width(widths()),
        width => width,
    }
}

fn names_in<'a>(header: Row<'a>, rows: &[Row], extent: usize, profile: &Profile) -> Result<Vec<&'a str>> {
    let has_row_names = || rows.iter().map(|row| row.cell(0)).collect::<HashSet<_>>().len() == rows.len();
    if profile.fits(header) || (extent..profile.width()).contains(&header.width()) {
        Ok(header.cells().collect())
    } else if header.width() + 1 == extent && has_row_names() {
        // R writes no name above its row names.
        Ok([""].into_iter().chain(header.cells()).collect())
    } else {
        Err(ragged(header, profile.width()))
    }
}

fn take_commented_names<'a>(
    comments: &mut Vec<Row<'a>>,
    data_line: usize,
    width: usize,
) -> Option<Vec<&'a str>> {
    let index = comments.iter().position(|comment| comment.line + 1 == data_line)?;
    let names = names_in_comment(comments[index], width)?;
    comments.remove(index);
    Some(names)
}

/// Leaves out the columns to the left and right of the table, which have neither a name nor a value.
fn without_margins<'a>(rows: Vec<Row<'a>>, mut names: Vec<&'a str>, width: usize) -> Body<'a> {
    names.resize(width, "");
    let right = rows.iter().map(|row| row.extent()).max().unwrap_or(0);
    let left = rows.iter().map(|row| row.outline.indent as usize).min().unwrap_or(0);
    let is_used = |&column: &usize| !names[column].is_empty() || (left..right).contains(&column);
    let columns = (0..width).find(is_used).unwrap_or(0)..(0..width).rfind(is_used).map_or(0, |last| last + 1);
    Body { rows, names: names[columns.clone()].to_vec(), columns, kinds: Vec::new() }
}

fn ragged(row: Row, width: usize) -> super::Failure {
    error!("", "import.ragged", line = row.line, count = row.width(), width = width, text = row.excerpt())
        .into()
}
