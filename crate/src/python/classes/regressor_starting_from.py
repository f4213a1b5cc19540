from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone


@dataclass(repr=False, eq=False)
class RegressorStartingFrom(RegressorMixin, BaseEstimator):
    """scikit-learn takes starting weights as arguments of `fit`. This passes them on inside a pipeline."""

    estimator: BaseEstimator
    coef_init: ArrayLike | None = None
    intercept_init: ArrayLike | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.estimator_ = clone(self.estimator).fit(X, y, coef_init=self.coef_init, intercept_init=self.intercept_init)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.estimator_.predict(X)
