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
pub const UNIT: Param = Param::whole("unit", 0, 0, 2000);
pub const STEP: Param = Param::whole("step", 0, 0, 1000);
pub const SELECTION: Param = Param::choice("selection", &["importances", "backward", "l1", "l2", "variance"]);
const VIEW: Param = Param::choice("view", &["surface", "pairs", "steps", "selection"]);
const PANEL: Param = Param::choice("panel", &["confusion", "weights", "predict"]);

// What a widget shows, and what its reader may change.
const VIEWS: Param = Param::structured("views", "string[]");
const CONTROLS: Param = Param::structured("controls", "string[]");
const LOCKED: Param = Param::structured("locked", "string[]");

pub const DISPLAY_PARAMS: &[Param] =
    &[VIEWS, CONTROLS, LOCKED, VIEW, PANEL, AXES, SPACE, HELD, WINDOW, CONFIDENCE, UNIT, STEP, SELECTION];

pub fn parse_display(display: &Value) -> Result<Params> {
    let nothing = Value::Object(Default::default());
    Params::parse(DISPLAY_PARAMS, if display.is_null() { &nothing } else { display })
        .map_err(|error| error.within("display"))
}
