//! What must hold for any input at all. The fuzzers in `fuzz/` look for inputs where it does not.
#![allow(dead_code)]

use separatrix::evaluate::Setup;
use separatrix::experiment::{Experiment, parse_json};
use separatrix::import::{self, Options};
use separatrix::{data, engine, limits, pace};

/// A file is refused, or gives a table that an Experiment would accept.
pub fn table(bytes: &[u8]) {
    let Ok(table) = import::read(bytes, "file", &Options::default()) else { return };
    for column in &table.columns {
        assert_eq!(column.values.len(), table.columns[table.target].values.len());
        let most = column.categories.as_ref().map_or(limits::MAGNITUDE, |names| names.len() as f64 - 1.0);
        assert!(column.values.iter().all(|value| value.is_nan() || value.abs() <= most), "{column:?}");
    }
}

/// An Experiment is refused, or means the same once it is written out, and its rows can be looked for.
pub fn link(bytes: &[u8]) {
    let Ok(given) = parse_json(&String::from_utf8_lossy(bytes)) else { return };
    let (Ok(mut written), Ok(experiment)) = (engine::write_out(&given), Experiment::parse(&given)) else {
        return;
    };
    let again = written.clone();
    if written["data"].is_null() {
        written["data"] = given["data"].clone();
    }
    assert_eq!(engine::write_out(&written), Ok(again));
    // Generating many rows would only slow the search.
    if given["data"]["n_samples"].as_f64().is_none_or(|rows| rows < 300.0)
        && given["data"]["n_features"].is_null()
    {
        let _ = data::load(&given["data"], &[]).map(|data| pace::finish(Setup::new(&data, &experiment)));
    }
}
