from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone


@dataclass(repr=False, eq=False)
class Thresholded(ClassifierMixin, BaseEstimator):
    """Predicts one class wherever its probability or score reaches a threshold, and else the strongest other class."""

    estimator: BaseEstimator
    label: object
    threshold: float

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.estimator_ = clone(self.estimator).fit(X, y)
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        fitted, chosen = self.estimator_, list(self.classes_).index(self.label)
        strengths = fitted.predict_proba(X) if hasattr(fitted, "predict_proba") else fitted.decision_function(X)
        strengths = np.c_[-strengths, strengths] if strengths.ndim == 1 else strengths.copy()
        strengths[:, chosen] = np.where(strengths[:, chosen] >= self.threshold - 1e-12, np.inf, -np.inf)
        return self.classes_[strengths.argmax(axis=1)]
