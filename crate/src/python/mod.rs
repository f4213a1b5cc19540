//! Copy as Python: a script for scikit-learn that prints an Experiment's scores and draws its decision surface.
//!
//! ```
//! let experiment = r#"{ "version": 1, "data": { "name": "iris" }, "model": { "type": "SVC", "C": 10 } }"#;
//! let script = separatrix::python::script(experiment, &[])?;
//! assert!(script.contains("model = SVC(C=10, tol=1e-7)"));
//! # Ok::<(), separatrix::error::Error>(())
//! ```

mod arguments;
mod models;
mod pipeline;
mod plot;
mod rows;
mod steps;
mod studies;
mod subject;
mod syntax;
mod table;
mod writer;

use subject::Subject;
use writer::Writer;

use crate::data::Buffer;
use crate::error::Result;
use crate::import;

/// `buffers` holds any numbers that came outside the JSON.
pub fn script(experiment_json: &str, buffers: &[Buffer]) -> Result<String> {
    let subject = Subject::new(experiment_json, buffers)?;
    let mut out = Writer::default();
    out.import_module("import numpy as np");
    out.import_module("import pandas as pd");
    rows::write(&mut out, &subject)?;
    let shape = pipeline::write(&mut out, &subject)?;
    studies::write(&mut out, &subject)?;
    plot::write(&mut out, &subject, shape)?;
    Ok(out.finish("A Separatrix experiment, for scikit-learn 1.9, pandas and matplotlib."))
}

/// The `data.csv` that the script reads, if its table is too large to be written into it.
pub fn data_file(experiment_json: &str, buffers: &[Buffer]) -> Result<Option<Vec<u8>>> {
    let subject = Subject::new(experiment_json, buffers)?;
    Ok(table::needs_file(&subject).then(|| import::write_csv(&table::columns(&subject))))
}
