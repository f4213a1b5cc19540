//! The keys of an Experiment that ask for more than its one model: each is a study, with a place in the Report.

use crate::params::Param;

pub const MODELS: Param = Param::structured("models", "(ModelSpec & { steps?: Step[] })[]");
pub const DATA_SETS: Param = Param::structured("data", "(Source & { features?: (number | string)[] })[]");
pub const GRID: Param =
    Param::structured("param_grid", "Record<string, (number | string | boolean | null)[]>");
pub const SIZES: Param = Param::structured("train_sizes", "number[]");

pub const COMPARE: &str = "compare";
pub const GRID_SEARCH: &str = "grid_search";
pub const VALIDATION_CURVE: &str = "validation_curve";
pub const LEARNING_CURVE: &str = "learning_curve";
pub const ROC: &str = "roc";

pub const STUDIES: &[(&str, &[Param])] = &[
    (COMPARE, &[MODELS, DATA_SETS]),
    (GRID_SEARCH, &[GRID]),
    (VALIDATION_CURVE, &[GRID]),
    (LEARNING_CURVE, &[SIZES]),
    (ROC, &[]),
];
