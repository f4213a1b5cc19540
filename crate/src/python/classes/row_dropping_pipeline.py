from typing import Self

import pandas as pd
from sklearn.pipeline import Pipeline


class RowDroppingPipeline(Pipeline):
    """Leaves out the rows that a step drops, and those that reach the model with a missing cell."""

    def fit(self, X: pd.DataFrame, y: pd.Series) -> Self:
        for _, step in self.steps[:-1]:
            X = step.fit_transform(X, y.loc[X.index])
        X = X.dropna()
        self[-1].fit(X, y.loc[X.index])
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        for _, step in self.steps:
            X = step.transform(X)
        return X.dropna()

    def predict(self, X: pd.DataFrame) -> pd.Series:
        X = self[:-1].transform(X)
        return pd.Series(self[-1].predict(X), index=X.index)

    def score(self, X: pd.DataFrame, y: pd.Series) -> float:
        X = self[:-1].transform(X)
        return self[-1].score(X, y.loc[X.index])
