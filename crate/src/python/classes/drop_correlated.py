from dataclasses import dataclass
from typing import Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


@dataclass
class DropCorrelated(TransformerMixin, BaseEstimator):
    """Drops each feature that is highly correlated with an earlier one that is kept."""

    threshold: float = 0.9

    def fit(self, X: pd.DataFrame, y: pd.Series | None = None) -> Self:
        alike = X.corr(numeric_only=True).abs().clip(upper=1) > self.threshold
        kept = []
        for name in alike:
            if not alike.loc[kept, name].any():
                kept.append(name)
        self.dropped_ = alike.columns.difference(kept)
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return X.drop(columns=self.dropped_)
