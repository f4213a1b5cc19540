//! Which plane of the data is on show.

use std::rc::Rc;

use serde_json::Value;

use super::display::{AXES, HELD, SPACE, WINDOW};
use crate::data::{Dataset, Feature, Frame, Task, find_feature, find_features};
use crate::error::Result;
use crate::evaluate::{Setup, Stage};
use crate::experiment::Experiment;
use crate::figure::{Axis, Point};
use crate::math::{self, Matrix};
use crate::params::{Params, describe};
use crate::raster::Plane;
use crate::{error, limits, steps, text};

/// The rows, either as they came or as the steps prepared them.
pub struct Space {
    pub is_prepared: bool,
    /// The training rows, then the test rows.
    pub frame: Frame,
    pub y: Vec<usize>,
    /// In a regression, the target's name and each row's value of it.
    pub target: Option<(String, Vec<f64>)>,
    /// Each row's place in the whole data set.
    pub rows: Vec<usize>,
    pub trained: usize,
    pub typical: Vec<f64>,
    pub extents: Vec<(f64, f64)>,
    /// The numeric features. Those that reach the model come first, and then those that best part the classes.
    pub ranking: Vec<usize>,
}

impl Space {
    /// Principal components are the natural axes after PCA, and so are codes when the data has only text.
    pub fn wants_prepared(setup: &Setup, experiment: &Experiment, display: &Params) -> bool {
        let features = &setup.selection.frame.features;
        let too_few = features.iter().filter(|feature| !feature.is_text()).count() < features.len().min(2);
        match display.word(&SPACE) {
            "" => too_few || experiment.steps.iter().any(|step| step.component.name == steps::PCA.name),
            space => space == "prepared",
        }
    }

    pub fn new(setup: &Setup, stage: Option<&Stage>, prepared: bool) -> Self {
        let (rows, trained) = match stage {
            Some(stage) => (
                stage.parts.iter().flat_map(|part| part.rows.iter().copied()).collect(),
                stage.parts[0].rows.len(),
            ),
            None => ([&setup.split.train[..], &setup.split.test].concat(), setup.split.train.len()),
        };
        let prepared = stage.filter(|_| prepared);
        let frame = prepared.map_or_else(
            || setup.selection.frame.select_rows(&rows),
            |stage| {
                let mut x = Matrix::default();
                stage.parts.iter().for_each(|part| x.append_rows(&part.x));
                Frame { x, features: stage.preparation.features.clone() }
            },
        );
        let y = setup.selection.labels_of(&rows);
        let used = stage.filter(|_| prepared.is_none()).and_then(|stage| stage.preparation.sources());
        let targets = setup.selection.targets_of(&rows);
        let telling = |values: &[f64]| match targets.is_empty() {
            true => separation(values, &y),
            false => math::correlation(values, &targets).abs().min(0.999),
        };
        let (mut ranks, mut typical, mut extents) = (Vec::new(), Vec::new(), Vec::new());
        for (j, feature) in frame.features.iter().enumerate() {
            // Walking down a column is slow, so it is done once.
            let mut values: Vec<f64> = frame.x.column(j).collect();
            extents.push(math::extent(values.iter().copied()));
            values.truncate(trained);
            ranks.push(-telling(&values) - f64::from(used.as_ref().is_some_and(|used| used.contains(&j))));
            typical.push(Some(feature.typical(values)).filter(|value| !value.is_nan()).unwrap_or(0.0));
        }
        let mut ranking = math::argsort(&ranks);
        ranking.retain(|&j| !frame.features[j].is_text());
        let reaching =
            ranking.iter().take_while(|j| used.as_ref().is_none_or(|used| used.contains(j))).count();
        promote_partner(&mut ranking[..reaching], &frame.x, &y[..trained]);
        Self {
            is_prepared: prepared.is_some(),
            typical,
            extents,
            rows: rows.iter().map(|&row| setup.selection.rows[row]).collect(),
            frame,
            y,
            target: (setup.selection.task == Task::Regression)
                .then(|| (setup.selection.target_name.clone(), targets)),
            trained,
            ranking,
        }
    }

    /// The best few features, in the order of their columns.
    pub fn leading(&self, count: usize) -> Vec<usize> {
        (0..self.frame.x.width()).filter(|j| self.ranking.iter().take(count).any(|best| best == j)).collect()
    }
}

/// Moves into second place whichever of the leading features best parts the classes once the first is allowed for.
fn promote_partner(ranking: &mut [usize], x: &Matrix, y: &[usize]) {
    let Some((&mut first, rest)) = ranking.split_first_mut().filter(|(_, rest)| rest.len() > 1) else {
        return;
    };
    let adds = |&j: &usize| {
        let rows: Vec<usize> =
            (0..y.len().min(2000)).filter(|&i| !(x.row(i)[first] + x.row(i)[j]).is_nan()).collect();
        let [lead, mut own] =
            [first, j].map(|j| math::centred_unit(rows.iter().map(|&i| x.row(i)[j]).collect()));
        let shared = math::dot(&lead, &own);
        math::add_scaled(&mut own, -shared, &lead);
        separation(&own, &rows.iter().map(|&i| y[i]).collect::<Vec<_>>())
    };
    let best = math::argmax(&rest.iter().take(6).map(adds).collect::<Vec<_>>());
    rest[..=best].rotate_right(1);
}

/// The share of a feature's variance that lies between the classes. Missing cells count against it.
fn separation(values: &[f64], y: &[usize]) -> f64 {
    let present: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let (mean, mut classes) = (math::mean(&present), [(0.0, 0.0); limits::CLASSES]);
    for (value, &class) in values.iter().zip(y).filter(|(value, _)| !value.is_nan()) {
        classes[class] = (classes[class].0 + value - mean, classes[class].1 + 1.0);
    }
    let between: f64 = classes.iter().map(|&(sum, count)| sum * sum / f64::max(count, 1.0)).sum();
    let share = between / (math::variance(&present) * values.len() as f64);
    if share > 0.0 { share.min(0.999) } else { 0.0 }
}

pub struct Plot {
    pub space: Rc<Space>,
    pub x_feature: usize,
    /// A regression has its target there instead. With only one feature, the classes get a lane each.
    pub y_feature: Option<usize>,
    /// Where the other features are held.
    pub held: Vec<f64>,
    window: Option<[f64; 4]>,
}

impl Plot {
    pub fn new(space: Rc<Space>, data: &Dataset, setup: &Setup, display: &Params) -> Result<Self> {
        let features = &space.frame.features;
        let axes = match display.list(&AXES) {
            Some(axes) => {
                Self::find_axes(&space, data, setup, axes).map_err(|error| error.within("display.axes"))?
            }
            None => space.leading(if space.target.is_some() { 1 } else { 2 }),
        };
        let &x_feature = axes.first().ok_or_else(|| error!("display.axes", "view.no_numbers"))?;

        let mut held = space.typical.clone();
        for (name, cell) in display.get(HELD.name).as_object().into_iter().flatten() {
            let j = find_feature(features, &name.as_str().into())
                .map_err(|error| error.within("display.held"))?;
            let value = features[j].value_of(cell).filter(|value| value.abs() <= limits::MAGNITUDE);
            held[j] = value
                .ok_or_else(|| error!("display.held", "error.bad_held", name = name, got = describe(cell)))?;
        }
        let window = match display.get(WINDOW.name) {
            Value::Null => None,
            given => Some(parse_window(given).ok_or_else(|| error!("display.window", "error.bad_window"))?),
        };
        Ok(Self {
            x_feature,
            y_feature: axes.get(1).copied().filter(|_| space.target.is_none()),
            held,
            window,
            space,
        })
    }

    /// Indices count the data set's columns, as they do in `features`.
    fn find_axes(space: &Space, data: &Dataset, setup: &Setup, axes: &[Value]) -> Result<Vec<usize>> {
        let own = |j: usize| {
            let unused = || error!("", "error.axis_not_used", name = data.frame.features[j].name);
            setup.selection.columns.iter().position(|&column| column == j).ok_or_else(unused)
        };
        let axes = match space.is_prepared {
            true => find_features(&space.frame.features, axes)?,
            false => {
                find_features(&data.frame.features, axes)?.into_iter().map(own).collect::<Result<_>>()?
            }
        };
        match axes.iter().map(|&j| &space.frame.features[j]).find(|feature| feature.is_text()) {
            Some(feature) => Err(error!("", "error.axis_is_text", name = feature.name)),
            None if !(1..=2).contains(&axes.len()) => Err(error!("", "error.axis_count")),
            None => Ok(axes),
        }
    }

    pub fn feature(&self, j: usize) -> &Feature {
        &self.space.frame.features[j]
    }

    pub fn held_features(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len()).filter(|&j| j != self.x_feature && Some(j) != self.y_feature)
    }

    /// `title` words an axis from its feature's name.
    pub fn axes(&self, classes: usize, title: &dyn Fn(&str) -> String) -> (Axis, Axis) {
        let axis = |title: String, extent: (f64, f64), first: usize| match self.window {
            Some(window) => Axis::linear(title, window[first], window[first + 1]),
            None => Axis::around(title, extent, 0.08),
        };
        let feature = |j: usize, first: usize| {
            axis(title(text::term(&self.feature(j).name)), self.space.extents[j], first)
        };
        let up = match (self.y_feature, &self.space.target) {
            (Some(j), _) => feature(j, 2),
            (_, Some((name, values))) => {
                axis(text::term(name).into(), math::extent(values.iter().copied()), 2)
            }
            _ => Axis::hidden(-0.7, classes as f64 - 0.3),
        };
        (feature(self.x_feature, 0), up)
    }

    /// Where a row is plotted.
    pub fn position(&self, i: usize) -> Point {
        let row = self.space.frame.x.row(i);
        let lane = || self.space.y[i] as f64 + 0.6 * (self.space.rows[i] as f64 * 0.618_034).fract() - 0.3;
        [
            row[self.x_feature],
            self.y_feature.map_or_else(
                || self.space.target.as_ref().map_or_else(lane, |(_, values)| values[i]),
                |j| row[j],
            ),
        ]
    }

    pub fn plane(&self, xs: Vec<f64>, ys: Vec<f64>) -> Plane {
        Plane { held: self.held.clone(), x_feature: Some(self.x_feature), y_feature: self.y_feature, xs, ys }
    }

    /// The whole row behind a point of the plot.
    pub fn row_at(&self, [x, y]: Point) -> Matrix {
        self.plane(vec![x], vec![y]).points(1, |_| (0, 0))
    }
}

fn parse_window(given: &Value) -> Option<[f64; 4]> {
    let edges: Vec<f64> = given.as_array()?.iter().map(Value::as_f64).collect::<Option<_>>()?;
    let edges: [f64; 4] = edges.try_into().ok()?;
    (edges[0] < edges[1] && edges[2] < edges[3])
        .then(|| edges.map(|edge| edge.clamp(-limits::MAGNITUDE, limits::MAGNITUDE)))
}
