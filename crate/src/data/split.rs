//! Training and test rows, and folds, drawn as scikit-learn draws them.

use crate::error;
use crate::error::Result;
use crate::math::{self, RandomState};
use crate::params::{Param, Params, SEED, Share};

pub const TEST_SIZE: Param = Param::share("test_size", 0.25).slider(0.05, 0.9);
pub const STRATIFY: Param = Param::flag("stratify", false);
pub const SPLIT_PARAMS: &[Param] = &[TEST_SIZE, STRATIFY, SEED];

pub const FOLDS: Param = Param::whole("n_splits", 5, 2, 1000).slider(2.0, 20.0);
const SHUFFLE: Param = Param::flag("shuffle", false);
pub const FOLD_PARAMS: &[Param] = &[FOLDS, SHUFFLE, SEED];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

pub fn train_test_split(y: &[usize], params: &Params) -> Result<Split> {
    let tested = match params.share(&TEST_SIZE) {
        Some(Share::Fraction(fraction)) => (fraction * y.len() as f64).ceil() as usize,
        count => count.map_or(0, |count| count.of(y.len())),
    };
    if tested >= y.len() {
        return Err(error!(TEST_SIZE.name, "error.nothing_to_train", rows = y.len()));
    }
    let mut random = RandomState::new(params.seed());
    if params.flag(&STRATIFY) {
        return stratified_split(y, tested, &mut random);
    }
    let mut test = random.permutation(y.len());
    Ok(Split { train: test.split_off(tested), test })
}

fn stratified_split(y: &[usize], tested: usize, random: &mut RandomState) -> Result<Split> {
    let groups = rows_by_class(y);
    if groups.iter().any(|rows| rows.len() < 2) {
        return Err(error!(STRATIFY.name, "error.stratify_lone_row"));
    }
    if tested.min(y.len() - tested) < groups.len() {
        return Err(error!(TEST_SIZE.name, "error.stratify_small_part", classes = groups.len()));
    }
    let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
    let trained = quotas(&sizes, y.len() - tested, random);
    // The test quotas are simply the rest, but rounding can make scikit-learn spend draws on them.
    let rest: Vec<usize> = sizes.iter().zip(&trained).map(|(size, quota)| size - quota).collect();
    quotas(&rest, tested, random);

    let mut split = Split::default();
    for (mut rows, quota) in groups.into_iter().zip(trained) {
        random.shuffle(&mut rows);
        split.train.extend(&rows[..quota]);
        split.test.extend(&rows[quota..]);
    }
    random.shuffle(&mut split.train);
    random.shuffle(&mut split.test);
    Ok(split)
}

/// Shares out `places` in proportion to `sizes`. The largest remainders get what is left; equals draw lots.
fn quotas(sizes: &[usize], places: usize, random: &mut RandomState) -> Vec<usize> {
    let total: usize = sizes.iter().sum();
    let exact: Vec<f64> = sizes.iter().map(|&size| size as f64 / total as f64 * places as f64).collect();
    let mut quotas: Vec<usize> = exact.iter().map(|&share| share as usize).collect();
    let mut left = places - quotas.iter().sum::<usize>();
    for remainder in math::distinct(exact.iter().map(|share| share.fract()).collect()).into_iter().rev() {
        if left == 0 {
            break;
        }
        let mut tied: Vec<usize> =
            (0..sizes.len()).filter(|&class| exact[class].fract() == remainder).collect();
        random.shuffle(&mut tied);
        for class in tied.into_iter().take(left) {
            quotas[class] += 1;
            left -= 1;
        }
    }
    quotas
}

/// Each row's fold. Every fold gets its share of every class.
pub fn stratified_folds(y: &[usize], params: &Params) -> Result<Vec<usize>> {
    let count = params.count(&FOLDS);
    let groups = rows_by_class(y);
    let smallest = groups.iter().map(Vec::len).min().unwrap_or(0);
    if count > smallest {
        return Err(error!(FOLDS.name, "error.too_many_folds", folds = count, rows = smallest));
    }
    let first_rows: Vec<f64> = groups.iter().map(|rows| rows[0] as f64).collect();
    let mut random = RandomState::new(params.seed());
    let mut fold_of = vec![0; y.len()];
    let mut dealt = 0;
    for rows in math::argsort(&first_rows).into_iter().map(|class| &groups[class]) {
        // Rows are dealt to the folds like cards, and the deal runs on from one class to the next.
        let mut hands = vec![0; count];
        (dealt..dealt + rows.len()).for_each(|card| hands[card % count] += 1);
        dealt += rows.len();
        let mut folds: Vec<usize> =
            (0..count).flat_map(|fold| std::iter::repeat_n(fold, hands[fold])).collect();
        if params.flag(&SHUFFLE) {
            random.shuffle(&mut folds);
        }
        rows.iter().zip(folds).for_each(|(&row, fold)| fold_of[row] = fold);
    }
    Ok(fold_of)
}

/// Each row's fold, where there are no classes to balance. R² needs two rows, so every fold gets them.
pub fn plain_folds(rows: usize, params: &Params) -> Result<Vec<usize>> {
    let count = params.count(&FOLDS);
    if 2 * count > rows {
        return Err(error!(FOLDS.name, "error.small_folds", folds = count, rows = rows));
    }
    let mut order: Vec<usize> = (0..rows).collect();
    if params.flag(&SHUFFLE) {
        RandomState::new(params.seed()).shuffle(&mut order);
    }
    let folds = (0..count)
        .flat_map(|fold| std::iter::repeat_n(fold, rows / count + usize::from(fold < rows % count)));
    let mut fold_of = vec![0; rows];
    order.into_iter().zip(folds).for_each(|(row, fold)| fold_of[row] = fold);
    Ok(fold_of)
}

/// The rows of each class that has any, in the order of the classes.
pub fn rows_by_class(y: &[usize]) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); y.iter().max().map_or(0, |last| last + 1)];
    y.iter().enumerate().for_each(|(row, &class)| groups[class].push(row));
    groups.retain(|rows| !rows.is_empty());
    groups
}
