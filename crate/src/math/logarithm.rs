//! A logarithm that is rounded to the nearest number all but a few times in a thousand.
//!
//! The C library under NumPy and scikit-learn does as well, and libm's is off by a last bit far more often.
//! That bit decides ties between splits by entropy, and reaches every point of a generated data set.

/// ln 2 in two parts. The first is short enough to multiply by an exponent without rounding.
pub const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];

/// For a positive x = m 2^e with m near 1: ln x = e ln 2 + 2 (s + s³/3 + s⁵/5 + …), where s = (m − 1) / (m + 1).
pub fn ln(x: f64) -> f64 {
    let (m, e) = libm::frexp(x);
    let (m, e) =
        if m < std::f64::consts::FRAC_1_SQRT_2 { (2.0 * m, f64::from(e - 1)) } else { (m, f64::from(e)) };
    let (divisor, divisor_rest) = exact_sum(m, 1.0);
    let s = (m - 1.0) / divisor;
    let s_rest = (libm::fma(-s, divisor, m - 1.0) - s * divisor_rest) / divisor;
    let series = (1..=12).rev().fold(0.0, |sum, k| (sum + 2.0 / f64::from(2 * k + 1)) * (s * s));
    let (head, rest) = exact_sum(e * LN_2[0], 2.0 * s);
    head + (s * series + (rest + e * LN_2[1] + 2.0 * s_rest * (1.0 + s * s)))
}

/// The rounded sum, and what the rounding lost.
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    (sum, (a - (sum - (sum - a))) + (b - (sum - a)))
}

#[cfg(test)]
mod tests {
    use std::f64::consts;

    use super::ln;

    #[test]
    fn known_logarithms_are_exact() {
        assert_eq!([1.0, 2.0, 0.25, 10.0].map(ln), [0.0, consts::LN_2, -2.0 * consts::LN_2, consts::LN_10]);
        for x in (1..5000).map(|i| f64::from(i) / 4999.0) {
            assert!((ln(x) - libm::log(x)).abs() <= f64::EPSILON * libm::log(x).abs());
        }
    }
}
