//! Views turn results into figures and tables. They compute numbers, and leave the drawing to the renderer.

mod bars;
mod confusion;
mod content;
mod context;
mod curve;
pub mod diagnosis;
mod display;
mod pairs;
mod path;
mod plot;
mod scatter;
mod selection;
pub mod sketch;
mod step;
mod surface;
mod weights;

pub use content::{Action, Cell, Content, Menu, Sheet, Spot};
pub use context::Context;
pub use display::{DISPLAY_PARAMS, parse_display};
pub use plot::{Plot, Space};

use crate::error::Result;
use crate::figure::Viewport;
use crate::pace::Task;

/// An error says why the view cannot apply.
pub type View = for<'a> fn(&'a Context, Viewport) -> Task<'a, Result<Content>>;

macro_rules! views {
    ($($name:literal => $draw:path,)*) => {
        pub const VIEWS: &[(&str, View)] = &[$(($name, |context, viewport| Box::pin($draw(context, viewport))),)*];
    };
}

views! {
    "surface" => surface::draw,
    "curve" => curve::draw,
    "confusion" => confusion::draw,
    "weights" => weights::draw,
    "pairs" => pairs::draw,
    "before" => step::draw_before,
    "after" => step::draw_after,
    "selection" => selection::draw,
}
