//! Prints random Experiments with their native results, one pair a line, for the wasm build to be held against.

#[path = "../tests/suite/random.rs"]
mod random;

use separatrix::evaluate::{self, Report};
use separatrix::pace;
use serde_json::json;

fn main() {
    for seed in 1000..1000 + std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(10) {
        let experiment = random::experiment(seed);
        let result = match pace::finish(evaluate::run(&experiment, &[])) {
            Ok(trial) => json!(Report::new(&trial)),
            Err(error) => json!(error.to_string()),
        };
        println!("{}", json!([experiment, result]));
    }
}
