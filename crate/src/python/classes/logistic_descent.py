from dataclasses import dataclass
from typing import Self

import numpy as np
from linear_units import LinearUnits
from numpy.typing import ArrayLike
from scipy.special import expit, softmax


@dataclass
class LogisticDescent(LinearUnits):
    """Logistic regression by plain gradient descent, with y = 0 or 1: w += η Σ (y − p) x."""

    eta: float = 0.01
    n_iter: int = 100
    C: float = 1.0
    penalty: str = "l2"
    multi_class: str = "multinomial"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, fires = self.start(X, y)
        against_rest = self.multi_class == "ovr"
        for _ in range(self.n_iter):
            z = self.net_input(X)
            errors = fires - (expit(z) if against_rest or z.shape[1] == 1 else softmax(z, axis=1))
            coef = self.step(self.coef_, errors.T @ X, self.penalty)
            # One against the rest follows LIBLINEAR, which penalises the intercept too.
            intercept = self.step(self.intercept_, errors.sum(axis=0), self.penalty if against_rest else "none")
            if not (np.abs(coef) < 1e150).all():  # Diverged: the rate is too large for this penalty.
                break
            self.coef_, self.intercept_ = coef, intercept
        return self

    def step(self, weights: np.ndarray, downhill: np.ndarray, penalty: str) -> np.ndarray:
        moved = weights + self.eta * downhill
        if penalty == "l1":  # It pulls each weight towards zero, and no further.
            return np.sign(moved) * np.maximum(np.abs(moved) - self.eta / self.C, 0)
        return moved - self.eta / self.C * weights if penalty == "l2" else moved

    def is_positive(self, z: np.ndarray) -> np.ndarray:
        return z > 0
