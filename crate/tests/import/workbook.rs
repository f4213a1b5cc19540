use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;

/// A workbook from each sheet's name and rows. Style 1 is a date.
pub fn workbook(sheets: &[(&str, &str)], shared_text: &str, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: &str| {
        zip.start_file(path, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: usize, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        add(
            &format!("xl/worksheets/{id}.xml"),
            &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    add("[Content_Types].xml", "<Types/>");
    add(
        "_rels/.rels",
        &format!("<Relationships>{}</Relationships>", link(0, "officeDocument", "xl/workbook.xml")),
    );
    add("xl/workbook.xml", &format!("<workbook><sheets>{names}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add(
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
    );
    add("xl/sharedStrings.xml", &format!("<sst><si><t>{shared_text}</t></si></sst>"));
    zip.finish().unwrap().into_inner()
}

fn packed(sheets: &[(&str, &str)], shared_text: &str) -> Vec<u8> {
    workbook(sheets, shared_text, CompressionMethod::Deflated)
}

const COVER: &str = r#"<row><c t="str"><v>Read me</v></c></row>"#;
pub const DATA: &str = r#"
    <row><c r="B1" t="str"><v>Title</v></c></row>
    <row r="3"><c r="B3" t="s"><v>0</v></c><c t="str"><v>day</v></c><c t="str"><v>ok</v></c></row>
    <row><c r="B4"><v>1.234</v></c><c s="1"><v>45292</v></c><c t="b"><v>1</v></c></row>
    <row><c r="B5" t="e"><v>#DIV/0!</v></c><c s="1"><v>45293.5</v></c></row>
    <row><c r="B6" t="str"><v> 7 </v></c><c r="D6" t="b"><v>0</v></c></row>"#;
const TABLE: &str = "x: 1.234 _ 7 | day: '2024-01-01' '2024-01-02 12:00:00' _ | ok: 'TRUE' _ 'FALSE'";

#[test]
fn the_sheet_with_the_table_is_read() {
    let table = read(packed(&[("Cover", COVER), ("Data", DATA)], "x"));
    assert_eq!(show(&table), TABLE);
    assert_eq!(table.sheets, ["Cover", "Data"]);
    assert_noted(&table, "“Data” was read");
}

#[test]
fn a_sheet_can_be_chosen() {
    let file = packed(&[("Data", DATA), ("More", "<row><c><v>5</v></c></row>"), ("Empty", "")], "x");
    assert_eq!(show(&try_read(&file, r#"{"sheet": "More"}"#).unwrap()), "column 1: 5");
    assert_refused(&file, r#"{"sheet": "Less"}"#, "Data, More, Empty");
    let failure = assert_refused(&file, r#"{"sheet": "Empty"}"#, "no rows");
    assert_eq!(outcomes(&file, &failure), [TABLE, "column 1: 5"]);
}

#[test]
fn a_decimal_comma_in_text_cells_leaves_real_numbers_alone() {
    let rows = r#"<row><c><v>1.234</v></c></row><row><c t="str"><v>2,5</v></c></row>"#;
    assert_eq!(show(&read(packed(&[("Data", rows)], ""))), "column 1: 1.234 2.5");
}

#[test]
fn small_workbooks_that_expand_hugely_are_refused() {
    assert_refused(packed(&[("Data", DATA)], &"x".repeat(20_000_000)), "{}", "expands");
    let repeats = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(5_000);
    assert_refused(packed(&[("Data", &repeats)], &"x".repeat(1_000_000)), "{}", "expands");
    let far_corner = r#"<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_refused(packed(&[("Data", far_corner)], ""), "{}", "16384 columns");
}
