//! Matrix products, a small tile at a time so that the running sums stay in registers.

use wide::f64x2;

use super::lanes::{both, halves, quad};
use super::{Matrix, dot};

/// `out[i][j] += a[i] · b[j]`, for rows of an even length. If the result `is_symmetric`, only its upper triangle is right.
pub fn add_row_products(out: &mut Matrix, a: &Matrix, b: &Matrix, is_symmetric: bool) {
    if a.height() == 1 {
        return (0..b.height()).for_each(|j| out.row_mut(0)[j] += dot(a.row(0), b.row(j)));
    }
    for i in (0..a.height()).step_by(3) {
        for j in (if is_symmetric { i } else { 0 }..b.height()).step_by(3) {
            let sums = three_by_three(a, i, b, j);
            for (row, sums) in (i..a.height()).zip(&sums) {
                for (cell, sum) in out.row_mut(row)[j..].iter_mut().zip(sums) {
                    *cell += sum.as_array()[0] + sum.as_array()[1];
                }
            }
        }
    }
}

/// The products of three rows from `i` with three from `j`. Past the end, the last row stands in.
#[inline(always)]
fn three_by_three(a: &Matrix, i: usize, b: &Matrix, j: usize) -> [[f64x2; 3]; 3] {
    #[inline(always)]
    fn pairs(matrix: &Matrix, row: usize, count: usize) -> &[[f64; 2]] {
        &matrix.row(row.min(matrix.height() - 1)).as_chunks().0[..count]
    }
    #[inline(always)]
    fn add([x, y, z]: [f64x2; 3], own: [f64; 2], others: [f64x2; 3]) -> [f64x2; 3] {
        let own = f64x2::from_array(own);
        [x + own * others[0], y + own * others[1], z + own * others[2]]
    }
    let count = a.width() / 2;
    let (a0, a1, a2) = (pairs(a, i, count), pairs(a, i + 1, count), pairs(a, i + 2, count));
    let (b0, b1, b2) = (pairs(b, j, count), pairs(b, j + 1, count), pairs(b, j + 2, count));
    let zeros = [both(0.0), both(0.0), both(0.0)];
    let (mut first, mut second, mut third) = (zeros, zeros, zeros);
    for k in 0..count {
        let others = [f64x2::from_array(b0[k]), f64x2::from_array(b1[k]), f64x2::from_array(b2[k])];
        (first, second, third) =
            (add(first, a0[k], others), add(second, a1[k], others), add(third, a2[k], others));
    }
    [first, second, third]
}

/// `out = Σ factors[j] × rows[j]`, for rows whose length is a multiple of 12.
pub fn combine_rows(out: &mut [f64], factors: &[f64], rows: &Matrix) {
    let (strips, out) = (
        rows.values().as_chunks::<4>().0.as_chunks::<3>().0,
        out.as_chunks_mut::<4>().0.as_chunks_mut::<3>().0,
    );
    for strip in 0..out.len() {
        let zeros = (both(0.0), both(0.0));
        let (mut a, mut b, mut c) = (zeros, zeros, zeros);
        for j in 0..factors.len() {
            let (factor, cells) = (both(factors[j]), &strips[j * out.len() + strip]);
            let (x, y, z) = (halves(&cells[0]), halves(&cells[1]), halves(&cells[2]));
            a = (a.0 + factor * x.0, a.1 + factor * x.1);
            b = (b.0 + factor * y.0, b.1 + factor * y.1);
            c = (c.0 + factor * z.0, c.1 + factor * z.1);
        }
        out[strip] = [quad(a.0, a.1), quad(b.0, b.1), quad(c.0, c.1)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_every_shape() {
        for (rows, others) in [(1, 1), (1, 5), (2, 3), (4, 7), (9, 9)] {
            let whole = |height, step| Matrix::from_fn(height, 24, |i, j| ((i * step + j * j) % 11) as f64);
            let (a, b, mut out) = (whole(rows, 3), whole(others, 5), Matrix::zeros(rows, others));
            add_row_products(&mut out, &a, &b, false);
            assert_eq!(out, Matrix::from_fn(rows, others, |i, j| dot(a.row(i), b.row(j))));

            let (factors, mut combined) = (&a.row(0)[..others], [0.0; 24]);
            combine_rows(&mut combined, factors, &b);
            assert!(b.transposed().rows().zip(combined).all(|(column, sum)| dot(column, factors) == sum));
        }
    }
}
