use separatrix::{evaluate, experiment, pace};

fn main() -> separatrix::error::Result<()> {
    let json = r#"{
        "version": 1, "data": { "name": "iris" },
        "model": { "type": "KNeighborsClassifier", "n_neighbors": 1 }
    }"#;
    let trial = pace::finish(evaluate::run(&experiment::parse_json(json)?, &[]))?;
    println!("accuracy {}", evaluate::Report::new(&trial).train.accuracy);
    Ok(())
}
