//! Views turn results into figures and tables. They compute numbers, and leave the drawing to the renderer.

mod bars;
mod content;
mod context;
mod curve;
pub mod diagnosis;
pub mod display;
mod elbow;
mod fit;
pub mod inside;
pub mod listing;
mod pairs;
mod path;
mod plot;
pub mod remedies;
mod residuals;
mod roc;
mod scatter;
mod scores;
mod selection;
pub mod sketch;
mod space;
mod step;
mod study;
mod surface;
mod weights;

pub use content::{Action, Cell, Content, Dial, List, Menu, Sheet, Spot};
pub use context::Context;
pub use display::{DISPLAY_PARAMS, parse_display};
pub use plot::Plot;
pub use space::Space;

use crate::error::{Error, IS_LEAN, Result};
use crate::figure::Viewport;
use crate::pace::{BoxFuture, on_first_use};
use crate::{error, text};

/// An error says why the view cannot apply.
pub type View = for<'a> fn(&'a Context, Viewport) -> BoxFuture<'a, Result<Content>>;

macro_rules! views {
    (@start $work:expr) => { Box::pin($work) };
    (@start $work:expr, $start:path) => { $start(|| $work) };
    ($($name:literal => $draw:path $(, $start:path)?;)*) => {
        pub const VIEWS: &[(&str, View)] =
            &[$(($name, |context, viewport| views!(@start $draw(context, viewport) $(, $start)?)),)*];
    };
}

views! {
    "surface" => surface::draw;
    "curve" => curve::draw;
    "confusion" => scores::draw;
    "roc" => roc::draw, on_first_use;
    "weights" => weights::draw, on_first_use;
    "inside" => inside::draw, on_first_use;
    "arithmetic" => inside::draw_step, on_first_use;
    "pairs" => pairs::draw, on_first_use;
    "before" => step::draw_before, on_first_use;
    "after" => step::draw_after, on_first_use;
    "selection" => selection::draw, on_first_use;
    "compare" => study::compare::draw, on_first_use;
    "folds" => study::folds::draw, on_first_use;
    "learning" => study::curves::draw_learning, on_first_use;
    "validation" => study::curves::draw_validation, on_first_use;
    "grid" => study::grid::draw, on_first_use;
    "resamples" => study::resamples::draw, on_first_use;
}

pub async fn draw(context: &Context, name: &str, viewport: Viewport) -> Result<Content> {
    match VIEWS.iter().find(|(known, _)| *known == name) {
        Some((_, draw)) => {
            let mut content = draw(context, viewport).await?;
            if context.display.list(&display::TABLES).is_some_and(|views| views.contains(&name.into())) {
                if IS_LEAN {
                    return Err(Error::needs_full_build());
                }
                content.listing = content.figure.as_ref().map(listing::of);
            }
            Ok(content)
        }
        None => Err(error!(
            "",
            "view.unknown",
            name = name,
            known = text::list(VIEWS.iter().map(|(known, _)| known))
        )),
    }
}
