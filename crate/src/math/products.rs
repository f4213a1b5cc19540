//! Matrix products, a small tile at a time so that the running sums stay in registers.

use wide::{bytemuck::cast, f64x2};

use super::Matrix;
use super::lanes::both;

/// A tile has two of these. With any more, wasm runs out of registers and takes twice as long.
type Sums = [f64x2; 4];
const ZEROS: Sums = [both(0.0); 4];

#[inline(always)]
fn add([a, b, c, d]: Sums, own: f64x2, others: [f64x2; 4]) -> Sums {
    [a + own * others[0], b + own * others[1], c + own * others[2], d + own * others[3]]
}

/// `out[i][j] += a[i] · b[j]`. If the result `is_symmetric`, only its upper triangle is right.
///
/// A cell rounds the same wherever its rows stand.
pub fn add_row_products(out: &mut Matrix, a: &Matrix, b: &Matrix, is_symmetric: bool) {
    for i in (0..a.height()).step_by(2) {
        let mut j = if is_symmetric { i } else { 0 };
        while j < b.height() {
            // Past the end, the last row stands in.
            let other = |k: usize| b.row((j + k).min(b.height() - 1));
            let others = [other(0), other(1), other(2), other(3)];
            if i + 1 < a.height() {
                let [first, second] = tile::<true>([a.row(i), a.row(i + 1)], others);
                add_totals(&mut out.row_mut(i)[j..], first);
                add_totals(&mut out.row_mut(i + 1)[j..], second);
            } else {
                add_totals(&mut out.row_mut(i)[j..], tile::<false>([a.row(i), a.row(i)], others)[0]);
            }
            j += 4;
        }
    }
}

/// Two rows, or just the first, times four others.
#[inline(always)]
fn tile<const HAS_SECOND: bool>(rows: [&[f64]; 2], others: [&[f64]; 4]) -> [Sums; 2] {
    let count = rows[0].len() / 2;
    let (x, y) = (pairs(rows[0], count), pairs(rows[1], count));
    let (a, b, c, d) =
        (pairs(others[0], count), pairs(others[1], count), pairs(others[2], count), pairs(others[3], count));
    let (mut first, mut second) = (ZEROS, ZEROS);
    for k in 0..count {
        let others = [
            f64x2::from_array(a[k]),
            f64x2::from_array(b[k]),
            f64x2::from_array(c[k]),
            f64x2::from_array(d[k]),
        ];
        first = add(first, f64x2::from_array(x[k]), others);
        if HAS_SECOND {
            second = add(second, f64x2::from_array(y[k]), others);
        }
    }
    if rows[0].len() % 2 == 1 {
        let last = |row: &[f64]| f64x2::from_array([row[2 * count], 0.0]);
        let others = [last(others[0]), last(others[1]), last(others[2]), last(others[3])];
        (first, second) = (add(first, last(rows[0]), others), add(second, last(rows[1]), others));
    }
    [first, second]
}

#[inline(always)]
fn add_totals(cells: &mut [f64], sums: Sums) {
    let mut add = |k: usize, [even, odd]: [f64; 2]| {
        if k < cells.len() {
            cells[k] += even + odd;
        }
    };
    add(0, sums[0].to_array());
    add(1, sums[1].to_array());
    add(2, sums[2].to_array());
    add(3, sums[3].to_array());
}

#[inline(always)]
fn pairs(row: &[f64], count: usize) -> &[[f64; 2]] {
    &row.as_chunks().0[..count]
}

/// For each list of factors, one after another: Σ factors[j] × rows[j]. The rows' length is a multiple of eight.
pub fn combine_rows(factors: &[f64], rows: &Matrix) -> Matrix {
    let (height, count) = (rows.height(), rows.width() / 8);
    let mut out = Matrix::zeros(factors.len() / height, rows.width());
    let (lists, strips) = (out.height(), rows.values().as_chunks::<8>().0);
    // Memory arrives in the cache several times faster when it is first read in order.
    std::hint::black_box(strips.iter().fold(0, |bits, strip| bits ^ strip[0].to_bits()));
    let cells = out.values_mut().as_chunks_mut::<8>().0;
    for strip in 0..count {
        for i in (0..lists).step_by(2) {
            let (own, strips) = (&factors[i * height..][..height], &strips[strip..]);
            if i + 1 < lists {
                let [first, second] = strip_tile::<true>([own, &factors[(i + 1) * height..]], strips, count);
                (cells[i * count + strip], cells[(i + 1) * count + strip]) = (cast(first), cast(second));
            } else {
                cells[i * count + strip] = cast(strip_tile::<false>([own, own], strips, count)[0]);
            }
        }
    }
    out
}

/// Two lists of factors, or just the first, times eight columns.
#[inline(always)]
fn strip_tile<const HAS_SECOND: bool>([x, y]: [&[f64]; 2], strips: &[[f64; 8]], stride: usize) -> [Sums; 2] {
    let (y, mut first, mut second) = (&y[..x.len()], ZEROS, ZEROS);
    for j in 0..x.len() {
        let [a, b, c, d, e, f, g, h] = strips[j * stride];
        let cells = [
            f64x2::from_array([a, b]),
            f64x2::from_array([c, d]),
            f64x2::from_array([e, f]),
            f64x2::from_array([g, h]),
        ];
        first = add(first, both(x[j]), cells);
        if HAS_SECOND {
            second = add(second, both(y[j]), cells);
        }
    }
    [first, second]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::dot;

    #[test]
    fn tiles_cover_every_shape() {
        for (rows, others, width) in [(1, 1, 24), (1, 5, 1), (2, 3, 7), (4, 7, 24), (9, 9, 13)] {
            let whole =
                |height, width, step| Matrix::from_fn(height, width, |i, j| ((i * step + j * j) % 11) as f64);
            let plainly = |a: &Matrix, b: &Matrix| {
                Matrix::from_fn(a.height(), b.height(), |i, j| dot(a.row(i), b.row(j)))
            };
            let (a, b, mut out) =
                (whole(rows, width, 3), whole(others, width, 5), Matrix::zeros(rows, others));
            add_row_products(&mut out, &a, &b, false);
            assert_eq!(out, plainly(&a, &b));

            let long = whole(width, 8 * others, 7);
            assert_eq!(combine_rows(a.values(), &long), plainly(&a, &long.transposed()));
        }
    }
}
