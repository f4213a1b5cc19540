//! Data that no Python package has: it is written into the script or, if large, read from a file.

use super::subject::Subject;
use super::syntax::{call, cell, dict, list, string};
use super::writer::Writer;
use crate::data::{Column, Feature};

const FILE_NAME: &str = "data.csv";
const MOST_INLINE_CELLS: usize = 1500;

pub fn needs_file(subject: &Subject) -> bool {
    subject.json["data"]["name"].is_null()
        && subject.data.y.len() * (subject.names.len() + 1) > MOST_INLINE_CELLS
}

/// The chosen features, any target and then the label, for every row, so that row numbers stay those of the data set.
pub fn columns(subject: &Subject) -> Vec<Column> {
    let frame = &subject.data.frame;
    let feature = |(&j, name): (&usize, &String)| Column {
        name: name.clone(),
        values: frame.x.column(j).collect(),
        categories: frame.features[j].categories.clone(),
    };
    let mut columns: Vec<Column> =
        subject.selection().columns.iter().zip(&subject.names).map(feature).collect();
    columns.extend(subject.target().map(|(j, name)| feature((&j, &name))));
    columns.push(label_column(subject));
    columns
}

fn label_column(subject: &Subject) -> Column {
    let Subject { json, data, names, .. } = subject;
    let (source, target) = (&json["data"], &json["data"]["target"]);
    let given = target.as_u64().map_or(target, |index| &source["columns"][index as usize]["name"]);
    let mut name = given.as_str().unwrap_or("label").to_owned();
    while names.contains(&name) || subject.target().is_some_and(|(_, target)| target == name) {
        name.push('_');
    }
    let labels = data.y.iter().map(|class| class.map(|class| &data.classes[class].label));
    if data.classes.iter().any(|class| class.label.is_string()) {
        Column::of_text(name, labels.map(|label| label?.as_str()))
    } else {
        Column::of_numbers(
            name,
            labels.map(|label| label.and_then(|label| label.as_f64()).unwrap_or(f64::NAN)).collect(),
        )
    }
}

pub fn write(out: &mut Writer, subject: &Subject) {
    let columns = columns(subject);
    if needs_file(subject) {
        read_file(out, &columns);
    } else {
        let cells = |column: &Column| {
            let feature = Feature { name: String::new(), categories: column.categories.clone() };
            (string(&column.name), list(column.values.iter().map(|&value| cell(&feature.cell(value)))))
        };
        out.line(format!("X = pd.DataFrame({})", dict(columns.iter().map(cells))));
    }
    out.line(format!("y = X.pop({})", string(&columns[columns.len() - 1].name)));
}

fn read_file(out: &mut Writer, columns: &[Column]) {
    let texts =
        || columns.iter().filter_map(|column| Some((string(&column.name), column.categories.as_ref()?)));
    let mut arguments = vec![
        string(FILE_NAME),
        "header=0".into(),
        format!("names={}", list(columns.iter().map(|column| string(&column.name)))),
    ];
    if texts().next().is_some() {
        // Otherwise pandas would take the category "007" for a number, and "NA" for a missing cell.
        arguments.push(format!("dtype={}", dict(texts().map(|(name, _)| (name, "str".into())))));
        arguments.push("keep_default_na=False, na_values=[\"\"]".into());
    }
    arguments.push("float_precision=\"round_trip\"".into());
    out.comment("The table is too large to write here. Save data.csv from Separatrix beside this script.");
    out.line(format!("X = {}", call("pd.read_csv", arguments)));

    for (name, categories) in texts() {
        let guarded: Vec<_> = categories
            .iter()
            .filter(|category| !category.starts_with(char::is_alphanumeric))
            .map(|category| (format!("'{category}"), category))
            .filter(|(written, _)| categories.binary_search(written).is_err())
            .map(|(written, category)| (string(&written), string(category)))
            .collect();
        if !guarded.is_empty() {
            out.comment("The file puts an apostrophe before text that a spreadsheet might run as a formula.");
            out.line(format!("X[{name}] = X[{name}].replace({})", dict(guarded)));
        }
    }
}
