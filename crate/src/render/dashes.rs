//! Cuts a path into dashes, which any pen can then draw.

use crate::figure::Point;

const DASH: f64 = 5.0;
const GAP: f64 = 4.0;

/// The path must have been clipped, so that it is of a finite length.
pub fn dashes(path: &[Point]) -> Vec<Vec<Point>> {
    let (mut dashes, mut is_down, mut left) = (vec![path[..path.len().min(1)].to_vec()], true, DASH);
    for ends in path.windows(2) {
        let ([x, y], [end_x, end_y]) = (ends[0], ends[1]);
        let length = ((end_x - x) * (end_x - x) + (end_y - y) * (end_y - y)).sqrt();
        let mut done = 0.0;
        while done < length {
            let stride = left.min(length - done);
            (done, left) = (if stride < left { length } else { done + stride }, left - stride);
            let here = [x + (end_x - x) * done / length, y + (end_y - y) * done / length];
            match dashes.last_mut().filter(|_| is_down) {
                Some(dash) => dash.push(here),
                None => dashes.extend((left == 0.0).then(|| vec![here])),
            }
            if left == 0.0 {
                (is_down, left) = (!is_down, if is_down { GAP } else { DASH });
            }
        }
    }
    dashes
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_dash_turns_a_corner() {
        let dashes = super::dashes(&[[0.0, 0.0], [11.0, 0.0], [11.0, 5.0]]);
        assert_eq!(dashes, [vec![[0.0, 0.0], [5.0, 0.0]], vec![[9.0, 0.0], [11.0, 0.0], [11.0, 3.0]]]);
    }
}
