//! Excel workbooks (XLSX).

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::decode::normalise;
use super::grid::Grid;
use super::{Failure, Format, Options, Result, Table, quote};
use crate::{error, limits, text};

/// A workbook is a zip archive.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// Real sheets unpack to some 10 or 20 times their size, and a zip bomb to 1,000 times.
const MOST_EXPANSION: u64 = 200;
const UNPACKED_BYTES: std::ops::Range<u64> = 4_000_000..5 * limits::FILE_BYTES as u64;
/// How many sheets are searched for a table.
const SHEETS_TRIED: usize = 10;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8], options: &Options, table: &mut Table) -> Result<Grid<'static>> {
    check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    table.sheets = sheets.into_iter().map(|sheet| sheet.name).collect();
    table.settings.format = Format::Xlsx;

    if let Some(sheet) = options.sheet.as_ref().filter(|sheet| !table.sheets.contains(sheet)) {
        let sheets = text::list(&table.sheets);
        return Err(
            error!("options.sheet", "import.no_such_sheet", sheet = quote(sheet), sheets = sheets).into()
        );
    }
    // A cover sheet often comes before the data: take the first sizeable sheet, or else the fullest.
    let candidates =
        table.sheets.iter().filter(|&sheet| options.sheet.as_ref().is_none_or(|chosen| chosen == sheet));
    let mut best: Option<(usize, &String, Grid)> = None;
    for sheet in candidates.take(SHEETS_TRIED) {
        table.settings.sheet = Some(sheet.clone());
        let grid = read_sheet(&mut workbook, sheet, bytes.len())?;
        let size = grid.rows().filter(|row| row.filled().nth(1).is_some()).count();
        if best.as_ref().is_none_or(|(most, ..)| size > *most) {
            best = Some((size, sheet, grid));
        }
        if size >= 10 {
            break;
        }
    }
    let (_, sheet, grid) = best.ok_or_else(|| error!("", "import.no_rows"))?;
    if options.sheet.is_none() && table.sheets.len() > 1 {
        table.notes.push(text!("import.note.sheet", sheet = quote(sheet), count = table.sheets.len()));
    }
    table.settings.sheet = Some(sheet.clone());
    Ok(grid)
}

/// Measures what the archive unpacks to, without keeping any of it.
fn check_archive(bytes: &[u8]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = (bytes.len() as u64 * MOST_EXPANSION).clamp(UNPACKED_BYTES.start, UNPACKED_BYTES.end);
    if archive.index_for_name("[Content_Types].xml").is_none()
        || archive.index_for_name("xl/workbook.bin").is_some()
    {
        return Err(error!("", "import.is_archive").into());
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        // The stated size refuses at once, but it may be false.
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?,
        };
        room = room.checked_sub(size).ok_or_else(|| error!("", "import.expands"))?;
    }
    Ok(())
}

/// Streams the cells, because calamine's own range would allocate the whole rectangle that they span.
fn read_sheet(workbook: &mut Workbook, sheet: &str, file_bytes: usize) -> Result<Grid<'static>> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut grid = Grid::for_file_of(file_bytes);
    let mut open_line = 0;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = normalise(spell(cell.get_value()));
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let (line, column) = ((row as usize).saturating_add(1), column as usize);
        if line != open_line {
            grid.end_row(open_line)?;
        }
        if line < open_line || column < grid.open_cells() {
            return Err(error!("", "import.cells_out_of_order", line = line).into());
        }
        open_line = line;
        limits::check_shape("", 0, column.saturating_add(1))?;
        for _ in grid.open_cells()..column {
            grid.push("")?;
        }
        grid.push(&text)?;
    }
    grid.end_row(open_line)?;
    Ok(grid)
}

/// The cell as a CSV file would have it. Numbers keep every digit.
fn spell<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => spell_number(*number).into(),
        DataRef::Bool(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::DateTime(moment) => spell_moment(moment).into(),
        DataRef::Error(error) => error.to_string().into(),
    }
}

fn spell_number(number: f64) -> String {
    let text = number.to_string();
    // 1.234 could be taken for thousands, and 1.2340 cannot.
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) { text + "0" } else { text }
}

fn spell_moment(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if moment.is_duration() || moment.as_f64() < 1.0 {
        let seconds = (moment.as_f64().abs() * 86_400.0).round() as u64;
        let sign = if moment.as_f64() < 0.0 { "-" } else { "" };
        format!("{sign}{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
    } else if (hour, minute, second) == (0, 0, 0) {
        date
    } else {
        format!("{date} {hour:02}:{minute:02}:{second:02}")
    }
}

fn damaged(cause: impl Display) -> Failure {
    error!("", "import.damaged_workbook", cause = text::shorten(&cause.to_string(), 120)).into()
}
