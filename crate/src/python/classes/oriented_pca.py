from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA


class OrientedPCA(PCA):
    """Rounding can turn one of PCA's axes either way. This gives each axis's first entry a fixed sign."""

    def __init__(
        self, n_components: float | None = None, *, whiten: bool = False, svd_solver: str = "auto", signs: ArrayLike = ()
    ) -> None:
        super().__init__(n_components, whiten=whiten, svd_solver=svd_solver)
        self.signs = signs

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        for axis, sign in zip(super().fit(X).components_, self.signs):
            axis *= sign * np.copysign(1, axis[0])
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> ArrayLike:
        return self.fit(X).transform(X)
