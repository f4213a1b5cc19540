//! Ways to choose features, each with a figure in which a click applies the choice.
//!
//! Each way is a step. The view fits that step on its own to see its evidence, using the Experiment's step
//! of the same type if there is one, and otherwise a new one at the end.

use std::rc::Rc;

use serde_json::{Value, json};

use super::curve::PART_STROKES;
use super::display::SELECTION;
use super::{Action, Cell, Content, Context, Menu, Sheet, Spot, bars, path};
use crate::data::{Frame, Task};
use crate::error::Result;
use crate::figure::{Axis, Figure, Glyph, Ink, Stroke, Swatch, Ticks, Viewport};
use crate::steps::{self, Evidence, FittedStep, StepChoice, Training};
use crate::{error, math, text};

/// A selecting step, and its place among the Experiment's steps.
pub struct Candidate<'a> {
    pub context: &'a Context,
    pub step: StepChoice,
    index: usize,
    pub is_applied: bool,
}

pub struct Input {
    task: Task,
    pub frame: Frame,
    y: Vec<usize>,
    targets: Vec<f64>,
}

impl Input {
    pub fn training(&self) -> Training<'_> {
        Training { task: self.task, frame: &self.frame, y: &self.y, targets: &self.targets, classes: &[] }
    }
}

impl<'a> Candidate<'a> {
    /// `suits` says whether the step that is already there can serve. If not, `fresh` takes its place.
    pub fn new(context: &'a Context, fresh: Value, suits: &dyn Fn(&StepChoice) -> bool) -> Result<Self> {
        let steps = &context.experiment.steps;
        let index = steps.iter().position(|step| fresh["type"] == step.component.name).unwrap_or(steps.len());
        let applied = steps.get(index).filter(|step| suits(step));
        Ok(Self {
            context,
            step: applied.cloned().map_or_else(|| steps::parse(&fresh), Ok)?,
            index,
            is_applied: applied.is_some(),
        })
    }

    /// The training rows that reach the step, and their labels.
    pub fn input(&self) -> Result<Input> {
        let (frame, rows) = self.context.trial()?.stage.training_after(self.index);
        let complete: Vec<usize> =
            (0..rows.len()).filter(|&i| crate::pipeline::is_complete(frame.x.row(i))).collect();
        let (selection, rows) = (&self.context.setup.selection, math::pick(&rows, &complete));
        let (y, targets) = (selection.labels_of(&rows), selection.targets_of(&rows));
        Ok(Input { task: selection.task, frame: frame.select_rows(&complete), y, targets })
    }

    /// A memo key for work on the step's input.
    pub fn key(&self, work: &StepChoice) -> String {
        let earlier: Value =
            self.context.experiment.steps[..self.index].iter().map(|step| step.params.to_json()).collect();
        format!("{}{earlier}{}", self.context.setup_key, work.params.to_json())
    }

    pub fn features(&self) -> Result<&'a [crate::data::Feature]> {
        Ok(self.context.trial()?.stage.features_after(self.index))
    }

    async fn fit_with(&self, name: &str, value: Value) -> Result<Rc<FittedStep>> {
        let (step, input) = (self.step.with(name, value), self.input()?);
        let key = self.key(&step);
        self.context
            .memo
            .get("selection", key, async move { steps::fit(&step, input.training()).await })
            .await
    }

    /// The step as the Experiment fitted it.
    fn fitted(&self) -> Option<&'a FittedStep> {
        self.context.trial.as_ref().filter(|_| self.is_applied)?.stage.preparation.steps.get(self.index)
    }

    pub fn apply(&self, label: String, name: &str, value: Value) -> Action {
        let mut steps: Vec<Value> =
            self.context.experiment.steps.iter().map(|step| step.params.to_json()).collect();
        steps.splice(
            self.index..steps.len().min(self.index + 1),
            [self.step.with(name, value).params.to_json()],
        );
        Action::new(
            label,
            json!({ "steps": steps, "display": { "axes": null, "held": null, "window": null } }),
        )
    }
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let way = context.display.word(&SELECTION);
    let drawn = match way {
        "importances" => importances(context, viewport).await,
        "backward" => backward(context, viewport).await,
        "variance" => variance(context, viewport).await,
        penalty => path::draw(context, penalty, viewport).await,
    };
    // Even a way that cannot apply keeps the menu of the others.
    let mut content = drawn.unwrap_or_else(|error| Content::default().noted(error.problem));
    let chosen = SELECTION.words.iter().position(|word| *word == way).unwrap_or(0);
    content.menus.insert(0, Menu::of_words("selection", SELECTION.name, SELECTION.words, chosen));
    Ok(content)
}

fn no_evidence() -> crate::error::Error {
    error!("steps", "view.no_model")
}

async fn importances(context: &Context, viewport: Viewport) -> Result<Content> {
    let forest = json!({ "type": "RandomForestClassifier" });
    let model = context.experiment.model.params.to_json();
    let fresh = json!({ "type": "SelectFromModel", "estimator": if model["type"] == forest["type"] || context.task() == Task::Regression { &model } else { &forest } });
    let candidate =
        Candidate::new(context, fresh, &|step| step.params.get("estimator")["type"] != "LogisticRegression")?;
    let trial_run =
        if candidate.is_applied { None } else { Some(candidate.fit_with("threshold", 0.into()).await?) };
    let Some(Evidence::Importances { sizes, threshold }) =
        trial_run.as_deref().or(candidate.fitted()).and_then(|step| step.evidence.as_ref())
    else {
        return Err(no_evidence());
    };

    let bars::Bars { order, mut figure, summary } =
        bars::ranked(candidate.features()?, sizes, *threshold, text!("quantity.importance"), viewport);
    if candidate.is_applied {
        figure.vertical_rule(*threshold, Stroke::dashed(Ink::Text, 1.3));
    }
    let spot = |i: usize| {
        let (size, next) = (
            sizes[order[i]],
            math::extent(sizes.iter().copied().filter(|&other| other < sizes[order[i]])).1.max(0.0),
        );
        // The roundest number between this bar and the next.
        let rounded = (1..17).map(|digits| text::round(size.midpoint(next), digits));
        let threshold = rounded.into_iter().find(|&value| next < value && value <= size).unwrap_or(size);
        let action = candidate.apply(text!("selection.keep", count = i + 1), "threshold", threshold.into());
        Spot::new(&figure, [0.0, -(i as f64) - 0.5], [figure.x.end(), 0.5 - i as f64], action)
    };
    let spots = (0..order.len()).map(spot).collect();
    Ok(Content {
        spots,
        ..Content::new(text!("weights.importances"), figure, summary)
            .noted(text!("selection.importances_note"))
    })
}

async fn backward(context: &Context, viewport: Viewport) -> Result<Content> {
    let candidate = Candidate::new(
        context,
        json!({ "type": "SBS", "estimator": context.experiment.model.params.to_json() }),
        &|_| true,
    )?;
    let fitted = candidate.fit_with("k_features", 1.into()).await?;
    let Some(Evidence::Rounds { subsets, scores }) = &fitted.evidence else { return Err(no_evidence()) };

    let accuracies: Vec<f64> = scores.iter().rev().copied().collect();
    let name =
        if context.task() == Task::Regression { "quantity.r2" } else { "quantity.validation_accuracy" };
    let y = Axis::around(text!(name), math::extent(accuracies.iter().copied().chain([1.0, 0.9])), 0.08);
    let mut content = by_count(&candidate, "k_features", y, &accuracies, viewport);
    content.title = text!("selection.backward_title");
    content.note = text!("selection.backward_note");
    let features = candidate.features()?;
    let round = |(subset, &score): (&Vec<usize>, &f64)| {
        let heat = f64::from(candidate.fitted().is_some_and(|step| step.features.len() == subset.len()));
        [
            subset.len().to_string(),
            text::percent(score),
            text::list(subset.iter().map(|&j| text::term(&features[j].name))),
        ]
        .map(|text| Cell::new(text).heated(heat))
        .to_vec()
    };
    let head = ["selection.count", name, "selection.kept"].map(|key| Cell::new(text!(key))).to_vec();
    content.sheets.push(Sheet {
        caption: String::new(),
        rows: [head].into_iter().chain(subsets.iter().zip(scores).rev().map(round)).collect(),
    });
    Ok(content)
}

async fn variance(context: &Context, viewport: Viewport) -> Result<Content> {
    let candidate = Candidate::new(context, json!({ "type": "PCA" }), &|_| true)?;
    let fitted = candidate.fit_with("n_components", 1.into()).await?;
    let Some(Evidence::Variance(ratios)) = &fitted.evidence else { return Err(no_evidence()) };

    let ratios = &ratios[..ratios.len().min(60)];
    let cumulative: Vec<f64> = (1..=ratios.len()).map(|count| math::sum(&ratios[..count])).collect();
    let mut content = by_count(
        &candidate,
        "n_components",
        Axis::linear(text!("quantity.variance"), 0.0, 1.04),
        &cumulative,
        viewport,
    );
    if let Some(figure) = &mut content.figure {
        let line = std::mem::take(&mut figure.marks);
        (1..).zip(ratios).for_each(|(i, &ratio)| {
            figure.rectangle([f64::from(i) - 0.35, 0.0], [f64::from(i) + 0.35, ratio], Ink::Muted, 0.4)
        });
        figure.marks.extend(line);
    }
    Ok(Content {
        title: text!("selection.variance_title"),
        ..content.noted(text!("selection.variance_note"))
    })
}

/// A share against how many features or components are kept, from 1 up.
fn by_count(candidate: &Candidate, param: &str, y: Axis, shares: &[f64], viewport: Viewport) -> Content {
    let counts: Vec<f64> = (1..=shares.len()).map(|count| count as f64).collect();
    let x = Axis::linear(text!(&format!("sweep.{param}")), 0.5, counts.len() as f64 + 0.5)
        .with_ticks(Ticks::Whole);
    let mut figure =
        Figure::new(viewport.with_height(viewport.height.min(300.0)), x, y.with_ticks(Ticks::Percent));
    if let Some(step) = candidate.fitted() {
        figure.vertical_rule(step.features.len() as f64, Stroke::dashed(Ink::Text, 1.3));
        figure.key(Swatch::Line(Stroke::dashed(Ink::Text, 1.3)), text!("selection.applied"));
    }
    let points: Vec<_> = counts.iter().zip(shares).map(|(&count, &share)| [count, share]).collect();
    figure.line(points.clone(), PART_STROKES[1]);
    figure.points(points, Glyph::dot(Ink::Accent, 3.5));
    let summary = text!(
        "selection.summary",
        name = figure.y.title,
        values = text::list(shares.iter().map(|&share| text::percent(share)))
    );
    let spots = Spot::strips(&figure, &counts, &|i| {
        candidate.apply(text!("selection.keep", count = i + 1), param, (i + 1).into())
    });
    Content { spots, ..Content::new(String::new(), figure, summary) }
}
