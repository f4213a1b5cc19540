from dataclasses import dataclass
from typing import Self

import numpy as np
from linear_units import LinearUnits
from numpy.typing import ArrayLike


@dataclass
class RosenblattPerceptron(LinearUnits):
    """Row by row, with y and ŷ both ±1: w += η (y − ŷ) x."""

    eta: float = 0.01
    n_iter: int = 10
    max_errors: int | None = None
    init: str = "zeros"
    random_state: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, fires = self.start(X, y)
        if self.init == "random" and self.coef_init is None:
            draws = np.random.RandomState(self.random_state).normal(0, 0.01, 1 + X.shape[1])
            self.intercept_[:], self.coef_[:] = draws[0], draws[1:]
        self.errors_ = []
        for _ in range(self.n_iter):
            self.epoch(X, fires)
            if self.max_errors is not None and self.errors_[-1] <= self.max_errors:
                break
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> None:
        self.epoch(*self.encode(X, y))

    def epoch(self, X: np.ndarray, fires: np.ndarray) -> None:
        self.errors_.append(0)
        for row, target in zip(X, np.where(fires, 1, -1)):
            error = target - np.where(self.net_input(row) >= 0, 1, -1)
            self.coef_ += np.outer(self.eta * error, row)
            self.intercept_ += self.eta * error
            self.errors_[-1] += np.count_nonzero(error)
