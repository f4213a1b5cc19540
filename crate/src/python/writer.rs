//! Collects a script's imports, classes and statements, and puts them in order.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::call;

macro_rules! classes {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("classes/", $file, ".py")))),*] };
}

/// What scikit-learn lacks. Each file is a module with one class.
const CLASSES: &[(&str, &str)] = classes![
    "adaline",
    "drop_correlated",
    "drop_incomplete_columns",
    "linear_regression_gd",
    "linear_units",
    "logistic_descent",
    "on_columns",
    "ordinal_codes",
    "oriented_pca",
    "polynomials_with_gaps",
    "regressor_starting_from",
    "rosenblatt_perceptron",
    "row_dropping_pipeline",
    "sbs",
    "starting_from",
    "thresholded",
];

const STANDARD_LIBRARY: &[&str] = &["dataclasses", "itertools", "typing"];

#[derive(Default)]
pub struct Writer {
    /// `import …` lines, and the names of each `from … import`.
    modules: BTreeSet<&'static str>,
    names: BTreeMap<&'static str, BTreeSet<&'static str>>,
    classes: Vec<&'static str>,
    lines: Vec<String>,
}

impl Writer {
    pub fn import_module(&mut self, line: &'static str) {
        self.modules.insert(line);
    }

    /// Makes a name available. One of [`CLASSES`] is copied into the script, with all that it imports.
    pub fn import(&mut self, module: &'static str, name: &'static str) {
        let Some((_, source)) = CLASSES.iter().find(|(file, _)| *file == module) else {
            self.names.entry(module).or_default().insert(name);
            return;
        };
        let (imports, class) = source.split_once("\n\n\n").unwrap_or(("", source));
        for line in imports.lines().filter(|line| !line.is_empty()) {
            match line.strip_prefix("from ").and_then(|line| line.split_once(" import ")) {
                Some((module, names)) => names.split(", ").for_each(|name| self.import(module, name)),
                None => self.import_module(line),
            }
        }
        if !self.classes.contains(&class) {
            self.classes.push(class);
        }
    }

    /// Imports a name, and returns a call to it.
    pub fn call(&mut self, module: &'static str, name: &'static str, arguments: Vec<String>) -> String {
        self.import(module, name);
        call(name, arguments)
    }

    pub fn line(&mut self, code: impl Into<String>) {
        self.lines.push(code.into());
    }

    pub fn line_once(&mut self, code: String) {
        if !self.lines.contains(&code) {
            self.lines.push(code);
        }
    }

    /// Only fixed text can become a comment.
    pub fn comment(&mut self, text: &'static str) {
        self.line_once(format!("# {text}"));
    }

    pub fn section(&mut self, heading: &'static str) {
        self.line("");
        self.comment(heading);
    }

    pub fn finish(self, docstring: &str) -> String {
        let imports = |standard: bool| {
            let chosen =
                self.names.iter().filter(|(module, _)| STANDARD_LIBRARY.contains(module) == standard);
            let line = |(module, names): (&&str, &BTreeSet<&str>)| {
                format!("from {module} import {}\n", Vec::from_iter(names.iter().copied()).join(", "))
            };
            chosen.map(line).collect::<String>()
        };
        let modules: String = self.modules.iter().map(|line| format!("{line}\n")).collect();
        let mut blocks = vec![format!("\"\"\"{docstring}\"\"\"\n"), imports(true), modules + &imports(false)];
        blocks.retain(|block| !block.is_empty());
        blocks.extend(self.classes.iter().map(|class| format!("\n{class}")));
        let gap = if self.classes.is_empty() { "" } else { "\n" };
        format!("{}{gap}{}\n", blocks.join("\n"), self.lines.join("\n"))
    }
}
