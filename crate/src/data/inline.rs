//! Data that is written into the Experiment: as rows (`x`, `y`) or as columns (`columns`, `target`).

use std::cell::Cell;

use serde_json::Value;

use super::{Column, Dataset, Feature, Frame, find_feature};
use crate::error::{Error, Result};
use crate::math::Matrix;
use crate::params::{check_keys, describe, object};
use crate::{error, limits, text};

/// Numbers that came outside the JSON. Reading takes them, which saves a copy.
pub type Buffer = Cell<Vec<f64>>;

pub fn read(data: &Value, buffers: &[Buffer]) -> Result<Dataset> {
    let (frame, target) = match data.get("columns") {
        Some(_) => from_columns(data, buffers)?,
        None => from_rows(data, buffers)?,
    };
    if frame.x.height() != target.values.len() {
        return Err(error!("y", "error.label_count", labels = target.values.len(), rows = frame.x.height()));
    }
    let mut dataset = Dataset::new(frame, &target);
    if let Some(legend) = data.get("legend") {
        apply_legend(&mut dataset, legend).map_err(|error| error.within("legend"))?;
    }
    Ok(dataset)
}

fn from_rows(data: &Value, buffers: &[Buffer]) -> Result<(Frame, Column)> {
    check_keys(object(data)?, &["x", "y", "feature_names", "legend", "title"])?;
    let mut frame = read_rows(&data["x"], buffers)?;
    refuse_huge_rows(&frame)?;
    if let Some(names) = data.get("feature_names") {
        let names = strings(names).map_err(|error| error.within("feature_names"))?;
        if frame.x.height() == 0 {
            frame = Frame::unnamed(Matrix::zeros(0, names.len()));
        } else if names.len() != frame.features.len() {
            return Err(error!(
                "feature_names",
                "error.name_count",
                names = names.len(),
                columns = frame.features.len()
            ));
        }
        frame.features.iter_mut().zip(names).for_each(|(feature, name)| feature.name = name);
    }
    let labels = read_labels(&data["y"], frame.x.height(), buffers)?;
    Ok((frame, labels))
}

fn from_columns(data: &Value, buffers: &[Buffer]) -> Result<(Frame, Column)> {
    check_keys(object(data)?, &["columns", "target", "legend", "title"])?;
    let mut columns = read_columns(&data["columns"], buffers)?;
    let names: Vec<_> = columns.iter().map(|column| Feature::numeric(column.name.clone())).collect();
    let target = match &data["target"] {
        Value::Null => Column::blank(columns.first().map_or(0, |column| column.values.len())),
        target => columns.remove(find_feature(&names, target).map_err(|error| error.within("target"))?),
    };
    if columns.is_empty() {
        return Err(error!("columns", "error.no_features"));
    }
    Ok((Frame::from_columns(columns), target))
}

pub fn read_columns(columns: &Value, buffers: &[Buffer]) -> Result<Vec<Column>> {
    let given = array(columns).map_err(|error| error.within("columns"))?;
    let mut columns: Vec<Column> = Vec::new();
    for (j, column) in given.iter().enumerate() {
        let field = format!("columns[{j}]");
        let column = read_column(column, buffers).map_err(|error| error.within(&field))?;
        let height = columns.first().unwrap_or(&column).values.len();
        limits::check_shape("columns", height, given.len())?;
        if column.values.len() != height {
            return Err(error!(&field, "error.ragged", count = column.values.len(), expected = height));
        }
        columns.push(column);
    }
    Ok(columns)
}

/// `{ name, values }`, where the values are cells or, beside `categories`, indices into them.
fn read_column(column: &Value, buffers: &[Buffer]) -> Result<Column> {
    check_keys(object(column)?, &["name", "kind", "values", "categories"])?;
    let name =
        column["name"].as_str().ok_or_else(|| expected("expect.text", &column["name"]).within("name"))?;
    let mut read = read_list(&column["values"], buffers).map_err(|error| error.within("values"))?;
    if !column["categories"].is_null() {
        let names = strings(&column["categories"]).map_err(|error| error.within("categories"))?;
        let is_code =
            |code: f64| code.is_nan() || (code.fract() == 0.0 && (0.0..names.len() as f64).contains(&code));
        if let Some(i) = read.values.iter().position(|&code| !is_code(code)) {
            return Err(error!(&format!("values[{i}]"), "error.not_a_code", count = names.len()));
        }
        let cells = read.values.iter().map(|&code| (!code.is_nan()).then(|| names[code as usize].as_str()));
        read = Column::of_text(String::new(), cells);
    }
    Ok(Column { name: name.into(), ..read })
}

/// An array of rows, or `{ data, columns }` with the numbers row after row.
///
/// The size of a buffer's numbers is left to [`refuse_huge_rows`], so that one pass can look for gaps as well.
pub fn read_rows(x: &Value, buffers: &[Buffer]) -> Result<Frame> {
    let frame = if x.is_object() { read_flat(x, buffers) } else { read_nested(x) };
    frame.map_err(|error| error.within("x"))
}

pub fn refuse_huge_rows(frame: &Frame) -> Result<()> {
    refuse_huge(frame.x.values(), &|i| format!("x.data[{i}]"))
}

/// Clustering needs none.
pub fn read_labels(y: &Value, rows: usize, buffers: &[Buffer]) -> Result<Column> {
    if y.is_null() {
        Ok(Column::blank(rows))
    } else {
        read_list(y, buffers).map_err(|error| error.within("y"))
    }
}

fn read_flat(x: &Value, buffers: &[Buffer]) -> Result<Frame> {
    check_keys(object(x)?, &["data", "columns"])?;
    let cells = match take_buffer(&x["data"], buffers) {
        Some(values) => Column::of_numbers(String::new(), values),
        None => read_list(&x["data"], buffers).map_err(|error| error.within("data"))?,
    };
    let count = cells.values.len();
    let width = x["columns"].as_u64().filter(|&width| width > 0 && (count as u64).is_multiple_of(width));
    let width =
        width.ok_or_else(|| error!("columns", "error.flat_width", count = count))?.min(1 << 30) as usize;
    limits::check_shape("", count / width, width)?;
    if cells.categories.is_some() {
        return Err(expected("expect.numbers", &x["data"]).within("data"));
    }
    Ok(Frame::unnamed(Matrix::new(cells.values, count / width, width)))
}

fn read_nested(x: &Value) -> Result<Frame> {
    let rows = array(x)?;
    let width = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
    limits::check_shape("", rows.len(), width)?;
    for (i, row) in rows.iter().enumerate() {
        let count = array(row).map_err(|error| error.within(&format!("[{i}]")))?.len();
        if count != width {
            return Err(error!(&format!("[{i}]"), "error.ragged", count = count, expected = width));
        }
    }
    let column = |j: usize| {
        let cells = read_cells(rows.len(), &|i| &rows[i][j], &|i| format!("[{i}][{j}]"))?;
        Ok(Column { name: format!("x{j}"), ..cells })
    };
    let frame = Frame::from_columns((0..width).map(column).collect::<Result<_>>()?);
    if width == 0 && !rows.is_empty() { Err(error!("", "error.no_features")) } else { Ok(frame) }
}

/// An array of cells, or `{ buffer }` for numbers that came outside the JSON.
fn read_list(list: &Value, buffers: &[Buffer]) -> Result<Column> {
    if let Some(values) = take_buffer(list, buffers) {
        return numbers(values, &|i| format!("[{i}]"));
    }
    let cells = array(list)?;
    read_cells(cells.len(), &|i| &cells[i], &|i| format!("[{i}]"))
}

fn take_buffer(list: &Value, buffers: &[Buffer]) -> Option<Vec<f64>> {
    Some(buffers.get(list["buffer"].as_u64()? as usize)?.take())
}

fn read_cells<'a>(
    count: usize,
    cell: &dyn Fn(usize) -> &'a Value,
    field: &dyn Fn(usize) -> String,
) -> Result<Column> {
    let is_missing = |i: usize| cell(i).is_null() || cell(i)["non_finite"] == "NaN";
    let is_text = (0..count).find(|&i| !is_missing(i)).is_some_and(|i| cell(i).is_string());
    let fits = |i: usize| if is_text { cell(i).is_string() } else { cell(i).is_number() };
    if let Some(i) = (0..count).find(|&i| !fits(i) && !is_missing(i)) {
        let mixed = cell(i).is_string() || cell(i).is_number();
        return Err(error!(
            &field(i),
            if mixed { "error.mixed_cells" } else { "error.bad_cell" },
            got = describe(cell(i))
        ));
    }
    if is_text {
        Ok(Column::of_text(String::new(), (0..count).map(|i| cell(i).as_str())))
    } else {
        numbers((0..count).map(|i| cell(i).as_f64().unwrap_or(f64::NAN)).collect(), field)
    }
}

fn numbers(values: Vec<f64>, field: &dyn Fn(usize) -> String) -> Result<Column> {
    refuse_huge(&values, field)?;
    Ok(Column::of_numbers(String::new(), values))
}

fn refuse_huge(values: &[f64], field: &dyn Fn(usize) -> String) -> Result<()> {
    let suspects = crate::math::first_beyond(values, limits::MAGNITUDE).unwrap_or(values.len())..values.len();
    match suspects.into_iter().find(|&i| values[i].abs() > limits::MAGNITUDE) {
        Some(i) => Err(error!(
            &field(i),
            "error.huge_cell",
            got = text::number(values[i], 3),
            limit = text::number(limits::MAGNITUDE, 1)
        )),
        None => Ok(()),
    }
}

/// `[{ label, name }]` names the classes and fixes their colours, whether or not each has rows.
fn apply_legend(dataset: &mut Dataset, legend: &Value) -> Result<()> {
    let entries = array(legend)?;
    for (i, entry) in entries.iter().enumerate() {
        object(entry)
            .and_then(|keys| check_keys(keys, &["label", "name"]))
            .map_err(|error| error.within(&format!("[{i}]")))?;
    }
    let mut unlisted = entries.len()..;
    for class in &mut dataset.classes {
        let listed = entries.iter().position(|entry| class.has_label(&entry["label"]));
        class.style = listed.or_else(|| unlisted.next()).unwrap_or_default();
        if let Some(name) = listed.and_then(|i| entries[i]["name"].as_str()) {
            class.name = name.into();
        }
    }
    Ok(())
}

fn expected(wanted: &str, got: &Value) -> Error {
    error!("", "error.expected", wanted = text!(wanted), got = describe(got))
}

fn array(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("expect.list", value))
}

fn strings(value: &Value) -> Result<Vec<String>> {
    array(value)?
        .iter()
        .map(|item| item.as_str().map(String::from).ok_or_else(|| expected("expect.text", item)))
        .collect()
}
