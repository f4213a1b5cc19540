//! Prints how a file is read: the table to standard output, the settings and notes to standard error.
//!
//!     cargo run --features import --example read_table -- FILE ['{"decimal": ","}']

use std::error::Error;
use std::process::ExitCode;

use separatrix::data::Column;
use separatrix::import::{self, Options};

fn main() -> ExitCode {
    print_table().map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn print_table() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: read_table FILE [OPTIONS]")?;
    let options = Options::from_json(arguments.next().as_deref().unwrap_or("{}"))?;
    let table = import::read(&std::fs::read(&path)?, &path, &options)?;

    eprintln!("{}", serde_json::to_string(&table.settings)?);
    table.notes.iter().for_each(|note| eprintln!("{note}"));
    let print_row = |cell: &dyn Fn(&Column) -> String| {
        println!("{}", table.columns.iter().map(cell).collect::<Vec<_>>().join("\t"));
    };
    println!("target {}, ignored {:?}", table.target, table.ignored);
    print_row(&|column| column.name.clone());
    for row in 0..table.columns[0].values.len() {
        print_row(&|column| match (column.values[row], &column.categories) {
            (value, _) if value.is_nan() => "missing".into(),
            (value, Some(categories)) => format!("{:?}", categories[value as usize]),
            (value, None) => value.to_string(),
        });
    }
    Ok(())
}
