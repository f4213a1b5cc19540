from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin


@dataclass
class LinearUnits(ClassifierMixin, BaseEstimator):
    """Scores z = w·x + b: one unit for two classes, and otherwise one for each class."""

    coef_init: ArrayLike | None = None
    intercept_init: ArrayLike | None = None

    def start(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Sets the first weights. Returns the rows, and for each row whether each unit should fire."""
        self.classes_ = np.unique(y)
        X, fires = self.encode(X, y)
        self.coef_, self.intercept_ = np.zeros((fires.shape[1], X.shape[1])), np.zeros(fires.shape[1])
        for weights, given in (self.coef_, self.coef_init), (self.intercept_, self.intercept_init):
            weights += 0 if given is None else given
        return X, fires

    def encode(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        positive = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        return np.asarray(X, dtype=float), np.asarray(y)[:, None] == positive

    def net_input(self, X: ArrayLike) -> np.ndarray:
        return np.asarray(X, dtype=float) @ self.coef_.T + self.intercept_

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        z = self.net_input(X)
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict(self, X: ArrayLike) -> np.ndarray:
        z = self.decision_function(X)
        return self.classes_[self.is_positive(z).astype(int) if z.ndim == 1 else z.argmax(axis=1)]

    def is_positive(self, z: np.ndarray) -> np.ndarray:
        return z >= 0
