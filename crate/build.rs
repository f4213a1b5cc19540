//! Packs the breast cancer table, which as text would be an eighth of the whole download.
//!
//! Its cells have four significant digits, so each becomes a count of decimals and two bytes of digits.
//! Like bytes are stored together, column by column, which is the order that compresses best.

use std::{env, fs, path::Path};

const TABLE: &str = "data/breast_cancer.csv";

fn main() {
    println!("cargo::rerun-if-changed={TABLE}");
    let text = fs::read_to_string(TABLE).expect("the table is in the repository");
    let (header, body) = text.split_once('\n').expect("it has a header");
    let rows: Vec<Vec<f64>> = body
        .lines()
        .map(|line| line.split(',').map(|cell| cell.parse().expect("a number")).collect())
        .collect();

    let (mut high, mut low) = (Vec::new(), Vec::new());
    for value in (0..rows[0].len()).flat_map(|j| rows.iter().map(move |row| row[j])) {
        let decimals = (0..7).find(|&decimals| value * 10_f64.powi(decimals) >= 999.9).unwrap_or(7);
        let digits = (value * 10_f64.powi(decimals)).round();
        assert_eq!(digits / 10_f64.powi(decimals), value, "more than four digits");
        high.push([decimals as u8, (digits / 100.0) as u8]);
        low.push((digits % 100.0) as u8);
    }
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("breast_cancer.bin"), [high.concat(), low].concat())
        .expect("the folder is writable");
    println!("cargo::rustc-env=BREAST_CANCER_HEADER={header}");
}
