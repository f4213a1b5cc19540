//! The rows that can be plotted, and which of their features tell the most.

use std::rc::Rc;

use super::display::SPACE;
use crate::data::{Feature, Frame, Task};
use crate::evaluate::{Setup, Stage};
use crate::experiment::Experiment;
use crate::math::{self, Matrix, pick};
use crate::params::Params;
use crate::{limits, steps};

/// So many rows are enough to tell which features are worth an axis.
const SAMPLE: usize = 2000;

/// The training rows and then the test rows, either as they came or as the steps prepared them.
pub struct Space {
    pub is_prepared: bool,
    frame: Rc<Frame>,
    /// Each row's place in the frame.
    order: Vec<usize>,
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
        let (frame, order) = match prepared {
            Some(stage) => {
                let mut x = Matrix::default();
                stage.parts.iter().for_each(|part| x.append_rows(&part.x));
                let features = stage.preparation.features.clone();
                (Rc::new(Frame { x, features }), (0..rows.len()).collect())
            }
            None => (setup.selection.frame.clone(), rows.clone()),
        };
        let (y, targets) = (setup.selection.labels_of(&rows), setup.selection.targets_of(&rows));

        let sample = scattered(trained);
        let used = stage.filter(|_| prepared.is_none()).and_then(|stage| stage.preparation.sources());
        let ranking = rank(
            &frame.select_rows(&pick(&order, &sample)),
            &pick(&y, &sample),
            &pick(&targets, &sample),
            &|j| used.as_ref().is_none_or(|used| used.contains(&j)),
        );
        let (mut typical, mut extents) = (Vec::new(), Vec::new());
        for (j, feature) in frame.features.iter().enumerate() {
            let mut values: Vec<f64> = order.iter().map(|&i| frame.x.row(i)[j]).collect();
            extents.push(math::extent(values.iter().copied()));
            values.truncate(trained);
            typical.push(Some(feature.typical(values)).filter(|value| !value.is_nan()).unwrap_or(0.0));
        }
        Self {
            is_prepared: prepared.is_some(),
            typical,
            extents,
            rows: pick(&setup.selection.rows, &rows),
            frame,
            order,
            y,
            target: (setup.selection.task == Task::Regression)
                .then(|| (setup.selection.target_name.clone(), targets)),
            trained,
            ranking,
        }
    }

    pub fn features(&self) -> &[Feature] {
        &self.frame.features
    }

    pub fn row(&self, i: usize) -> &[f64] {
        self.frame.x.row(self.order[i])
    }

    /// The best few features, in the order of their columns.
    pub fn leading(&self, count: usize) -> Vec<usize> {
        (0..self.frame.x.width()).filter(|j| self.ranking.iter().take(count).any(|best| best == j)).collect()
    }
}

/// All of a few rows, or a sample of many. The golden ratio's multiples follow no pattern that a table could have.
fn scattered(rows: usize) -> Vec<usize> {
    let place = |i: usize| ((i as f64 * 0.618_033_988_749_895).fract() * rows as f64) as usize;
    (0..rows.min(SAMPLE)).map(|i| if rows > SAMPLE { place(i) } else { i }).collect()
}

fn rank(frame: &Frame, y: &[usize], targets: &[f64], reaches_model: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let worth = |j: usize| {
        let values: Vec<f64> = frame.x.column(j).collect();
        let telling = match targets.is_empty() {
            true => separation(&values, y),
            false => math::correlation(&values, targets).abs().min(0.999),
        };
        telling + f64::from(reaches_model(j))
    };
    let mut ranking = math::argsort(&(0..frame.x.width()).map(|j| -worth(j)).collect::<Vec<_>>());
    ranking.retain(|&j| !frame.features[j].is_text());
    let reaching = ranking.iter().take_while(|&&j| reaches_model(j)).count();
    promote_partner(&mut ranking[..reaching], &frame.x, y);
    ranking
}

/// Moves into second place whichever of the leading features best parts the classes once the first is allowed for.
fn promote_partner(ranking: &mut [usize], x: &Matrix, y: &[usize]) {
    let Some((&mut first, rest)) = ranking.split_first_mut().filter(|(_, rest)| rest.len() > 1) else {
        return;
    };
    let adds = |&j: &usize| {
        let rows: Vec<usize> = (0..y.len()).filter(|&i| !(x.row(i)[first] + x.row(i)[j]).is_nan()).collect();
        let [lead, mut own] =
            [first, j].map(|j| math::centred_unit(rows.iter().map(|&i| x.row(i)[j]).collect()));
        let shared = math::dot(&lead, &own);
        math::add_scaled(&mut own, -shared, &lead);
        separation(&own, &pick(y, &rows))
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
