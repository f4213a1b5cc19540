from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA


class OrientedPCA(PCA):
    """PCA makes each axis's largest entry positive, and rounding settles a tie. Here the first entry wins it."""

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        for axis in super().fit(X).components_:
            axis *= np.sign(axis[np.argmax(abs(axis) >= abs(axis).max() * (1 - 1e-12))])
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> ArrayLike:
        return self.fit(X).transform(X)
