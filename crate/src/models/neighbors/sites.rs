//! The training rows as a plane sees them.

use wide::f64x2;

use super::Neighbors;
use super::metric::Minkowski;
use crate::math::{self, Matrix, add_scaled, dot};
use crate::raster::{Plane, Warp};

/// Its span from a pixel is `away` plus a term for each axis.
pub struct Site {
    pub place: f64x2,
    pub away: f64,
    pub class: usize,
    pub row: usize,
    /// The same for copies of a row.
    pub fingerprint: u64,
}

pub struct Chart<'a> {
    pub sites: Vec<Site>,
    pub plane: Plane,
    /// If there is one, it gives the pixels' true points, and the sites' spans are right only up to `error`.
    pub warp: Option<&'a Warp<'a>>,
    pub error: f64,
}

impl<'a> Chart<'a> {
    pub fn of_plane(model: &Neighbors, plane: &Plane) -> Self {
        let sites = sites(model, &|point| plane.project(point, |gap| model.metric.term(gap)));
        Self { sites, plane: plane.clone(), warp: None, error: 0.0 }
    }

    /// On a flat but tilted plane with unit axes u and v, a row a is at the squared distance
    /// |xu + yv|² − 2 (x u·a + y v·a) + |a|². The first term is the same for all rows, so putting x² + y² in its
    /// place keeps their order. That is the span of a site at (u·a, v·a).
    pub fn of_warp(model: &Neighbors, warp: &'a Warp) -> Option<Self> {
        let is_flat = warp.limits.bend.iter().all(|&bend| bend == 0.0);
        if !is_flat || model.metric != Minkowski::Euclidean || model.by_distance {
            return None;
        }
        let (mut plane, bottom) = (warp.plane.clone(), warp.plane.ys.len() - 1);
        let origin = warp.point(0, bottom);
        let from_origin = |point: &[f64]| {
            let mut point = point.to_vec();
            add_scaled(&mut point, -1.0, origin.values());
            point
        };
        let axis = |end: Matrix, values: &mut [f64], [first, last]: [usize; 2]| {
            let (mut axis, start, whole) =
                (from_origin(end.values()), values[first], values[last] - values[first]);
            let length = dot(&axis, &axis).sqrt();
            math::scale(&mut axis, 1.0 / length.max(1e-100));
            values.iter_mut().for_each(|value| *value = (*value - start) / whole.max(1e-100) * length);
            axis
        };
        let right = plane.xs.len() - 1;
        let u = axis(warp.point(right, bottom), &mut plane.xs, [0, right]);
        let v = axis(warp.point(0, 0), &mut plane.ys, [bottom, 0]);
        let sites = sites(model, &|point| {
            let a = from_origin(point);
            let (x, y) = (dot(&u, &a), dot(&v, &a));
            [x, y, dot(&a, &a) - x * x - y * y]
        });
        let square = |site: &Site| site.away.abs() + dot(site.place.as_array(), site.place.as_array());
        let farthest = math::extent(sites.iter().map(square)).1.sqrt() + plane.xs[right] + plane.ys[0];
        let error = 32.0 * farthest * (math::sum(&warp.limits.error) + 1e-14 * farthest);
        Some(Self { sites, plane, warp: Some(warp), error })
    }
}

/// Of a row's copies, only the first k can be neighbours.
fn sites(model: &Neighbors, project: &dyn Fn(&[f64]) -> [f64; 3]) -> Vec<Site> {
    let (x, mut sites, mut copies) = (&model.samples.x, Vec::<Site>::new(), 0);
    let mix =
        |mix: u64, value: &f64| (mix ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let fingerprints: Vec<u64> = x.rows().map(|point| point.iter().fold(0, mix)).collect();
    // Copies come together, in the order of their rows.
    for row in
        math::argsort(&fingerprints.iter().map(|&print| (print as u32 >> 8).into()).collect::<Vec<_>>())
    {
        let fingerprint = fingerprints[row];
        copies =
            if sites.last().is_some_and(|last| last.fingerprint == fingerprint) { copies + 1 } else { 1 };
        if copies <= model.k {
            let [x, y, away] = project(x.row(row));
            sites.push(Site {
                place: f64x2::from_array([x, y]),
                away,
                class: model.samples.y[row],
                row,
                fingerprint,
            });
        }
    }
    sites
}
