from dataclasses import dataclass
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


@dataclass
class OrdinalCodes(TransformerMixin, BaseEstimator):
    """OrdinalEncoder for one column, but in any order, and a missing cell always stays missing."""

    order: list[str | float] | None = None

    def fit(self, X: pd.DataFrame, y: pd.Series | None = None) -> Self:
        order = self.order or sorted(X.iloc[:, 0].dropna().unique())
        self.codes_ = {category: code for code, category in enumerate(order)}
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return X.map(lambda category: self.codes_.get(category, -1), na_action="ignore").astype(float)
