//! Gives each column its name and kind, and notes whatever that changed.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::cell::{ascii_form, is_missing};
use super::layout::Body;
use super::numbers::Numbers;
use super::words::Words;
use super::{Decimal, Format, Kind, Options, Result, Table, decimal, first_pass, quote};
use crate::data::Column;
use crate::{error, limits, text};

pub fn read(body: &Body, options: &Options, table: &mut Table) -> Result<()> {
    let count = body.columns.len();
    if let Some(index) = options.kinds.keys().find(|&&index| index >= count) {
        return Err(error!("options.kinds", "import.no_such_column", index = index, last = count - 1).into());
    }
    let first_passes = first_pass::read(body);
    let marks = decimal::marks(body, &first_passes, options, table)?;
    let names = unique_names(&body.names, table);
    let mut spellings = BTreeSet::new();

    for (index, (name, mut first)) in names.into_iter().zip(first_passes).enumerate() {
        let cells = Cells { body, column: body.columns.start + index, name };
        let kind = options.kinds.get(&index).or(body.kinds.get(index)).copied();
        let marks: &[Decimal] = match (marks[index], table.settings.format) {
            // A sheet's own numbers come with a point, whatever was typed in its text cells.
            (Decimal::Comma, Format::Xlsx) => &[Decimal::Comma, Decimal::Point],
            (Decimal::Point, Format::Xlsx) => &[Decimal::Point, Decimal::Comma],
            (mark, _) => &[mark],
        };
        let numbers = match kind {
            Some(Kind::Text) => Numbers::default(),
            _ => Numbers::read(body, cells.column, &mut first, marks, kind.is_some()),
        };
        let is_numeric = match kind {
            Some(kind) => kind == Kind::Number,
            None => numbers.strays.is_empty() && (numbers.readable > 0 || cells.iter().all(is_missing)),
        };
        let column = if is_numeric {
            spellings.extend(&numbers.missing);
            cells.to_numbers(numbers, table)
        } else {
            if numbers.readable > numbers.strays.len() {
                table.notes.extend(cells.note("import.note.kept_as_text", &numbers.strays));
            }
            cells.to_categories(first.words, &mut spellings, table)
        };
        table.columns.push(column);
    }

    spellings.remove("");
    if !spellings.is_empty() {
        table.notes.push(text!("import.note.missing", spellings = text::list(spellings)));
    }
    Ok(())
}

/// One column of the body.
struct Cells<'a, 'b> {
    body: &'b Body<'a>,
    column: usize,
    name: String,
}

impl<'a> Cells<'a, '_> {
    fn get(&self, row: usize) -> &'a str {
        self.body.rows[row].cell(self.column)
    }

    fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.body.rows.iter().map(|row| row.cell(self.column))
    }

    /// A note on these rows, if there are any, which shows the first.
    fn note(&self, key: &str, rows: &[usize]) -> Option<String> {
        let &first = rows.first()?;
        let (line, value) = (self.body.rows[first].line, quote(self.get(first)));
        Some(text!(key, column = quote(&self.name), count = rows.len(), line = line, value = value))
    }

    fn to_numbers(&self, numbers: Numbers, table: &mut Table) -> Column {
        let Numbers { values, strays, negatives, huge, unit, .. } = numbers;
        table.notes.extend(self.note("import.note.unreadable", &strays));
        table.notes.extend(self.note("import.note.negatives", &negatives));
        table.notes.extend(self.note("import.note.huge", &huge));
        if !unit.is_empty() {
            table.notes.push(text!("import.note.unit", column = quote(&self.name), unit = quote(unit)));
        }
        Column::of_numbers(self.name.clone(), values)
    }

    fn to_categories(
        &self,
        mut words: Words<'a>,
        spellings: &mut BTreeSet<&'a str>,
        table: &mut Table,
    ) -> Column {
        if words.places.is_empty() {
            words.read(&self.body.rows, self.column);
        }
        let Words { distinct, places, .. } = words;

        // ARFF declares its categories, and NA may be one.
        let is_declared = !self.body.kinds.is_empty();
        let is_absent = |cell: &&str| if is_declared { matches!(*cell, "" | "?") } else { is_missing(cell) };
        spellings.extend(distinct.iter().copied().filter(is_absent));
        let present = distinct.iter().map(|cell| (!is_absent(cell)).then_some(*cell));
        let mut column = Column::of_text(self.name.clone(), present);
        column.values = places.iter().map(|&place| column.values[place as usize]).collect();

        if let Some([one, other]) = lookalikes(column.categories.as_deref().unwrap_or_default()) {
            table.notes.push(text!(
                "import.note.lookalikes",
                column = quote(&self.name),
                one = one,
                other = other
            ));
        }
        column
    }
}

/// Two categories that differ only in case, letter width or a final full stop.
fn lookalikes(categories: &[String]) -> Option<[String; 2]> {
    let mut seen = HashMap::new();
    // Single letters are codes, in which case matters.
    let mut words = categories.iter().take(10 * limits::CLASSES).filter(|category| category.len() > 1);
    words.find_map(|category| {
        let folded: String = category.trim_end_matches('.').chars().map(ascii_form).collect();
        seen.insert(folded.to_lowercase(), category).map(|earlier| [quote(earlier), quote(category)])
    })
}

/// Names the nameless columns and numbers the repeated ones.
fn unique_names(given: &[&str], table: &mut Table) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut renamed = Vec::new();
    let mut names = Vec::new();
    for (index, &original) in given.iter().enumerate() {
        let base = match original {
            "" => text!("import.column", number = index + 1),
            _ => original.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        let (mut name, mut copy) = (base.clone(), 1);
        while !taken.insert(name.clone()) {
            copy += 1;
            name = format!("{base} ({copy})");
        }
        if copy > 1 {
            renamed.push(name.clone());
        }
        names.push(name);
    }
    if !renamed.is_empty() {
        table.notes.push(text!("import.note.renamed", names = text::list(renamed)));
    }
    names
}
