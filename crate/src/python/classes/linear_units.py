import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin


class LinearUnits(ClassifierMixin, BaseEstimator):
    """Scores z = w·x + b: one unit for two classes, and otherwise one for each class."""

    def start(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Zeroes the weights. Returns the rows, and for each row whether each unit should fire."""
        X, self.classes_ = np.asarray(X, dtype=float), np.unique(y)
        positive = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        self.coef_ = np.zeros((len(positive), X.shape[1]))
        self.intercept_ = np.zeros(len(positive))
        return X, np.asarray(y)[:, None] == positive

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
