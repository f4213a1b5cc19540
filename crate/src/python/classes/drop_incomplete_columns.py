from dataclasses import dataclass
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


@dataclass
class DropIncompleteColumns(TransformerMixin, BaseEstimator):
    """Keeps the columns that `dropna` keeps in the training rows."""

    how: str = "any"
    thresh: int | None = None

    def fit(self, X: pd.DataFrame, y: pd.Series | None = None) -> Self:
        rule = {"how": self.how} if self.thresh is None else {"thresh": self.thresh}
        self.kept_ = X.dropna(axis="columns", **rule).columns
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return X[self.kept_]
