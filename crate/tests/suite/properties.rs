//! Whatever the Experiment, the result is a report or a clear error, and nothing on show is NaN.

use separatrix::evaluate::Report;
use separatrix::render::{Theme, to_svg};
use separatrix::views::VIEWS;

use crate::random;
use crate::support::{check, show, trial};

/// `SEEDS=a..b` tries others.
fn seeds() -> std::ops::Range<u32> {
    let given = std::env::var("SEEDS").unwrap_or("0..300".into());
    let (first, end) = given.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn assert_readable(text: &str, seed: u32) {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    let fault = words.find(|word| ["NaN", "inf"].contains(word)).map(|word| text.find(word).unwrap());
    assert!(
        fault.is_none(),
        "seed {seed} shows {:.160}",
        String::from_utf8_lossy(&text.as_bytes()[fault.unwrap().saturating_sub(100)..])
    );
}

#[check]
fn any_experiment_gives_a_report_or_names_its_fault() {
    let mut reports = 0;
    for seed in seeds() {
        println!("seed {seed}");
        match trial(random::experiment(seed)) {
            Ok(trial) => {
                let report = serde_json::to_value(Report::new(&trial)).unwrap();
                for key in ["train", "test", "model", "cross_validation"]
                    .into_iter()
                    .filter(|key| !report[key].is_null())
                {
                    assert!(
                        !report[key].to_string().contains("null"),
                        "seed {seed}: {key} is {}",
                        report[key]
                    );
                }
                reports += 1;
            }
            Err(error) => {
                assert!(!error.field.is_empty() && error.problem.ends_with('.'), "seed {seed}: {error}");
                assert_readable(&error.problem, seed);
            }
        }
    }
    assert!(reports * 3 > seeds().len(), "only {reports} gave a report");
}

#[check]
fn any_view_of_any_experiment_is_readable() {
    for seed in seeds() {
        println!("seed {seed}");
        // The searches are long, so they take turns.
        let is_wanted = |name: &&str| {
            !["compare", "grid", "validation"].contains(name)
                || (name.len() + seed as usize).is_multiple_of(25)
        };
        let views: Vec<&str> = VIEWS.iter().map(|(name, _)| *name).filter(is_wanted).collect();
        let shown = show(random::experiment(seed), &views);
        assert_readable(&serde_json::to_string(&shown.scene).unwrap(), seed);
        assert_eq!(shown.views.len(), views.len());
        for content in shown.views {
            assert_readable(&serde_json::to_string(&content).unwrap(), seed);
            assert_readable(
                &content.figure.map(|figure| to_svg(&figure, &Theme::LIGHT)).unwrap_or_default(),
                seed,
            );
        }
    }
}
