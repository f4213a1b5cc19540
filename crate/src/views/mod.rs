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
mod residuals;
mod roc;
mod scatter;
mod scores;
mod selection;
pub mod sketch;
mod step;
mod study;
mod surface;
mod weights;

pub use content::{Action, Cell, Content, Dial, List, Menu, Sheet, Spot};
pub use context::Context;
pub use display::{DISPLAY_PARAMS, parse_display};
pub use plot::{Plot, Space};

use crate::error::{Error, IS_LEAN, Result};
use crate::figure::Viewport;
use crate::pace::BoxFuture;
use crate::{error, text};

/// An error says why the view cannot apply.
pub type View = for<'a> fn(&'a Context, Viewport) -> BoxFuture<'a, Result<Content>>;

macro_rules! views {
    ($($name:literal => $draw:path $(, if $feature:literal)?;)*) => {
        pub const VIEWS: &[(&str, View)] = &[$(($name, |context, viewport| {
            $(if !cfg!(feature = $feature) {
                return Box::pin(std::future::ready(Err(Error::needs_full_build())));
            })?
            Box::pin($draw(context, viewport))
        }),)*];
    };
}

views! {
    "surface" => surface::draw;
    "curve" => curve::draw;
    "confusion" => scores::draw;
    "roc" => roc::draw, if "full";
    "weights" => weights::draw, if "full";
    "inside" => inside::draw, if "full";
    "arithmetic" => inside::draw_step, if "full";
    "pairs" => pairs::draw, if "full";
    "before" => step::draw_before, if "full";
    "after" => step::draw_after, if "full";
    "selection" => selection::draw, if "full";
    "compare" => study::compare::draw, if "full";
    "folds" => study::folds::draw, if "full";
    "learning" => study::curves::draw_learning, if "full";
    "validation" => study::curves::draw_validation, if "full";
    "grid" => study::grid::draw, if "full";
    "resamples" => study::resamples::draw, if "full";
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
