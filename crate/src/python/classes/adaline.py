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
        targets, rng = np.where(fires, 1, -1), np.random.RandomState(self.random_state)
        if self.init == "random":
            draws = rng.normal(0, 0.01, 1 + X.shape[1])
            self.intercept_[:], self.coef_[:] = draws[0], draws[1:]
        order, size = np.arange(len(X)), self.batch_size or len(X)
        self.cost_, updates = [], 0
        for _ in range(self.n_iter):
            if self.shuffle:
                rng.shuffle(order)
            cost = 0.0
            for first in range(0, len(X), size):
                batch = order[first : first + size]
                errors = targets[batch] - self.net_input(X[batch])
                cost += (errors**2 / 2).sum()
                if not np.isfinite(cost):  # Diverged: the rate is too large for these features.
                    return self
                rate = self.eta * self.decay / (updates + self.decay) if self.decay else self.eta
                self.coef_ += rate * errors.T @ X[batch]
                self.intercept_ += rate * errors.sum(axis=0)
                updates += 1
            self.cost_.append(cost / len(X) if self.batch_size else cost)
            change = abs(self.cost_[-1] - self.cost_[-2]) if len(self.cost_) > 1 else np.inf
            if self.tol is not None and change <= self.tol:
                break
        return self
