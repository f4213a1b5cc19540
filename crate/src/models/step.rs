//! What a training step worked on, so that its arithmetic can be shown.

use std::rc::Rc;

use super::Samples;

#[derive(Clone, Debug)]
pub enum Step {
    /// A neuron's update. `rows` holds each unit's batch, as indices into `samples`.
    Update {
        rule: UpdateRule,
        rate: f64,
        samples: Rc<Samples>,
        rows: Vec<Vec<usize>>,
    },
    /// An update of all the weights. `gradient` has each unit's weights and then its intercept.
    Descent {
        eta: Option<f64>,
        gradient: Vec<f64>,
        costs: [f64; 2],
    },
    /// No exchange means that this pair of classes was found to be finished.
    Pair {
        duel: usize,
        exchange: Option<Exchange>,
    },
    /// The node that was split, unless only leaves were left.
    Split(Option<usize>),
    Tree,
    Neighbor,
    /// One more training row was taken into account.
    Row(usize),
    /// The rows of a batch, or all of them, went to their nearest centres.
    Assign {
        batch: Option<Vec<usize>>,
        changed: usize,
    },
    /// The centres moved towards those rows.
    Move {
        batch: Option<Vec<usize>>,
    },
    Restart,
    KeepBest,
    /// One that has no arithmetic to show.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UpdateRule {
    Perceptron,
    /// Descent on the squared error. The weights are first multiplied by `shrink`.
    Adaline {
        shrink: f64,
    },
    /// Descent on a loss of the margin, likewise.
    Margin {
        shrink: f64,
    },
}

/// One signed multiplier rises by `amount`, and another falls by as much.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    pub rows: [usize; 2],
    pub residuals: [f64; 2],
    pub curvature: f64,
    pub amount: f64,
    /// The signed multipliers beforehand.
    pub betas: [f64; 2],
    /// Afterwards, all the free multipliers were moved together.
    pub polished: bool,
}
