//! Recognises the rows that talk about a table and are no part of it: comments, footers and totals.

use super::cell::{is_missing, is_number, is_word};
use super::header::Profile;
use super::row::Row;

const COMMENT_MARKS: [&str; 4] = ["#", "%", "//", "```"];
const TOTALS: &[&str] = &["total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计", "合計"];

/// The first cell without its comment mark, if it has one.
pub fn after_comment_mark(row: Row<'_>) -> Option<&str> {
    if !matches!(row.outline.opening[0], b'#' | b'%' | b'/' | b'`') {
        return None;
    }
    let first = row.cell(0);
    COMMENT_MARKS.iter().find_map(|mark| first.strip_prefix(mark)).filter(|_| !is_missing(first))
}

/// A full row may open with a mark and still be data or names: `#ff0000`, `#1`, `#`.
pub fn is_comment(row: Row, width: usize) -> bool {
    let is_ruler = |cell: &str| cell.len() >= 3 && cell.bytes().all(|byte| b"-=:+".contains(&byte));
    match after_comment_mark(row) {
        Some(rest) => row.width() != width || row.filled().count() == 1 || rest.starts_with(' '),
        None => matches!(row.outline.opening[1], b'-' | b'=') && row.filled().all(is_ruler),
    }
}

/// The column names in a comment, where NumPy writes them.
pub fn names_in_comment(row: Row<'_>, width: usize) -> Option<Vec<&str>> {
    let first = after_comment_mark(row)?.trim();
    let names: Vec<&str> =
        [first].into_iter().filter(|name| !name.is_empty()).chain(row.cells().skip(1)).collect();
    let are_names = names.iter().all(|name| !name.is_empty() && !is_number(name) && !name.ends_with(':'));
    (names.len() == width && width > 1 && are_names).then_some(names)
}

/// Such as `Source: a survey`.
pub fn is_labelled(row: Row) -> bool {
    row.filled().next().is_some_and(|first| first.ends_with([':', '：']) || first.contains(": "))
}

/// Whether the last row is a remark or a total.
pub fn is_footer(last: Row, above: &[Row], profile: &Profile) -> bool {
    let Some(column) = last.cells().position(is_word) else { return false };
    let word = last.cell(column);
    let is_remark = match last.filled().count() {
        1 => profile.used > 2 || (profile.used == 2 && (is_labelled(last) || profile.holds_numbers(column))),
        _ => is_labelled(last) && !profile.is_full(last),
    };
    let is_total = TOTALS.contains(&word.trim_end_matches(':').to_lowercase().as_str());
    (is_remark || is_total) && above.iter().all(|row| row.cell(column) != word)
}
