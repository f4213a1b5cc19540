//! The two generators behind scikit-learn's seeds. Agreeing with it means making the same draws in the same order.

use rand_mt::Mt;

/// NumPy's `RandomState`: a Mersenne Twister and its ways of making integers, normals and shuffles.
#[derive(Clone)]
pub struct RandomState {
    twister: Mt,
    spare_normal: Option<f64>,
}

impl RandomState {
    pub fn new(seed: u32) -> Self {
        Self { twister: Mt::new(seed), spare_normal: None }
    }

    /// An integer in `0..end`. Draws are masked to just enough bits, and repeated until one fits.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        let last = end as u32 - 1;
        if last == 0 {
            return 0;
        }
        let mask = u32::MAX >> last.leading_zeros();
        loop {
            let draw = self.twister.next_u32() & mask;
            if draw <= last {
                return draw as usize;
            }
        }
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u32 {
        self.below(i32::MAX as usize) as u32
    }

    /// A number in `0..1` with 53 random bits.
    pub fn uniform(&mut self) -> f64 {
        let (high, low) = (self.twister.next_u32() >> 5, self.twister.next_u32() >> 6);
        (u64::from(high) << 26 | u64::from(low)) as f64 / (1_u64 << 53) as f64
    }

    /// An integer in `0..end`, as NumPy draws one when it is given equal weights.
    pub fn share_of(&mut self, end: usize) -> usize {
        (self.uniform() * end as f64) as usize
    }

    /// Marsaglia's polar method, which makes two at a time.
    pub fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let (u, v) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = u * u + v * v;
            if square > 0.0 && square < 1.0 {
                let stretch = (-2.0 * super::ln(square) / square).sqrt();
                self.spare_normal = Some(stretch * u);
                return stretch * v;
            }
        }
    }

    pub fn shuffle(&mut self, items: &mut [usize]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }

    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..n).collect();
        self.shuffle(&mut order);
        order
    }
}

/// The cheap generator inside scikit-learn's trees and stochastic descent.
#[derive(Clone, Copy)]
pub struct XorShift(u32);

impl XorShift {
    pub fn new(seed: u32) -> Self {
        Self(seed.max(1))
    }

    #[inline(always)]
    pub fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 & 0x7fff_ffff) as usize % end
    }

    pub fn shuffle(mut self, items: &mut [usize]) {
        for i in 0..items.len().saturating_sub(1) {
            items.swap(i, i + self.below(items.len() - i));
        }
    }
}
