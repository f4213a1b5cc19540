from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin


@dataclass(repr=False, eq=False)
class LinearRegressionGD(RegressorMixin, BaseEstimator):
    """Gradient descent on all the rows at once: w += η Σ (y − z) x."""

    eta: float = 0.01
    n_iter: int = 50
    decay: float | None = None
    tol: float | None = None
    init: str = "zeros"
    random_state: int = 0
    coef_init: ArrayLike | None = None
    intercept_init: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, self.cost_ = np.c_[np.ones(len(y)), np.asarray(X, dtype=float)], []
        w = np.zeros(rows.shape[1])
        if self.intercept_init is not None:
            w[:1] = self.intercept_init
        if self.coef_init is not None:
            w[1:] = np.ravel(self.coef_init)
        elif self.init == "random":
            w = np.random.RandomState(self.random_state).normal(0, 0.01, len(w))
        for t in range(self.n_iter):
            errors = np.asarray(y) - rows @ w
            if not np.isfinite(cost := errors @ errors / 2):
                break
            w = w + (self.eta * self.decay / (t + self.decay) if self.decay else self.eta) * errors @ rows
            self.cost_.append(cost)
            if self.tol is not None and t > 0 and abs(cost - self.cost_[-2]) <= self.tol:
                break
        self.intercept_, self.coef_ = w[0], w[1:]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return np.asarray(X, dtype=float) @ self.coef_ + self.intercept_
