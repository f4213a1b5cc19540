//! Steps and a model, fitted together. They are given the training rows and nothing else, so test rows cannot leak.

use std::rc::Rc;

use crate::data::{Feature, Frame, Selection};
use crate::error;
use crate::error::Result;
use crate::math::Matrix;
use crate::models::{Model, TrainingSet};
use crate::raster::Plane;
use crate::steps::{self, FittedStep, Map, StepChoice, Training};

/// The fitted steps, and the training rows as they come out of them.
pub struct Preparation {
    pub steps: Vec<FittedStep>,
    pub features: Vec<Feature>,
    pub training: TrainingSet,
    /// Which of the given rows those are.
    pub kept: Vec<usize>,
}

/// Rows that have been through steps.
pub struct Prepared {
    pub x: Matrix,
    /// Which of the given rows they are. Steps may drop incomplete ones.
    pub kept: Vec<usize>,
}

pub struct Pipeline {
    pub preparation: Rc<Preparation>,
    pub model: Model,
}

impl Prepared {
    pub fn new(x: Matrix) -> Self {
        Self { kept: (0..x.height()).collect(), x }
    }

    fn retain(&mut self, keeps: &dyn Fn(&[f64]) -> bool) {
        let kept: Vec<usize> = (0..self.kept.len()).filter(|&i| keeps(self.x.row(i))).collect();
        if kept.len() < self.kept.len() {
            *self =
                Self { x: self.x.select_rows(&kept), kept: kept.into_iter().map(|i| self.kept[i]).collect() };
        }
    }

    pub fn pass_through(&mut self, step: &FittedStep) {
        self.retain(&|row| step.keeps(row));
        self.x = step.apply(&self.x);
    }

    pub fn pick<T: Copy>(&self, per_row: &[T]) -> Vec<T> {
        crate::math::pick(per_row, &self.kept)
    }
}

pub fn is_complete(row: &[f64]) -> bool {
    crate::math::first_beyond(row, f64::INFINITY).is_none()
}

impl Preparation {
    /// Fits the steps on the `chosen` rows, and looks at no other.
    pub async fn fit(choices: &[StepChoice], selection: &Selection, chosen: &[usize]) -> Result<Self> {
        let (task, classes) = (selection.task, &selection.classes[..]);
        let (y, targets) = (&selection.labels_of(chosen), &selection.targets_of(chosen));
        let Frame { x, mut features } = selection.frame.select_rows(chosen);
        let mut rows = Prepared::new(x);
        let mut steps = Vec::new();
        for (i, choice) in choices.iter().enumerate() {
            if rows.kept.is_empty() {
                return Err(error!("data", "error.no_rows"));
            }
            let (y, targets) = (&rows.pick(y), &rows.pick(targets));
            let input = Frame { x: std::mem::take(&mut rows.x), features };
            let fitted = steps::fit(choice, Training { task, frame: &input, y, targets, classes }).await;
            let step = fitted.map_err(|error| error.within(&format!("steps[{i}]")))?;
            rows.x = input.x;
            rows.pass_through(&step);
            features = step.features.clone();
            steps.push(step);
        }
        rows.retain(&is_complete);
        let (y, targets, output) = (rows.pick(y), rows.pick(targets), Frame { x: rows.x, features });
        steps::require_numbers(&output).map_err(|error| error.within("steps"))?;
        Ok(Self {
            steps,
            training: TrainingSet::new(task, output.x, &y, targets)?,
            features: output.features,
            kept: rows.kept,
        })
    }

    /// The rows as the model sees them. Any that still have a missing cell are left out.
    pub fn apply(&self, x: Matrix) -> Prepared {
        let mut rows = Prepared::new(x);
        self.steps.iter().for_each(|step| rows.pass_through(step));
        rows.retain(&is_complete);
        rows
    }

    /// Complete rows, as the model sees them.
    pub fn transform(&self, x: Matrix) -> Matrix {
        self.steps.iter().fold(x, |x, step| step.apply(&x))
    }

    /// The input feature behind each prepared one, if every step works column by column.
    pub fn sources(&self) -> Option<Vec<usize>> {
        let mut sources: Vec<usize> = (0..self.features.len()).collect();
        for step in self.steps.iter().rev() {
            let maps = step.maps()?;
            sources.iter_mut().for_each(|source| *source = maps[*source].0);
        }
        Some(sources)
    }

    /// A value of a prepared feature in that feature's original units, if only scaling lies between them.
    pub fn unscale(&self, mut feature: usize, mut value: f64) -> Option<f64> {
        for step in self.steps.iter().rev() {
            let (source, map) = &step.maps()?[feature];
            feature = *source;
            value = match *map {
                Map::Standardise { mean, scale } => value * scale + mean,
                Map::Stretch { scale, shift } => (value - shift) / scale,
                _ => value,
            };
        }
        Some(value)
    }

    /// The plane as the model sees it, if its axes are still two of the model's features.
    pub fn carry(&self, plane: &Plane) -> Option<Plane> {
        let mut plane = plane.clone();
        for step in &self.steps {
            let maps = step.maps()?;
            for (feature, values) in
                [(&mut plane.x_feature, &mut plane.xs), (&mut plane.y_feature, &mut plane.ys)]
            {
                let mut outputs =
                    maps.iter().enumerate().filter(|(_, (source, _))| Some(*source) == *feature);
                let (first, second) = (outputs.next(), outputs.next());
                if second.is_some() || matches!(first, Some((_, (_, Map::Indicate(_) | Map::Code(_))))) {
                    return None;
                }
                *feature = first.map(|(output, _)| output);
                first
                    .into_iter()
                    .for_each(|(_, (_, map))| values.iter_mut().for_each(|value| *value = map.apply(*value)));
            }
            plane.held = maps.iter().map(|(source, map)| map.apply(plane.held[*source])).collect();
        }
        Some(plane)
    }
}
