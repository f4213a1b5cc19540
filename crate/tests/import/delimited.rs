use super::*;

const CLEAN: &str = "x,y,kind\n1.5,-2,a\n3,4.25,b\n5,6,a\n";
const TABLE: &str = "x: 1.5 3 5 | y: -2 4.25 6 | kind: 'a' 'b' 'a'";

#[test]
fn other_spellings_give_the_same_table_without_a_note() {
    let files = [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n,,,,\n  \n"),
        CLEAN.replacen('\n', ",\n", 1),
        CLEAN.replace("a\n", "a,\n").replace("b\n", "b,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', "  \t "),
        CLEAN.replace(',', " "),
        CLEAN.replace(',', "\u{a0}, "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', " ").replace('.', ","),
        CLEAN.replace('-', "−").replace('4', "４"),
        CLEAN.replace("1.5", "\"1,5\"").replace("4.25", "\"4,25\""),
        CLEAN.replace(",a", ", \"a\""),
        format!("\u{feff}{CLEAN}"),
        format!("sep=:\n{}", CLEAN.replace(',', ":")),
    ];
    for file in files {
        let table = read(&file);
        assert_eq!((show(&table).as_str(), table.notes), (TABLE, vec![]), "{file:?}");
    }
}

#[test]
fn skipped_lines_are_named() {
    let cases = [
        (format!("My data\n\n{CLEAN}"), "(line 1): “My data”"),
        (format!("Survey, 2020\nRows:,3,\n{CLEAN}"), "(lines 1, 2)"),
        (format!("Sizes,,\n{CLEAN}"), "“Sizes”"),
        (CLEAN.replace("kind\n", "kind\ncm,kg,\n"), "(line 2): “cm kg”"),
        (CLEAN.replace("kind\n", "kind\n-,kg,-\n"), "(line 2)"),
        (format!("# one, two, three\n{CLEAN}\n# end"), "2 comment lines (lines 1, 7)"),
        (format!("```csv\n{CLEAN}```"), "2 comment lines"),
        (format!("{CLEAN}9.5,8.25,Total\n"), "(line 5)"),
        (format!("{CLEAN}\nSource: us\n"), "(line 6): “Source: us”"),
        (CLEAN.replace("b\n", "b\nx,y,kind\n"), "repeat of the header (line 4)"),
        (CLEAN.replace(',', "\t").replace("3\t", "3\t\t"), "first in line 3"),
        ("|x|y|kind|\n|---|---|---|\n|1.5|-2|a|\n|3|4.25|b|\n|5|6|a|".into(), "(line 2)"),
    ];
    for (file, note) in cases {
        let table = read(&file);
        assert_eq!(show(&table), TABLE, "{file:?}");
        assert_noted(&table, note);
    }
}

#[test]
fn headers_are_told_from_data() {
    let cases = [
        ("1,2,a\n3,4,b", "column 1: 1 3 | column 2: 2 4 | column 3: 'a' 'b'"),
        ("1,5;2,5\n3,5;4,5", "column 1: 1.5 3.5 | column 2: 2.5 4.5"),
        ("1,,\n2,3,4\n5,6,7", "column 1: 1 2 5 | column 2: _ 3 6 | column 3: _ 4 7"),
        ("p,x\ne,x\np,b", "column 1: 'p' 'e' 'p' | column 2: 'x' 'x' 'b'"),
        ("class,cap\ne,x\ne,x", "class: 'e' 'e' | cap: 'x' 'x'"),
        ("0,1\n0.5,7\n1.5,3", "0: 0.5 1.5 | 1: 7 3"),
        ("land,2019,2020\nA,5,9\nB,7,2", "land: 'A' 'B' | 2019: 5 7 | 2020: 9 2"),
        (",x\n0,7\n1,8", "column 1: 0 1 | x: 7 8"),
        ("\"x\" \"y\"\n\"r 1\" 7 1\n\"r 2\" 8 2", "column 1: 'r 1' 'r 2' | x: 7 8 | y: 1 2"),
        ("# x y\n1 2\n3 4", "x: 1 3 | y: 2 4"),
        ("#,x\n1,2\n2,4", "#: 1 2 | x: 2 4"),
        ("a,a,,b\n1,2,3,4", "a: 1 | a (2): 2 | column 3: 3 | b: 4"),
        ("x\n1\n2", "x: 1 2"),
    ];
    for (file, expected) in cases {
        assert_eq!(show(&read(file)), expected, "{file:?}");
    }
}

#[test]
fn a_doubtful_first_row_is_the_users_choice() {
    let file = "x,1\n2,3\n4,5";
    let failure = assert_refused(file, "{}", "Line 1 has numbers");
    assert_eq!(outcomes(file, &failure), ["x: 2 4 | 1: 3 5", "column 1: 'x' '2' '4' | column 2: 1 3 5"]);
}

#[test]
fn quotes_keep_delimiters_and_line_ends() {
    let file = "n,says\r\n1,\"a,\r\n\"\"b\"\"\"\r\n2, \"c, d\"\r\n3,#fff\r\n";
    assert_eq!(show(&read(file)), "n: 1 2 3 | says: 'a,\n\"b\"' 'c, d' '#fff'");
}

#[test]
fn quotes_and_long_numbers_are_read_at_any_place_in_a_line() {
    let says = |row: usize| format!("a;{}", "b".repeat(row % 150));
    let size = |row: usize| (row as f64 - 99.5) / 7.0;
    let line = |row| format!("\"{}\";{};\"{row}\"\n", says(row), size(row).to_string().replace('.', ","));
    let table = read(format!("says;size;n\n{}", (0..300).map(line).collect::<String>()));
    let [words, sizes, counts] = &table.columns[..] else { panic!("{}", show(&table)) };
    for row in 0..300 {
        assert_eq!(words.categories.as_ref().unwrap()[words.values[row] as usize], says(row));
        assert_eq!((sizes.values[row], counts.values[row]), (size(row), row as f64));
    }
}

#[test]
fn a_stray_quote_swallows_no_rows_unnoticed() {
    assert_eq!(show(&read("n\tsays\n1\t\"a\n2\tb\n3\t\"c")), "n: 1 2 3 | says: '\"a' 'b' '\"c'");
    assert_noted(&read("n,says\n1,\"a\n2,b\"\n3,c"), "first on line 2");
}

#[test]
fn a_broken_row_is_refused_by_its_line() {
    assert_refused("x,y\r\r1,\"a\rb\"\r2,c,d\r3,e", "{}", "Line 5 (“2 c d”) has 3 cells");
    assert_refused("x,y,z\n1,2,3\n4,5,6\n7,8", "{}", "Line 4");
    assert_refused("1,2\n1,2,3\n4,5,6\n7,8,9", "{}", "Line 1");
    assert_refused("w,x,y,z\n1,2,3\n4,5,6", "{}", "Line 1");
    assert_refused("x,y\n1,a\n2,\"b\n3,c\n", "{}", "Line 3 opens a quote");
}

#[test]
fn encodings_are_detected_or_chosen() {
    let file = "颜色,密度,好瓜\n青绿,0.5,是\n乌黑,0.25,否\n";
    let expected = "颜色: '青绿' '乌黑' | 密度: 0.5 0.25 | 好瓜: '是' '否'";
    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(show(&read(utf16)), expected);
    let gbk = read(encoding_rs::GBK.encode(file).0);
    assert_eq!((show(&gbk).as_str(), gbk.settings.encoding), (expected, Some("GBK")));

    let latin = b"caf\xE9,n\nth\xE9,1";
    assert_eq!(show(&try_read(latin, r#"{"encoding": "latin1"}"#).unwrap()), "café: 'thé' | n: 1");
    assert_noted(&try_read(latin, r#"{"encoding": "utf-8"}"#).unwrap(), "not valid UTF-8");
}

#[test]
fn the_settings_used_are_reported() {
    let settings = serde_json::to_string(&read("x;y\n1,5;2").settings).unwrap();
    let expected = r#""sheet":null,"delimiter":";","decimal":",","header":true,"encoding":"UTF-8"}"#;
    assert_eq!(settings, format!(r#"{{"format":"delimited",{expected}"#));
}
