//! The statements that draw the decision surface with matplotlib.

use std::rc::Rc;

use super::pipeline::Shape;
use super::rows::labels;
use super::subject::Subject;
use super::syntax::{call, cell, list, number, string};
use super::writer::Writer;
use crate::data::{Class, Task};
use crate::error::Result;
use crate::figure::{Axis, Ink};
use crate::models::kmeans::CLUSTERS;
use crate::render::{Theme, hex};
use crate::text;
use crate::views::{Plot, Space, parse_display};

/// matplotlib's nearest to each of the renderer's markers.
const MARKERS: [&str; 15] = ["o", "s", "^", "D", "v", "P", "*", ">", "p", "<", "X", "h", "d", "H", "8"];

pub fn write(out: &mut Writer, subject: &Subject, shape: Shape) -> Result<()> {
    let (setup, display) = (&subject.stage.setup, parse_display(&subject.json["display"])?);
    let prepared = Space::wants_prepared(setup, &subject.experiment, &display);
    let space = Space::new(setup, Some(&subject.stage), prepared);
    if space.ranking.is_empty() {
        out.section("There is no plot, since no feature is a number.");
        return Ok(());
    }
    let plot = &Plot::new(Rc::new(space), &subject.data, setup, &display)?;
    let units = if prepared { subject.experiment.units() } else { "original" };
    let axes = plot.axes(setup.selection.classes.len(), &|name| text!(&format!("axis.{units}"), name = name));

    let picture = Picture { subject, plot, shape, axes };
    out.import_module("import matplotlib.pyplot as plt");
    out.section(if subject.task() == Task::Regression {
        "Predictions along one feature"
    } else {
        "Decision regions"
    });
    picture.choose_rows(out);
    picture.predict_grid(out);
    out.section("Plot");
    picture.keep_dollars(out);
    if subject.task() == Task::Regression {
        picture.draw_curve(out);
    } else {
        picture.place_rows(out);
        out.line(DRAW_CLASSES);
    }
    picture.finish(out);
    Ok(())
}

struct Picture<'a> {
    subject: &'a Subject,
    plot: &'a Plot,
    shape: Shape,
    axes: (Axis, Axis),
}

impl Picture<'_> {
    fn is_after_steps(&self) -> bool {
        self.plot.space.is_prepared && self.shape.has_steps
    }

    /// The variable that holds the plotted rows.
    fn table(&self) -> &'static str {
        if self.is_after_steps() { "prepared" } else { "X" }
    }

    fn column(&self, j: usize) -> String {
        if self.is_after_steps() { format!("prepared.columns[{j}]") } else { string(&self.subject.names[j]) }
    }

    fn choose_rows(&self, out: &mut Writer) {
        if self.shape.drops_rows {
            out.line("kept = model.predict(X).index");
            out.line("X, y = X.loc[kept], y.loc[kept]");
        }
        if self.is_after_steps() {
            out.line(match self.shape.keeps_frames {
                true => "prepared = model[:-1].transform(X)",
                false => "prepared = pd.DataFrame(model[:-1].transform(X), index=X.index)",
            });
        }
        if self.subject.has_test_rows() {
            out.line("tested = X.index.isin(X_test.index)");
        }
    }

    fn predict_grid(&self, out: &mut Writer) {
        let (plot, table) = (self.plot, self.table());
        out.line(format!("horizontal = {}", self.column(plot.x_feature)));
        plot.y_feature.into_iter().for_each(|j| out.line(format!("vertical = {}", self.column(j))));
        out.line(format!("xlim, ylim = {}, {}", limits(&self.axes.0), limits(&self.axes.1)));
        out.line(match self.subject.task() {
            Task::Regression => "xx = np.linspace(*xlim, 400)",
            _ => "xx, yy = np.meshgrid(np.linspace(*xlim, 400), np.linspace(*ylim, 400))",
        });

        let mut columns = vec!["horizontal: xx.ravel()"];
        columns.extend(plot.y_feature.map(|_| "vertical: yy.ravel()"));
        if plot.held_features().next().is_some() {
            self.hold_features(out);
            columns.insert(0, "**held");
        }
        out.line(format!("grid = pd.DataFrame({{{}}})[{table}.columns]", columns.join(", ")));
        let model = if self.is_after_steps() { "model[-1]" } else { "model" };
        let name = if self.subject.task() == Task::Regression { "curve" } else { "regions" };
        out.line(format!("{name} = np.reshape({model}.predict(grid), xx.shape)"));
    }

    fn hold_features(&self, out: &mut Writer) {
        let (plot, space) = (self.plot, &self.plot.space);
        let training = if self.subject.has_test_rows() { "[~tested]" } else { "" };
        out.comment("The plot is a slice: the other features are held still.");
        out.line(format!("held = dict({}{training}.median(numeric_only=True))", self.table()));
        for j in plot.held_features() {
            let has_median =
                !plot.feature(j).is_text() && (0..space.trained).any(|i| !space.row(i)[j].is_nan());
            if !has_median || plot.held[j] != space.typical[j] {
                out.line(format!("held[{}] = {}", self.column(j), cell(&plot.feature(j).cell(plot.held[j]))));
            }
        }
    }

    fn keep_dollars(&self, out: &mut Writer) {
        let (horizontal, vertical) = (&self.axes.0.title, &self.axes.1.title);
        let title = self.subject.json["data"]["title"].as_str();
        let names = self.subject.selection().classes.iter().map(|class| class.name.as_str());
        if names.chain([horizontal.as_str(), vertical]).chain(title).any(|text| text.contains('$')) {
            out.line(
                "plt.rcParams[\"text.parse_math\"] = False  # A dollar sign in a name is only a dollar sign.",
            );
        }
    }

    fn draw_curve(&self, out: &mut Writer) {
        out.line(format!("across, up = {}[horizontal], y", self.table()));
        out.line("fig, ax = plt.subplots(layout=\"constrained\")");
        out.line("ax.scatter(across, up, label=\"rows\")");
        out.line(format!("ax.plot(xx, curve, color=\"{}\", label=\"prediction\")", hex(Theme::LIGHT.accent)));
    }

    /// The classes, or the clusters, each with its value in `y`.
    fn groups(&self) -> Vec<(Class, String)> {
        match self.subject.experiment.model.params.optional(&CLUSTERS) {
            Some(count) => (0..count as usize).map(|i| (Class::cluster(i), i.to_string())).collect(),
            None => self.subject.selection().classes.iter().cloned().zip(labels(self.subject)).collect(),
        }
    }

    fn place_rows(&self, out: &mut Writer) {
        if self.subject.task() == Task::Clustering {
            out.line("y = pd.Series(np.asarray(model.predict(X)), index=X.index)");
        }
        let class = |(class, label): (Class, String)| {
            let (colour, marker) =
                (hex(Theme::LIGHT.colour(Ink::Class(class.style))), MARKERS[class.style % MARKERS.len()]);
            format!("({label}, {}, \"{colour}\", \"{marker}\")", string(&class.name))
        };
        out.line(format!("classes = {}", list(self.groups().into_iter().map(class))));

        let table = self.table();
        if self.plot.y_feature.is_some() {
            out.line(format!("across, up = {table}[horizontal], {table}[vertical]"));
        } else {
            out.comment("With one feature, each class gets a lane, and its rows are spread over it.");
            out.line("lanes = {label: lane for lane, (label, *_) in enumerate(classes)}");
            out.line(format!(
                "across, up = {table}[horizontal], y.map(lanes) + 0.6 * (y.index * 0.618034 % 1) - 0.3"
            ));
        }
    }

    fn finish(&self, out: &mut Writer) {
        let (horizontal, vertical) = (&self.axes.0.title, &self.axes.1.title);
        let title = self.subject.json["data"]["title"].as_str();
        if self.subject.has_test_rows() {
            out.line("ax.scatter(across[tested], up[tested], s=110, facecolor=\"none\", edgecolor=\"black\", label=\"test row\")");
        }
        if self.subject.task() == Task::Classification {
            let danger = hex(Theme::LIGHT.colour(Ink::Danger));
            out.line("wrong = model.predict(X) != y");
            out.line(format!(
                "ax.scatter(across[wrong], up[wrong], color=\"{danger}\", marker=\"x\", label=\"misclassified\")"
            ));
        }
        let mut settings = vec!["xlim=xlim, ylim=ylim".to_owned(), format!("xlabel={}", string(horizontal))];
        settings.push(if vertical.is_empty() {
            "yticks=[]".into()
        } else {
            format!("ylabel={}", string(vertical))
        });
        settings.extend(title.map(|title| format!("title={}", string(title))));
        out.line(call("ax.set", settings));
        if self.subject.selection().classes.iter().any(|class| class.name.starts_with('_')) {
            out.comment("Left to itself, the legend would hide a name that starts with an underscore.");
            out.import("matplotlib.collections", "PathCollection");
            out.line("keys = [marks for marks in ax.collections if isinstance(marks, PathCollection)]");
            out.line("ax.legend(keys, [key.get_label() for key in keys])");
        } else {
            out.line("ax.legend()");
        }
        out.line("plt.show()");
    }
}

const DRAW_CLASSES: &str = r#"fig, ax = plt.subplots(layout="constrained")
for label, name, colour, marker in classes:
    ax.contourf(xx, yy, regions == label, levels=[0.5, 1.5], colors=colour, alpha=0.17, zorder=0)
    ax.contour(xx, yy, regions == label, levels=[0.5], colors="dimgrey", linewidths=1, zorder=0)
    ax.scatter(across[y == label], up[y == label], color=colour, marker=marker, label=name)"#;

/// An axis's ends, without the digits that no pixel would show.
fn limits(axis: &Axis) -> String {
    let round = |end: f64| {
        let is_close = |rounded: &f64| (rounded - end).abs() <= (axis.end() - axis.start()) * 1e-5;
        number(
            (1..17).filter_map(|digits| text::number(end, digits).parse().ok()).find(is_close).unwrap_or(end),
        )
    };
    format!("({}, {})", round(axis.start()), round(axis.end()))
}
