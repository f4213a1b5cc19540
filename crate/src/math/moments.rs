//! The mean and the variance of every column at once.

use wide::f64x2;

use super::Matrix;
use super::lanes::both;
use super::statistics::variance_of_gaps;

/// Missing cells are passed over. Each column is added up from the top down, as NumPy does it.
pub struct Moments {
    pub counts: Vec<f64>,
    pub means: Vec<f64>,
    /// They divide by n, not n − 1.
    pub variances: Vec<f64>,
}

impl Moments {
    pub fn of(x: &Matrix) -> Self {
        let [counts, mut means, _] = sums_of_gaps(x, &vec![0.0; x.width()]);
        (0..x.width()).for_each(|j| means[j] /= counts[j]);
        let [_, drifts, squares] = sums_of_gaps(x, &means);
        let variances = (0..x.width()).map(|j| variance_of_gaps(counts[j], drifts[j], squares[j])).collect();
        Self { counts, means, variances }
    }

    pub fn largest_variance(&self) -> f64 {
        super::extent(self.variances.iter().copied()).1
    }
}

/// For each column: how many cells it has, their gaps from its centre, and the squares of those.
fn sums_of_gaps(x: &Matrix, centres: &[f64]) -> [Vec<f64>; 3] {
    // So few rows stay in the processor's cache while their columns are walked, two at a time.
    const BLOCK: usize = 16;
    let width = x.width();
    let mut sums = vec![[both(0.0); 3]; width.div_ceil(2)];
    for block in x.values().chunks((BLOCK * width).max(1)) {
        for (pair, sums) in sums.iter_mut().enumerate() {
            let (left, right) = (2 * pair, (2 * pair + 1).min(width - 1));
            let centres = f64x2::from_array([centres[left], centres[right]]);
            let ([mut count, mut drift, mut squares], mut row) = (*sums, 0);
            while row < block.len() {
                let gaps = f64x2::from_array([block[row + left], block[row + right]]) - centres;
                let is_present = gaps.simd_eq(gaps);
                count += both(1.0) & is_present;
                drift += gaps & is_present;
                squares += (gaps * gaps) & is_present;
                row += width;
            }
            *sums = [count, drift, squares];
        }
    }
    [0, 1, 2].map(|kind| (0..width).map(|j| sums[j / 2][kind].as_array()[j % 2]).collect())
}

#[test]
fn whole_numbers_have_the_moments_of_the_formulas() {
    // 0, 1, … n − 1 have the mean (n − 1) / 2 and the variance (n² − 1) / 12.
    let x = Matrix::from_fn(50, 3, |i, j| [1e9 + i as f64, 7.0, if i < 5 { i as f64 } else { f64::NAN }][j]);
    let Moments { counts, means, variances } = Moments::of(&x);
    assert_eq!(
        (counts, means, variances),
        (vec![50.0, 50.0, 5.0], vec![1e9 + 24.5, 7.0, 2.0], vec![208.25, 0.0, 2.0])
    );
}
