//! Draws a [`Figure`](crate::figure::Figure) on a canvas or as SVG. It keeps no state.

#[cfg(any(target_arch = "wasm32", test))]
mod bitmap;
#[cfg(target_arch = "wasm32")]
mod canvas;
mod clip;
mod dashes;
mod draw;
mod markers;
mod pen;
mod svg;
mod theme;
mod ticks;

#[cfg(target_arch = "wasm32")]
pub use canvas::to_canvas;
pub use markers::marker;
pub use svg::to_svg;
pub use theme::{Rgb, Theme, hex};
pub use ticks::ticks;
