from dataclasses import dataclass
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone


@dataclass
class OnColumns(TransformerMixin, BaseEstimator):
    """Like ColumnTransformer, but the columns keep their order, which seeded models depend on."""

    columns: list[str | int]  # Names or positions.
    step: BaseEstimator | None = None
    others: BaseEstimator | None = None

    def fit(self, X: pd.DataFrame, y: pd.Series | None = None) -> Self:
        self.steps_ = {}
        for position, name in enumerate(X):
            step = self.step if name in self.columns or position in self.columns else self.others
            if step is not None:
                self.steps_[name] = clone(step).fit(X[[name]])
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        parts = [self.steps_[name].transform(X[[name]]) if name in self.steps_ else X[[name]] for name in X]
        return pd.concat(parts, axis="columns")
