//! Principal component analysis: new axes along the eigenvectors of the covariance matrix, widest first.

use super::{Evidence, Fit, FittedStep, Form, Method, Purpose, StepType, Training, require_complete_numbers};
use crate::data::Feature;
use crate::error::Result;
use crate::math::{self, Matrix, Moments, Scatter, dot};
use crate::models::attributes;
use crate::params::{Param, Params, Share};
use crate::{error, pace};

const COMPONENTS: Param = Param::share("n_components", 0.0).or_null();
const WHITEN: Param = Param::flag("whiten", false).rare();

pub const PCA: StepType = StepType {
    name: "PCA",
    params: &[COMPONENTS, WHITEN],
    method: Method {
        fit: Fit::Long(|params, training| Box::pin(fit(params, training))),
        purpose: Purpose::Derive,
    }
    .on_first_use(),
};

async fn fit(params: &Params, Training { frame, .. }: Training<'_>) -> Result<FittedStep> {
    require_complete_numbers(frame)?;
    let (rows, width) = (frame.x.height(), frame.x.width());
    if width > math::MOST_FOR_EIGEN {
        return Err(error!("", "error.too_many_columns", count = width, limit = math::MOST_FOR_EIGEN));
    }
    let (variances, mut directions) = principal_axes(&frame.x).await?;
    // A tie between two axes turns on the last bit of a mean, so those are summed as NumPy sums them.
    let means = Moments::of(&frame.x).means;
    if matches!(directions.row(0), [a, b] if (a.abs() - b.abs()).abs() < 1e-9) {
        break_diagonal_tie(&mut directions, &frame.x, &means);
    }
    let mut ratios = variances.clone();
    math::normalise(&mut ratios);

    let count = match params.share(&COMPONENTS) {
        None => ratios.len(),
        Some(Share::Count(count)) if count <= ratios.len() => count,
        Some(Share::Count(_)) => {
            return Err(error!(COMPONENTS.name, "error.too_many_components", count = ratios.len()));
        }
        Some(Share::Fraction(wanted)) => {
            (1..ratios.len()).find(|&count| math::sum(&ratios[..count]) > wanted).unwrap_or(ratios.len())
        }
    };
    let components = directions.slice_rows(0..count);
    let found = attributes([
        ("components", (&components).into()),
        ("explained_variance", variances[..count].into()),
        ("explained_variance_ratio", ratios[..count].into()),
        (
            "singular_values",
            variances[..count].iter().map(|variance| (variance * (rows - 1) as f64).sqrt()).collect(),
        ),
        ("mean", means.as_slice().into()),
        ("n_components", count.into()),
    ]);
    let centres: Vec<f64> = components.rows().map(|component| dot(component, &means)).collect();
    let spread = |variance: &f64| if params.flag(&WHITEN) { variance.sqrt().max(f64::EPSILON) } else { 1.0 };
    let spreads: Vec<f64> = variances.iter().map(spread).collect();
    let form = Form::Straight { mixing: 1.0 / spreads[count - 1] };
    let project = move |row: &[f64], projected: &mut [f64]| {
        (0..count).for_each(|i| projected[i] = (dot(components.row(i), row) - centres[i]) / spreads[i]);
    };
    let features = (1..=count).map(|i| Feature::numeric(format!("PC{i}"))).collect();
    Ok(FittedStep::by_row(features, form, project).reporting(found).with_evidence(Evidence::Variance(ratios)))
}

/// The variance along each axis, largest first, and the axes as rows.
async fn principal_axes(x: &Matrix) -> Result<(Vec<f64>, Matrix)> {
    let mut scatter = Scatter::new(x);
    pace::in_ranges(x.height().div_ceil(Scatter::BLOCK), &mut |blocks| {
        scatter.extend_to(x, x.height().min(blocks.end * Scatter::BLOCK))
    })
    .await;
    let (spreads, axes) = scatter.axes(x).ok_or_else(|| error!("", "error.no_components"))?;
    let (count, degrees) = (x.height().min(x.width()), (x.height().max(2) - 1) as f64);
    let mut directions = axes.slice_rows(0..count);
    for i in 0..count {
        // An axis can point either way. scikit-learn makes its largest entry positive.
        let direction = directions.row_mut(i);
        let largest = math::extent(direction.iter().map(|entry| entry.abs())).1;
        let sign = direction
            .iter()
            .find(|entry| entry.abs() >= largest * (1.0 - 1e-12))
            .map_or(1.0, |entry| entry.signum());
        math::scale(direction, sign);
    }
    Ok((spreads[..count].iter().map(|spread| spread.max(0.0) / degrees).collect(), directions))
}

/// Two standardised features have diagonal axes, so only rounding says which entry is the largest. This rounds
/// as scikit-learn does, with fused sums and the closed form for two dimensions, so that plots are not mirrored.
fn break_diagonal_tie(directions: &mut Matrix, x: &Matrix, means: &[f64]) {
    let rows = x.height() as f64;
    let [a, b, c] = [(0, 0), (1, 0), (1, 1)].map(|(i, j)| {
        (x.rows().fold(0.0, |sum, row| libm::fma(row[i], row[j], sum)) - rows * means[i] * means[j])
            / (rows - 1.0)
    });
    let (gap, twice) = ((a - c).abs(), 2.0 * b.abs());
    let side = gap + twice * (1.0 + (gap / twice) * (gap / twice)).sqrt();
    let long = 1.0 / (1.0 + (twice / side) * (twice / side)).sqrt();
    let is_tied = twice / side * long == long;
    for axis in 0..directions.height() {
        // The first axis leans towards the wider feature, and the second away from it.
        let largest = usize::from(!is_tied && (a < c) == (axis == 0));
        let sign = directions.row(axis)[largest].signum();
        math::scale(directions.row_mut(axis), sign);
    }
}
