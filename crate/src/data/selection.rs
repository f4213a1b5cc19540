//! The part of a data set that an Experiment uses.

use serde_json::Value;

use super::{Class, Dataset, Frame, find_features};
use crate::error::Result;
use crate::params::describe;
use crate::{error, limits, text};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub frame: Frame,
    /// Each row's index into `classes`.
    pub y: Vec<usize>,
    pub classes: Vec<Class>,
    /// Where each row and each feature stands in the whole data set.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// Rows left out for want of a label, and for a missing cell.
    pub unlabelled: usize,
    pub incomplete: usize,
}

impl Selection {
    /// Keeps the labelled rows of these classes, and these features. `None` means all.
    pub fn new(data: &Dataset, classes: Option<&[Value]>, features: Option<&[Value]>) -> Result<Self> {
        let columns = match features {
            Some([]) => return Err(error!("features", "error.no_features")),
            Some(features) => {
                find_features(&data.frame.features, features).map_err(|error| error.within("features"))?
            }
            None => (0..data.frame.features.len()).collect(),
        };
        let mut wanted = vec![classes.is_none(); data.classes.len()];
        for label in classes.unwrap_or_default() {
            let class = data.classes.iter().position(|class| class.has_label(label)).ok_or_else(|| {
                let known = text::list(data.classes.iter().map(|class| class.label.to_string()));
                error!("classes", "error.unknown_label", got = describe(label), known = known)
            })?;
            wanted[class] = true;
        }
        let kept: Vec<usize> = (0..wanted.len()).filter(|&class| wanted[class]).collect();
        if kept.len() > limits::CLASSES {
            return Err(error!(
                "data.y",
                "error.too_many_classes",
                count = kept.len(),
                limit = limits::CLASSES
            ));
        }

        let labelled = data
            .y
            .iter()
            .enumerate()
            .filter_map(|(row, &class)| Some((row, kept.binary_search(&class?).ok()?)));
        let (rows, y): (Vec<usize>, Vec<usize>) = labelled.unzip();
        let mut classes: Vec<Class> = kept.iter().map(|&class| data.classes[class].clone()).collect();
        if classes.iter().any(|class| class.style >= limits::CLASSES) {
            classes.iter_mut().enumerate().for_each(|(style, class)| class.style = style);
        }
        let mut frame = data.frame.select_rows(&rows);
        if features.is_some() {
            frame = frame.select_columns(&columns);
        }
        let unlabelled = data.y.iter().filter(|class| class.is_none()).count();
        Ok(Self { frame, y, classes, rows, columns, unlabelled, incomplete: 0 })
    }

    /// Leaves out the rows that fail the test, and counts them as incomplete.
    pub fn retain(&mut self, keeps: &dyn Fn(&[f64]) -> bool) {
        let kept: Vec<usize> = (0..self.y.len()).filter(|&i| keeps(self.frame.x.row(i))).collect();
        if kept.len() < self.y.len() {
            self.incomplete += self.y.len() - kept.len();
            self.frame.x = self.frame.x.select_rows(&kept);
            self.y = self.labels_of(&kept);
            self.rows = kept.iter().map(|&i| self.rows[i]).collect();
        }
    }

    pub fn labels_of(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter().map(|&i| self.y[i]).collect()
    }
}
