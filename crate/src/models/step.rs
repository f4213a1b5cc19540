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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UpdateRule {
    Perceptron,
    Adaline,
    /// Descent on a loss of the margin, after the weights are multiplied by `shrink`.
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
