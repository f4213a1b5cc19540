from typing import Self

import pandas as pd
from sklearn.preprocessing import PolynomialFeatures


class PolynomialsWithGaps(PolynomialFeatures):
    """PolynomialFeatures that takes missing cells: a product is missing where one of its factors is."""

    def fit(self, X: pd.DataFrame, y: pd.Series | None = None) -> Self:
        return super().fit(X.fillna(0))

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return super().transform(X.fillna(0)).mask(X.isna().to_numpy() @ (self.powers_.T > 0))
