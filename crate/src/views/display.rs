//! An Experiment's `display`: what is shown, as opposed to what is computed.

use serde_json::Value;

use crate::error::Result;
use crate::params::{Param, Params};

pub const AXES: Param = Param::columns("axes");
pub const SPACE: Param = Param::choice("space", &["input", "prepared"]).or_null();
pub const HELD: Param = Param::structured("held", "Record<string, number | string>");
pub const WINDOW: Param =
    Param::structured("window", "[left: number, right: number, bottom: number, top: number]");
pub const CONFIDENCE: Param = Param::flag("confidence", false);
pub const UNIT: Param = Param::whole("unit", 0, 0, 100_000);
pub const STEP: Param = Param::whole("step", 0, 0, 1000);
pub const SELECTION: Param = Param::choice("selection", &["importances", "backward", "l1", "l2", "variance"]);
const VIEW: Param = Param::choice(
    "view",
    &[
        "surface",
        "pairs",
        "steps",
        "selection",
        "compare",
        "folds",
        "learning",
        "validation",
        "grid",
        "resamples",
    ],
);
pub const PANEL: Param = Param::choice("panel", &["confusion", "roc", "inside", "weights", "predict"]);

/// How many steps of training are shown. Without it, all are.
pub const POSITION: Param = Param::real("position", 0.0, 0.0, 1e15).or_null();
pub const POINT: Param = Param::structured("point", "[x: number, y: number]");
pub const NODE: Param = Param::whole("node", 0, 0, u32::MAX).or_null();
pub const TURN: Param = Param::real("turn", 30.0, -360.0, 360.0);
pub const TILT: Param = Param::real("tilt", 15.0, -90.0, 90.0);
pub const INSIDE: Param = Param::choice(
    "inside",
    &[
        "neuron",
        "contours",
        "loss",
        "margins",
        "reach",
        "lift",
        "diagram",
        "gain",
        "impurity",
        "trees",
        "out_of_bag",
        "vote",
    ],
)
.or_null();

pub const ROC: Param = Param::choice("roc", &["roc", "precision_recall"]);
/// The class that is set against the rest, unless a threshold names one.
pub const POSITIVE: Param = Param::whole("positive", 0, 0, 1000).or_null();
/// In the order of the comparison's columns.
pub const SORT: Param = Param::choice("sort", &["listed", "score", "spread", "chance", "second", "time"]);
pub const DESCENDING: Param = Param::flag("descending", false);
pub const RESAMPLES: Param = Param::whole("resamples", 20, 2, 200);

/// The views whose figures are also given as tables.
pub const TABLES: Param = Param::structured("tables", "string[]");

// What a widget shows, and what its reader may change.
pub const VIEWS: Param = Param::structured("views", "string[]");
const CONTROLS: Param = Param::structured("controls", "string[]");
const LOCKED: Param = Param::structured("locked", "string[]");
const CHALLENGE: Param = Param::structured(
    "challenge",
    "{ text?: string; goals: { measure: string; at_least?: number; at_most?: number }[] }",
);

pub const DISPLAY_PARAMS: &[Param] = &[
    VIEWS, CONTROLS, LOCKED, VIEW, PANEL, AXES, SPACE, HELD, WINDOW, CONFIDENCE, UNIT, STEP, SELECTION,
    POSITION, INSIDE, POINT, NODE, TURN, TILT, ROC, POSITIVE, SORT, DESCENDING, RESAMPLES, TABLES, CHALLENGE,
];

pub fn parse_display(display: &Value) -> Result<Params> {
    let nothing = Value::Object(Default::default());
    Params::parse(DISPLAY_PARAMS, if display.is_null() { &nothing } else { display })
        .map_err(|error| error.within("display"))
}
