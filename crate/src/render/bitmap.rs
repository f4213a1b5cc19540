//! Pixels in memory, for the crowded part of a plot. A canvas takes microseconds over each marker's outline, so here a
//! marker is drawn once and then copied.

use super::Rgb;
use super::pen::Pen;
use crate::figure::{Align, Point};
use crate::math::{self, lanes::both};

/// Red in the lowest byte and opacity in the highest. The colour is already multiplied by the opacity.
pub type Pixel = u32;

pub struct Bitmap {
    pub pixels: Vec<Pixel>,
    pub width: usize,
    height: usize,
    /// Pixels in a CSS pixel.
    ratio: f64,
}

pub fn opaque([red, green, blue]: Rgb) -> Pixel {
    u32::from_le_bytes([red, green, blue, 255])
}

/// Multiplies all four channels by `share` / 256, two at a time.
#[inline(always)]
fn faded(pixel: Pixel, share: u32) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    ((((pixel & EVEN) * share) >> 8) & EVEN) | ((((pixel >> 8) & EVEN) * share) & !EVEN)
}

#[inline(always)]
fn cover(below: &mut Pixel, above: Pixel) {
    *below = above + faded(*below, 256 - (above >> 24));
}

/// How far along a segment's line a point lies: 0 at its start, and 1 at its end.
#[inline(always)]
fn along([x, y]: Point, from: Point, to: Point) -> f64 {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy + 1e-12)
}

#[inline(always)]
fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let share = within_one(along(point, from, to));
    let (across, down) =
        (point[0] - from[0] - share * (to[0] - from[0]), point[1] - from[1] - share * (to[1] - from[1]));
    (across * across + down * down).sqrt()
}

#[inline(always)]
fn within_one(share: f64) -> f64 {
    both(share).fast_max(both(0.0)).fast_min(both(1.0)).to_array()[0]
}

impl Bitmap {
    /// Transparent.
    pub fn new(width: usize, height: usize, ratio: f64) -> Self {
        Self { pixels: vec![0; width * height], width, height, ratio }
    }

    /// The pixels, of so many along an axis, that a shape between two places can touch.
    fn touched(&self, from: f64, to: f64, count: usize) -> std::ops::Range<usize> {
        (from * self.ratio) as usize..count.min((to * self.ratio + 1.0) as usize)
    }

    /// Colours a shape, given its extent on each row and any point's distance from its edge (negative inside).
    fn shade(
        &mut self,
        [top, bottom]: [f64; 2],
        extent: &dyn Fn(f64) -> [f64; 2],
        distance: &dyn Fn(Point) -> f64,
        colour: Rgb,
        opacity: f64,
    ) {
        let (size, colour) = (1.0 / self.ratio, opaque(colour));
        for row in self.touched(top, bottom, self.height) {
            let y = (row as f64 + 0.5) * size;
            let [left, right] = extent(y);
            for column in self.touched(left, right, self.width) {
                let inside = within_one(0.5 - distance([(column as f64 + 0.5) * size, y]) * self.ratio);
                cover(
                    &mut self.pixels[row * self.width + column],
                    faded(colour, (inside * opacity * 256.0) as u32),
                );
            }
        }
    }
}

impl Pen for Bitmap {
    fn path(&mut self, points: &[Point], colour: Rgb, width: f64) {
        let reach = (width + 1.0 / self.ratio) / 2.0;
        for i in 1..points.len() {
            let (from, to) = (points[i - 1], points[i]);
            let (upper, lower) = if from[1] < to[1] { (from, to) } else { (to, from) };
            let x_at = |y: f64| {
                upper[0] + (lower[0] - upper[0]) * within_one((y - upper[1]) / (lower[1] - upper[1] + 1e-12))
            };
            let extent = |y: f64| {
                let (above, below) = (x_at(y - reach), x_at(y + reach));
                [above.min(below) - reach, above.max(below) + reach]
            };
            // A pixel beside a joint is left to one of the two segments, or the line would be bolder there.
            let distance = |point| {
                let share = along(point, from, to);
                let is_the_next_ones =
                    share > 0.999 && points.get(i + 1).is_some_and(|&next| along(point, to, next) >= 0.0);
                if (share < 0.0 && i > 1) || is_the_next_ones {
                    f64::INFINITY
                } else {
                    distance_to_segment(point, from, to) - width / 2.0
                }
            };
            self.shade([upper[1] - reach, lower[1] + reach], &extent, &distance, colour, 1.0);
        }
    }

    /// Measures from every pixel to every edge, which suits only markers.
    fn polygon(&mut self, corners: &[Point], colour: Rgb, opacity: f64) {
        let distance = |point: Point| {
            let (mut nearest, mut side) = (f64::INFINITY, 1.0);
            for (i, &from) in corners.iter().enumerate() {
                let to = corners[(i + 1) % corners.len()];
                nearest = nearest.min(distance_to_segment(point, from, to));
                // A ray from inside crosses an odd number of edges.
                let crossing = from[0] + (to[0] - from[0]) * (point[1] - from[1]) / (to[1] - from[1]);
                if (from[1] > point[1]) != (to[1] > point[1]) && point[0] < crossing {
                    side = -side;
                }
            }
            side * nearest
        };
        let extent = |axis: usize| {
            let (low, high) = math::extent(corners.iter().map(|corner| corner[axis]));
            [low - 1.0, high + 1.0]
        };
        self.shade(extent(1), &|_| extent(0), &distance, colour, opacity);
    }

    fn circle(&mut self, centre: Point, radius: f64, colour: Rgb, opacity: f64, outline: Option<f64>) {
        let distance = |[x, y]: Point| {
            let (across, down) = (x - centre[0], y - centre[1]);
            let outside = (across * across + down * down).sqrt() - radius;
            outline.map_or(outside, |width| outside.abs() - width / 2.0)
        };
        let reach = radius + outline.unwrap_or(0.0) + 1.0;
        self.shade(
            [centre[1] - reach, centre[1] + reach],
            &|_| [centre[0] - reach, centre[0] + reach],
            &distance,
            colour,
            opacity,
        );
    }

    /// Words are left to the canvas.
    fn text(&mut self, _: &str, _: Point, _: Align, _: Rgb) {}

    /// Each copy moves to the nearest whole pixel.
    fn repeat(&mut self, places: &[Point], reach: f64, draw: &dyn Fn(&mut dyn Pen, Point)) {
        if let [place] = *places {
            return draw(self, place);
        }
        let half = (reach * self.ratio).ceil();
        let mut stamp = Self::new(2 * half as usize, 2 * half as usize, self.ratio);
        draw(&mut stamp, [half / self.ratio, half / self.ratio]);
        // Most of a stamp is clear, so only its other pixels are kept.
        let mut inked = Vec::new();
        for (i, &pixel) in stamp.pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0) {
            inked.push((i % stamp.width, i / stamp.width, pixel));
        }
        let (width, pixels) = (self.width, &mut self.pixels[..]);
        for &[x, y] in places {
            let (left, top) =
                ((x * self.ratio - half).round() as isize, (y * self.ratio - half).round() as isize);
            for &(column, row, pixel) in &inked {
                let (column, row) = (column.wrapping_add_signed(left), row.wrapping_add_signed(top));
                if column < width && row < self.height {
                    cover(&mut pixels[row * width + column], pixel);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ink(bitmap: &Bitmap) -> f64 {
        bitmap.pixels.iter().map(|pixel| f64::from(pixel >> 24) / 255.0).sum::<f64>()
            / bitmap.ratio
            / bitmap.ratio
    }

    #[test]
    fn shapes_cover_their_areas() {
        let square =
            |[x, y]: Point| [[x - 3.0, y - 3.0], [x + 3.0, y - 3.0], [x + 3.0, y + 3.0], [x - 3.0, y + 3.0]];
        type Draw<'a> = &'a dyn Fn(&mut Bitmap);
        let shapes: [(Draw, f64); 5] = [
            (&|pen| pen.circle([20.0, 20.0], 10.0, [0; 3], 1.0, None), 314.2),
            (&|pen| pen.circle([20.0, 20.0], 10.0, [0; 3], 1.0, Some(2.0)), 125.7),
            (&|pen| pen.path(&[[35.0, 5.0], [5.0, 45.0]], [0; 3], 2.0), 103.1),
            (
                &|pen| pen.path(&Vec::from_iter((20..=180).map(|i| [f64::from(i) / 4.0, 9.3])), [0; 3], 2.0),
                83.1,
            ),
            // The second is cut by the corner.
            (
                &|pen| {
                    pen.repeat(&[[9.0, 9.0], [0.0, 0.0]], 5.0, &|pen, at| {
                        pen.polygon(&square(at), [0; 3], 1.0)
                    })
                },
                45.0,
            ),
        ];
        for (draw, area) in shapes {
            for ratio in [1, 2, 3] {
                let mut bitmap = Bitmap::new(50 * ratio, 50 * ratio, ratio as f64);
                draw(&mut bitmap);
                assert!((ink(&bitmap) / area - 1.0).abs() < 0.02, "{} for {area}", ink(&bitmap));
            }
        }
    }

    #[test]
    fn what_is_opaque_stays_so() {
        for share in 0..=256 {
            let mut pixel = opaque([255, 255, 0]);
            cover(&mut pixel, faded(opaque([255, 0, 255]), share));
            assert_eq!([pixel >> 24, pixel & 255], [255, 255]);
        }
    }
}
