//! The part of a data set that an Experiment uses.

use std::rc::Rc;

use serde_json::Value;

use super::{Class, Dataset, Frame, Task, find_feature, find_features};
use crate::error::Result;
use crate::math::pick;
use crate::params::describe;
use crate::{error, limits, text};

/// What to take from a data set. `None` means all the classes, all the features, and the label as the target.
#[derive(Clone, Default)]
pub struct Wanted {
    pub task: Task,
    pub classes: Option<Vec<Value>>,
    pub features: Option<Vec<Value>>,
    pub target: Option<Value>,
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub task: Task,
    /// A table that is used whole is shared, not copied.
    pub frame: Rc<Frame>,
    /// Each row's index into `classes`.
    pub y: Vec<usize>,
    pub classes: Vec<Class>,
    /// If not, there is one class that stands for all the rows.
    pub has_classes: bool,
    /// A regression's target for each row, and its name. Other tasks have none.
    pub targets: Vec<f64>,
    pub target_name: String,
    /// Where each row and each feature stands in the whole data set.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// Rows left out for want of a label or target, and for a missing cell.
    pub unlabelled: usize,
    pub incomplete: usize,
}

impl Selection {
    pub fn new(data: &Dataset, wanted: &Wanted) -> Result<Self> {
        let (task, target) = (wanted.task, find_target(data, wanted)?);
        let columns = find_columns(data, wanted, target)?;
        let kept = find_classes(data, wanted)?;
        let class_of = |row: usize| kept.binary_search(&data.y[row]?).ok();
        let target_of = |row: usize| match target {
            Some(column) => Some(data.frame.x.row(row)[column]).filter(|value| !value.is_nan()),
            None => data.classes[data.y[row]?].label.as_f64(),
        };
        let has_answer = |row: usize| match task {
            Task::Classification => data.y[row].is_some(),
            Task::Regression => target_of(row).is_some(),
            Task::Clustering => true,
        };
        let is_kept = |&row: &usize| has_answer(row) && (wanted.classes.is_none() || class_of(row).is_some());
        let rows: Vec<usize> = (0..data.y.len()).filter(is_kept).collect();

        if task == Task::Classification && kept.len() > limits::CLASSES {
            return Err(error!(
                "data.y",
                "error.too_many_classes",
                count = kept.len(),
                limit = limits::CLASSES
            ));
        }
        // Other tasks keep the classes only to show them.
        let label_is_target = task == Task::Regression && target.is_none();
        let y: Option<Vec<usize>> = rows.iter().map(|&row| class_of(row)).collect();
        let y = y.filter(|_| !label_is_target && kept.len() <= limits::CLASSES);
        let mut classes: Vec<Class> = match y {
            Some(_) => kept.iter().map(|&class| data.classes[class].clone()).collect(),
            None => vec![Class { label: 0.into(), name: text!("class.all"), style: 0 }],
        };
        if classes.iter().any(|class| class.style >= limits::CLASSES) {
            classes.iter_mut().enumerate().for_each(|(style, class)| class.style = style);
        }

        let mut frame = data.frame.clone();
        if !columns.iter().copied().eq(0..frame.features.len()) {
            frame = Rc::new(frame.select_columns(&columns));
        }
        if rows.len() < data.y.len() {
            frame = Rc::new(frame.select_rows(&rows));
        }
        Ok(Self {
            task,
            frame,
            has_classes: y.is_some(),
            y: y.unwrap_or_else(|| vec![0; rows.len()]),
            classes,
            targets: rows
                .iter()
                .filter(|_| task == Task::Regression)
                .filter_map(|&row| target_of(row))
                .collect(),
            target_name: target.map_or(&data.label_name, |column| &data.frame.features[column].name).clone(),
            rows,
            columns,
            unlabelled: (0..data.y.len()).filter(|&row| !has_answer(row)).count(),
            incomplete: 0,
        })
    }

    /// Leaves out the rows that fail the test, and counts them as incomplete.
    pub fn retain(&mut self, keeps: &dyn Fn(&[f64]) -> bool) {
        let kept: Vec<usize> = (0..self.y.len()).filter(|&i| keeps(self.frame.x.row(i))).collect();
        if kept.len() < self.y.len() {
            self.incomplete += self.y.len() - kept.len();
            self.frame = Rc::new(self.frame.select_rows(&kept));
            (self.y, self.targets) = (self.labels_of(&kept), self.targets_of(&kept));
            self.rows = pick(&self.rows, &kept);
        }
    }

    pub fn labels_of(&self, rows: &[usize]) -> Vec<usize> {
        pick(&self.y, rows)
    }

    pub fn targets_of(&self, rows: &[usize]) -> Vec<f64> {
        pick(&self.targets, rows)
    }
}

/// The feature that a regression predicts, unless it predicts the label.
fn find_target(data: &Dataset, wanted: &Wanted) -> Result<Option<usize>> {
    let text_target = |name: &str| error!("target", "error.text_target", name = name);
    match (wanted.task, &wanted.target) {
        (Task::Regression, Some(target)) => {
            let column =
                find_feature(&data.frame.features, target).map_err(|error| error.within("target"))?;
            let feature = &data.frame.features[column];
            if feature.is_text() { Err(text_target(&feature.name)) } else { Ok(Some(column)) }
        }
        (_, Some(_)) => Err(error!("target", "error.target_unused")),
        (Task::Clustering, None) => Ok(None),
        _ if data.classes.is_empty() && !data.y.is_empty() => Err(error!("data.y", "error.no_labels")),
        (Task::Regression, None) if data.classes.iter().any(|class| class.label.is_string()) => {
            Err(text_target(&data.label_name))
        }
        _ => Ok(None),
    }
}

/// The target is never among the features, even if it is listed there.
fn find_columns(data: &Dataset, wanted: &Wanted, target: Option<usize>) -> Result<Vec<usize>> {
    let mut columns = match &wanted.features {
        Some(features) => {
            find_features(&data.frame.features, features).map_err(|error| error.within("features"))?
        }
        None => (0..data.frame.features.len()).collect(),
    };
    columns.retain(|&column| Some(column) != target);
    match (&columns[..], &data.y[..]) {
        ([], []) => Err(error!("data", "error.no_rows")),
        ([], _) => Err(error!("features", "error.no_features")),
        _ => Ok(columns),
    }
}

fn find_classes(data: &Dataset, wanted: &Wanted) -> Result<Vec<usize>> {
    let mut is_kept = vec![wanted.classes.is_none(); data.classes.len()];
    for label in wanted.classes.iter().flatten() {
        let class = data.classes.iter().position(|class| class.has_label(label)).ok_or_else(|| {
            let known = text::list(data.classes.iter().map(|class| class.label.to_string()));
            error!("classes", "error.unknown_label", got = describe(label), known = known)
        })?;
        is_kept[class] = true;
    }
    Ok((0..is_kept.len()).filter(|&class| is_kept[class]).collect())
}
