//! Writes columns as CSV that a spreadsheet opens safely.

use std::fmt::Write;

use crate::data::Column;

/// Missing cells are empty. The byte-order mark tells spreadsheets that it is UTF-8.
pub fn write_csv(columns: &[Column]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to memory cannot fail.
    let _ = writer.write_record(columns.iter().map(|column| inert(&column.name)));
    let categories: Vec<Option<Vec<String>>> = columns
        .iter()
        .map(|column| Some(column.categories.as_ref()?.iter().map(|text| inert(text)).collect()))
        .collect();
    let mut number = String::new();
    for row in 0..columns.first().map_or(0, |column| column.values.len()) {
        for (column, categories) in columns.iter().zip(&categories) {
            let value = column.values[row];
            number.clear();
            let _ = match categories {
                _ if value.is_nan() => writer.write_field(""),
                Some(categories) => writer.write_field(&categories[value as usize]),
                None => {
                    let _ = if value == 0.0 || value.abs() >= 1e-5 {
                        write!(number, "{value}")
                    } else {
                        write!(number, "{value:e}")
                    };
                    writer.write_field(&number)
                }
            };
        }
        let _ = writer.write_record(None::<&str>);
    }
    writer.into_inner().unwrap_or_default()
}

/// A spreadsheet would run text that starts like a formula. A leading apostrophe keeps it text.
fn inert(text: &str) -> String {
    let looks_like_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r']);
    if looks_like_formula && text.parse::<f64>().is_err() { format!("'{text}") } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_exact() {
        let columns = [
            Column::of_text("=cmd()".into(), [Some("+A1"), Some("a,\"b\""), None]),
            Column::of_numbers("猫".into(), vec![-0.1, f64::NAN, 2.5e-9]),
        ];
        let written = String::from_utf8(write_csv(&columns)).unwrap();
        assert_eq!(written, "\u{feff}'=cmd(),猫\n'+A1,-0.1\n\"a,\"\"b\"\"\",\n,2.5e-9\n");
    }
}
