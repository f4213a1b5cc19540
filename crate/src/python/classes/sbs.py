from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import train_test_split
from sklearn.utils.validation import validate_data


@dataclass
class SBS(SelectorMixin, BaseEstimator):
    """Sequential backward selection: drops the feature that is missed least, again and again."""

    estimator: BaseEstimator
    k_features: int = 2
    test_size: float = 0.25
    random_state: int = 1

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = validate_data(self, X)
        X_fit, X_held, y_fit, y_held = train_test_split(X, y, test_size=self.test_size, random_state=self.random_state)

        def accuracy(columns: tuple[int, ...]) -> float:
            return clone(self.estimator).fit(X_fit[:, columns], y_fit).score(X_held[:, columns], y_held)

        self.indices_ = tuple(range(X.shape[1]))
        while len(self.indices_) > self.k_features:
            self.indices_ = max(combinations(self.indices_, len(self.indices_) - 1), key=accuracy)
        return self

    def _get_support_mask(self) -> np.ndarray:
        return np.isin(range(self.n_features_in_), self.indices_)
