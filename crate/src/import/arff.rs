//! Weka's ARFF, with dense or sparse rows.

use std::borrow::Cow;

use super::grid::{Grid, content_lines};
use super::{Failure, Format, Kind, Result, Table, quote};
use crate::{error, limits, text};

pub fn recognises(text: &str) -> bool {
    let first = content_lines(text, '%').next();
    first.is_some_and(|(_, line)| {
        ["@relation", "@attribute"].iter().any(|keyword| after(keyword, line).is_some())
    })
}

pub fn read(text: &str, table: &mut Table) -> Result<Grid<'static>> {
    table.settings.format = Format::Arff;
    let mut grid = Grid::for_file_of(text.len());
    let mut lines = content_lines(text, '%');
    // What a sparse row means by leaving a column out.
    let mut defaults = Vec::new();
    for (line, content) in lines.by_ref().take_while(|(_, content)| after("@data", content).is_none()) {
        if after("@relation", content).is_none() {
            let (name, kind, default) =
                attribute(content).ok_or_else(|| fault("import.arff_attribute", line, content))?;
            grid.declared.push((name.into_owned(), kind));
            defaults.push(default);
            limits::check_shape("", 0, defaults.len())?;
        }
    }
    limits::check_shape("", lines.clone().count(), defaults.len())?;

    let mut has_weights = false;
    for (line, content) in lines {
        let mut scanner = Scanner(content);
        let cells = if scanner.eat('{') { scanner.sparse_row(&defaults) } else { scanner.dense_row() };
        let cells = cells.ok_or_else(|| fault("import.arff_row", line, content))?;
        if cells.len() != defaults.len() {
            let (count, width) = (cells.len(), defaults.len());
            let text = quote(content);
            return Err(
                error!("", "import.ragged", line = line, count = count, width = width, text = text).into()
            );
        }
        has_weights |= scanner.eat('{');
        cells.iter().try_for_each(|cell| grid.push(cell))?;
        grid.end_row(line)?;
    }
    if has_weights {
        table.notes.push(text!("import.note.weights"));
    }
    Ok(grid)
}

fn fault(key: &str, line: usize, content: &str) -> Failure {
    error!("", key, line = line, text = quote(content)).into()
}

/// The rest of a line that opens with this keyword, in either case.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (opening, rest) = line.split_at_checked(keyword.len())?;
    opening.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// The name, the kind and the value that a sparse row leaves out.
fn attribute(line: &str) -> Option<(Cow<'_, str>, Kind, Cow<'_, str>)> {
    let mut scanner = Scanner(after("@attribute", line)?);
    let name = scanner.value(&[' ', '\t', '{'])?;
    if scanner.eat('{') {
        return Some((name, Kind::Text, scanner.value(&[',', '}'])?));
    }
    match scanner.value(&[' ', '\t', '[', '(', '%'])?.to_ascii_lowercase().as_str() {
        "numeric" | "real" | "integer" => Some((name, Kind::Number, "0".into())),
        "string" | "date" => Some((name, Kind::Text, "?".into())),
        _ => None,
    }
}

/// What is left of a line. ARFF mixes two kinds of quote and backslash escapes, which the csv crate cannot.
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// A quoted value, or a bare one up to one of `ends`. `None` if a quote is not closed.
    fn value(&mut self, ends: &[char]) -> Option<Cow<'a, str>> {
        let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.eat(quote)) else {
            let text = self.0.trim_start();
            let (value, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
            self.0 = rest;
            return Some(value.trim_end().into());
        };
        let mut value = String::new();
        let mut letters = self.0.chars();
        loop {
            value.push(match letters.next()? {
                '\\' => match letters.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    escaped => escaped,
                },
                letter if letter == quote => break,
                letter => letter,
            });
        }
        self.0 = letters.as_str();
        Some(value.into())
    }

    /// Whether only a comment or a weight in braces is left.
    fn is_at_end(&self) -> bool {
        self.0.trim_start().chars().next().is_none_or(|next| matches!(next, '%' | '{'))
    }

    fn dense_row(&mut self) -> Option<Vec<Cow<'a, str>>> {
        // Weka also accepts spaces in place of commas.
        let ends: &[char] = if self.0.contains(',') { &[',', '%'] } else { &[' ', '\t', '%'] };
        let mut cells = Vec::new();
        while !self.is_at_end() && cells.len() <= limits::COLUMNS {
            cells.push(self.value(ends)?);
            self.eat(',');
        }
        Some(cells)
    }

    /// The pairs of `{1 5.2, 4 yes}`, after the opening brace.
    fn sparse_row(&mut self, defaults: &'a [Cow<str>]) -> Option<Vec<Cow<'a, str>>> {
        let mut cells: Vec<Cow<str>> = defaults.iter().map(|default| default.as_ref().into()).collect();
        while !self.eat('}') {
            let index: usize = self.value(&[' ', '\t'])?.parse().ok()?;
            *cells.get_mut(index)? = self.value(&[',', '}'])?;
            self.eat(',');
        }
        self.eat(',');
        self.is_at_end().then_some(cells)
    }
}
