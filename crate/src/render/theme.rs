//! Colours for the roles in a figure.

use plotters::style::{Color, HSLColor};

use crate::figure::{Ink, RegionGrid};
use crate::raster::SHADES;

pub type Rgb = [u8; 3];

/// The first six are Okabe and Ito's colours for colour-blind readers, and the rest are from Paul Tol's.
const CLASSES: [u32; 15] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x5b4bb0, 0x999933, 0x882255, 0x44aa99,
    0xaa4499, 0x117733, 0xee8866, 0x777777, 0x99aadd,
];

#[derive(Clone, Debug)]
pub struct Theme {
    pub paper: Rgb,
    pub text: Rgb,
    pub accent: Rgb,
    /// Replaces the first class colours.
    pub classes: Vec<Option<Rgb>>,
}

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8)
}

impl Theme {
    pub const LIGHT: Self =
        Self { paper: rgb(0xffffff), text: rgb(0x1c2128), accent: rgb(0x4f46c8), classes: Vec::new() };
    pub const DARK: Self =
        Self { paper: rgb(0x1a1d23), text: rgb(0xe6e8ec), accent: rgb(0xa5a0ff), classes: Vec::new() };

    fn is_dark(&self) -> bool {
        self.paper[1] < 128
    }

    pub fn colour(&self, ink: Ink) -> Rgb {
        match ink {
            Ink::Class(style) => {
                self.classes.get(style).copied().flatten().unwrap_or_else(|| self.class_colour(style))
            }
            Ink::Paper => self.paper,
            Ink::Text => self.text,
            Ink::Muted => mix(self.paper, self.text, 0.68),
            Ink::Ghost => mix(self.paper, self.text, 0.3),
            Ink::Faint => mix(self.paper, self.text, 0.13),
            Ink::Accent => self.accent,
            Ink::Danger => rgb(if self.is_dark() { 0xff7b72 } else { 0xc8102e }),
        }
    }

    fn class_colour(&self, style: usize) -> Rgb {
        let colour = CLASSES.get(style).map_or_else(
            // Steps of the golden angle keep later hues apart.
            || HSLColor((style as f64 * 0.381_966).fract(), 0.6, [0.35, 0.48, 0.6][style % 3]).rgb().into(),
            |&hex| rgb(hex),
        );
        if self.is_dark() { mix(colour, [255; 3], 0.18) } else { colour }
    }

    /// A pale form of an ink. `None` is the plain tint of an unshaded region.
    pub fn tint(&self, ink: Ink, shade: Option<usize>) -> Rgb {
        let strength = shade.map_or(0.17, |shade| 0.08 + 0.07 * shade as f64);
        mix(self.paper, self.colour(ink), strength * if self.is_dark() { 1.2 } else { 1.0 })
    }

    /// The colour of each cell of a grid.
    pub fn palette(&self, grid: &RegionGrid) -> Vec<Rgb> {
        let shades = if grid.shaded { SHADES } else { 1 };
        let tint = |cell: usize| match grid.styles[cell / shades] {
            RegionGrid::BLANK => self.paper,
            style => self.tint(Ink::Class(style), grid.shaded.then_some(cell % shades)),
        };
        (0..grid.styles.len() * shades).map(tint).collect()
    }
}
