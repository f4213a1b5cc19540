use rand_mt::Mt;
use separatrix::limits;

use super::*;

#[test]
fn other_kinds_of_file_are_named() {
    let cases: [(&[u8], &str); 8] = [
        (b"", "no rows"),
        (b"x,y\n", "no rows"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", ".xls"),
        (b"PK\x03\x04 cut short", "XLSX"),
        (b"[\n  {\"x\": 1}\n]", "JSON"),
        (b"\n<!DOCTYPE html>", "web page"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "binary"),
    ];
    for (bytes, cause) in cases {
        assert_eq!(assert_refused(bytes, "{}", cause).error.field, "file");
    }
}

#[test]
fn a_bad_option_is_named() {
    let cases = [
        ("sheets", "1"),
        ("decimal", r#"";""#),
        ("header", r#""yes""#),
        ("delimiter", r#""é""#),
        ("encoding", r#""morse""#),
        ("kinds", r#"{"2": "text"}"#),
    ];
    for (key, value) in cases {
        assert_refused("x,y\n1,2", &format!(r#"{{"{key}": {value}}}"#), &format!("options.{key}: "));
    }
}

#[test]
fn the_limits_are_exact() {
    let rows = |count| format!("x,y\n{}", "1,2\n".repeat(count));
    assert_eq!(read(rows(limits::ROWS)).columns[0].values.len(), limits::ROWS);
    assert_refused(rows(limits::ROWS + 1), "{}", "rows");
    let columns = |count| vec!["1"; count].join(",");
    assert_eq!(read(columns(limits::COLUMNS)).columns.len(), limits::COLUMNS);
    assert_refused(columns(limits::COLUMNS + 1), "{}", "2001 columns");
    assert_refused(",".repeat(6_000_000), "{}", "Line 1 is longer");
    assert_refused(vec![0; limits::FILE_BYTES + 1], "{}", "100 MB");
}

#[test]
fn any_bytes_give_a_sound_table_or_an_error() {
    let csv = "Title\n# note\n,x,é,kind\n0,1.5,\"1,234\",a\n1,NA,5%,\"b\nc\"\nTotal,1,2,\n";
    let seeds = [
        csv,
        &csv.replace(',', "\t"),
        &csv.replace(',', " "),
        sparse::ARFF,
        sparse::LIBSVM,
        workbook::DATA,
        "",
    ];
    let options =
        ["{}", r#"{"header": true}"#, r#"{"header": false, "decimal": ",", "kinds": {"0": "number"}}"#];
    let marks = b",;\t \n\n\r\"'{}:#%.-019eA";
    let mut random = Mt::new(0);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut tables = 0;
    for round in 0..20_000 {
        let seed = seeds[round % seeds.len()];
        let mut bytes = seed.as_bytes().to_vec();
        for _ in 0..below(if seed.is_empty() { 200 } else { 8 }) {
            let start = below(bytes.len() + 1);
            let end = bytes.len().min(start + below(2) * below(if seed.is_empty() { 2 } else { 20 }));
            bytes.splice(
                start..end,
                [if below(8) == 0 { below(256) as u8 } else { marks[below(marks.len())] }],
            );
        }
        // Mostly the sheet is damaged before it is packed, because checksums stop most damage to the archive.
        if seed == workbook::DATA {
            bytes = workbook::workbook(
                &[("Data", &String::from_utf8_lossy(&bytes))],
                "x",
                zip::CompressionMethod::Stored,
            );
            if below(4) == 0 {
                let place = below(bytes.len());
                bytes[place] = below(256) as u8;
            }
        }
        match try_read(&bytes, options[below(options.len())]) {
            Ok(table) => {
                assert_sound(&table);
                tables += 1;
            }
            Err(failure) => assert!(!failure.error.problem.starts_with("import."), "{failure}"),
        }
    }
    assert!(tables > 2_000, "only {tables} files were readable");
}

fn assert_sound(table: &Table) {
    let rows = table.columns[table.target].values.len();
    assert!(rows > 0 && !table.ignored.contains(&table.target));
    assert!(table.notes.iter().all(|note| !note.starts_with("import.")), "{:?}", table.notes);
    for column in &table.columns {
        let most =
            column.categories.as_ref().map_or(limits::MAGNITUDE, |categories| categories.len() as f64 - 1.0);
        assert_eq!(column.values.len(), rows);
        assert!(column.values.iter().all(|value| value.is_nan() || value.abs() <= most));
    }
}
