from dataclasses import dataclass
from typing import Self

import numpy as np
from linear_units import LinearUnits
from numpy.typing import ArrayLike


@dataclass
class Adaline(LinearUnits):
    """Batch by batch, with y = ±1: w += η Σ (y − z) x. Without a batch size, all rows are one batch."""

    eta: float = 0.01
    n_iter: int = 50
    batch_size: int | None = None
    shuffle: bool = False
    decay: float | None = None
    tol: float | None = None
    init: str = "zeros"
    random_state: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, fires = self.start(X, y)
        rng = np.random.RandomState(self.random_state)
        if self.init == "random" and self.coef_init is None:
            draws = rng.normal(0, 0.01, 1 + X.shape[1])
            self.intercept_[:], self.coef_[:] = draws[0], draws[1:]
        order, self.cost_, self.updates_ = np.arange(len(X)), [], 0
        for _ in range(self.n_iter):
            if self.shuffle:
                rng.shuffle(order)
            if not self.epoch(X[order], fires[order]):
                break
            change = abs(self.cost_[-1] - self.cost_[-2]) if len(self.cost_) > 1 else np.inf
            if self.tol is not None and change <= self.tol:
                break
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> None:
        self.epoch(*self.encode(X, y))

    def epoch(self, X: np.ndarray, fires: np.ndarray) -> bool:
        """Returns False if it diverged: the rate is too large for these features."""
        cost, size = 0.0, self.batch_size or len(X)
        for batch in (slice(first, first + size) for first in range(0, len(X), size)):
            errors = np.where(fires[batch], 1, -1) - self.net_input(X[batch])
            cost += (errors**2 / 2).sum()
            if not np.isfinite(cost):
                return False
            rate = self.eta * self.decay / (self.updates_ + self.decay) if self.decay else self.eta
            self.coef_ += rate * errors.T @ X[batch]
            self.intercept_ += rate * errors.sum(axis=0)
            self.updates_ += 1
        self.cost_.append(cost / len(X) if self.batch_size else cost)
        return True
