//! Each step as the expressions that stand for it in a pipeline.

use serde_json::Value;

use super::arguments::{and, changed, keyword};
use super::models;
use super::subject::Subject;
use super::syntax::{call, list, literal};
use super::writer::Writer;
use crate::data::{Feature, find_features};
use crate::error::Result;
use crate::models::Attributes;
use crate::steps::{Purpose, StepChoice};
use crate::{error, math};

const PREPROCESSING: &str = "sklearn.preprocessing";

/// A step, with the features that go into it.
pub struct Step<'a> {
    pub subject: &'a Subject,
    pub choice: &'a StepChoice,
    pub input: &'a [Feature],
    /// Whether any cell that goes into it is missing.
    pub has_gaps: bool,
    pub found: &'a Attributes,
}

impl Step<'_> {
    /// Whether it must be handed a DataFrame, where scikit-learn's steps would hand on an array.
    pub fn needs_frame(&self) -> bool {
        let name = self.choice.component.name;
        name.starts_with("Drop")
            || (self.has_gaps && self.choice.method().purpose == Purpose::Derive)
            || self.choice.params.get("by") == "row"
            || (name.ends_with("Encoder") && !self.encoded_columns().unwrap_or_default().is_empty())
    }

    pub fn expressions(&self, out: &mut Writer) -> Result<Vec<String>> {
        let name = self.choice.component.name;
        Ok(vec![match name {
            "StandardScaler" | "MinMaxScaler" => {
                let scaler = out.call(PREPROCESSING, name, Vec::new());
                self.on_numbers(out, scaler, None)
            }
            "SimpleImputer" => self.imputer(out),
            "DropIncompleteRows" => function(out, &dropna(self.subject, self.choice, self.input)?),
            "DropIncompleteColumns" => out.call("drop_incomplete_columns", name, self.given(&[])),
            "OneHotEncoder" | "OrdinalEncoder" | "LabelEncoder" => return self.encoders(out),
            "PolynomialFeatures" if self.has_gaps => {
                out.call("polynomials_with_gaps", "PolynomialsWithGaps", self.given(&[]))
            }
            "PolynomialFeatures" => out.call(PREPROCESSING, name, self.given(&[])),
            "PCA" => {
                // On a larger table scikit-learn may choose an approximate solver.
                let is_large = self.input.len().max(self.subject.stage.setup.split.train.len()) > 500;
                let solver: &[&str] = if is_large { &["svd_solver=\"full\""] } else { &[] };
                let arguments = and(self.given(&[]), solver);
                let pca = match self.tied_signs() {
                    Some(signs) => {
                        out.call("oriented_pca", "OrientedPCA", and(arguments, &[&format!("signs={signs}")]))
                    }
                    None => out.call("sklearn.decomposition", name, arguments),
                };
                // Only test rows can be incomplete here, and they have no components.
                let complete = self.has_gaps.then(|| function(out, "X.dropna()"));
                return Ok(complete.into_iter().chain([pca]).collect());
            }
            "DropCorrelated" => out.call("drop_correlated", name, self.given(&[])),
            "SBS" | "SelectFromModel" => self.selector(out)?,
            _ => return Err(error!("type", "python.no_equivalent", name = name)),
        }])
    }

    fn given(&self, skipped: &[&str]) -> Vec<String> {
        changed(self.choice.component.params, &self.choice.params, skipped)
    }

    /// The sign of each principal axis's first entry, if some axis has largest entries of both signs.
    fn tied_signs(&self) -> Option<String> {
        let is_tied = |axis: &Value| {
            let (low, high) = math::extent(axis.as_array().into_iter().flatten().filter_map(Value::as_f64));
            (low + high).abs() < 1e-9
        };
        let axes = self.found.get("components")?.as_array().filter(|axes| axes.iter().any(is_tied))?;
        Some(super::syntax::list(
            axes.iter().map(|axis| if axis[0].as_f64() < Some(0.0) { "-1" } else { "1" }.into()),
        ))
    }

    fn text_columns(&self) -> Vec<usize> {
        (0..self.input.len()).filter(|&j| self.input[j].is_text()).collect()
    }

    fn encoded_columns(&self) -> Result<Vec<usize>> {
        match self.choice.params.get("columns").as_array() {
            Some(columns) => find_features(self.input, columns),
            None if self.choice.component.name == "LabelEncoder" => Ok(Vec::new()),
            None => Ok(self.text_columns()),
        }
    }

    fn on_columns(&self, out: &mut Writer, columns: &[usize], steps: Vec<String>) -> String {
        let reference = |&j: &usize| self.subject.name_of(&self.input[j]).unwrap_or_else(|| j.to_string());
        out.call("on_columns", "OnColumns", [vec![list(columns.iter().map(reference))], steps].concat())
    }

    /// Keeps a step away from the text columns, which get `for_text` or else pass through.
    fn on_numbers(&self, out: &mut Writer, step: String, for_text: Option<String>) -> String {
        match self.text_columns().as_slice() {
            [] => step,
            text => {
                self.on_columns(out, text, for_text.into_iter().chain([format!("others={step}")]).collect())
            }
        }
    }

    fn imputer(&self, out: &mut Writer) -> String {
        let params = &self.choice.params;
        let strategy = params.get("strategy").as_str().unwrap_or_default();
        if params.get("by") == "row" {
            let fill = match strategy {
                "constant" => literal(params.get("fill_value")),
                "most_frequent" => {
                    out.import("scipy", "stats");
                    "pd.Series(stats.mode(X, axis=1, nan_policy=\"omit\").mode, X.index)".into()
                }
                statistic => format!("X.{statistic}(axis=1)"),
            };
            return function(out, &format!("X.mask(X.isna(), {fill}, axis=0)"));
        }
        let empty: &[&str] = if strategy == "constant" { &["keep_empty_features=True"] } else { &[] };
        let imputer = out.call("sklearn.impute", "SimpleImputer", and(self.given(&[]), empty));
        self.on_numbers(out, imputer, Some("SimpleImputer(strategy=\"most_frequent\")".into()))
    }

    fn encoders(&self, out: &mut Writer) -> Result<Vec<String>> {
        let (name, columns) = (self.choice.component.name, self.encoded_columns()?);
        if name == "LabelEncoder" {
            out.comment("LabelEncoder is left out: every predictor numbers the labels itself.");
        }
        if columns.is_empty() {
            return Ok(Vec::new());
        }
        if name == "OneHotEncoder" {
            let arguments =
                and(self.given(&["columns"]), &["handle_unknown=\"ignore\"", "sparse_output=False"]);
            let encoder = out.call(PREPROCESSING, name, arguments);
            return Ok(vec![self.on_columns(out, &columns, vec![encoder])]);
        }
        let orders: Vec<(&[usize], Option<String>)> = match self.choice.params.get("categories").as_array() {
            Some(orders) => columns.chunks(1).zip(orders.iter().map(|order| Some(literal(order)))).collect(),
            None => vec![(&columns, None)],
        };
        let encode = |(columns, order): (&[usize], Option<String>)| {
            let orders_numbers = order.is_some() && !self.input[columns[0]].is_text();
            let encoder = if self.has_gaps || orders_numbers {
                out.call("ordinal_codes", "OrdinalCodes", Vec::from_iter(order))
            } else {
                let order = Vec::from_iter(order.map(|order| format!("categories=[{order}]")));
                out.call(
                    PREPROCESSING,
                    name,
                    and(order, &["handle_unknown=\"use_encoded_value\"", "unknown_value=-1"]),
                )
            };
            self.on_columns(out, columns, vec![encoder])
        };
        Ok(orders.into_iter().map(encode).collect())
    }

    fn selector(&self, out: &mut Writer) -> Result<String> {
        let (name, params) = (self.choice.component.name, &self.choice.params);
        let judge = crate::models::parse(params.get("estimator"))?;
        let mut arguments = [vec![models::expression(out, &judge)?], self.given(&["estimator"])].concat();
        if name == "SBS" {
            return Ok(out.call("sbs", name, arguments));
        }
        if params.get("threshold").is_null() && judge.params.get("penalty") == "l1" {
            arguments.push("threshold=1e-5".into());
        }
        if models::is_wrapped(&judge) {
            arguments.push(
                "importance_getter=lambda ovr: np.vstack([one.coef_ for one in ovr.estimators_])".into(),
            );
        }
        Ok(out.call("sklearn.feature_selection", name, arguments))
    }
}

fn function(out: &mut Writer, body: &str) -> String {
    out.call(PREPROCESSING, "FunctionTransformer", vec![format!("lambda X: {body}")])
}

/// `X` without the rows that a `DropIncompleteRows` step drops.
pub fn dropna(subject: &Subject, step: &StepChoice, input: &[Feature]) -> Result<String> {
    let params = &step.params;
    // pandas takes one or the other.
    let mut arguments = match params.get("thresh").is_null() {
        true => changed(step.component.params, params, &["subset"]),
        false => vec![keyword(params, "thresh")],
    };
    if let Some(subset) = params.get("subset").as_array() {
        let reference = |j: usize| subject.name_of(&input[j]).unwrap_or_else(|| format!("X.columns[{j}]"));
        arguments.push(format!("subset={}", list(find_features(input, subset)?.into_iter().map(reference))));
    }
    Ok(call("X.dropna", arguments))
}
