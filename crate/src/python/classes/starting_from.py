from dataclasses import dataclass
from typing import Self

from linear_units import LinearUnits
from numpy import ndarray
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone


@dataclass
class StartingFrom(LinearUnits):
    """scikit-learn takes starting weights as arguments of `fit`. This passes them on inside a pipeline."""

    estimator: BaseEstimator | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, _ = self.start(X, y)
        fitted = clone(self.estimator).fit(X, y, coef_init=self.coef_, intercept_init=self.intercept_)
        self.coef_, self.intercept_ = fitted.coef_, fitted.intercept_
        return self

    def is_positive(self, z: ndarray) -> ndarray:
        return z > 0
