"""Fitting, predicting and painting with one model, on arrays."""

from collections.abc import Iterator

import numpy as np
from common import (
    FOREST,
    KNN,
    LOGISTIC,
    POLYNOMIAL_SVM,
    SIDE,
    SVM,
    TREE,
    Data,
    Json,
    estimator,
    grid,
    is_wanted,
    save,
    table,
    timed,
)
from sklearn import datasets

PERCEPTRON = {"type": "Perceptron", "max_iter": 50, "random_state": 0}

FITS = [
    ("logistic", LOGISTIC, 10_000, 20),
    ("perceptron, 50 epochs", PERCEPTRON, 10_000, 20),
    ("RBF SVM", SVM, 1000, 2),
    ("RBF SVM", SVM, 3000, 20),
    ("tree", TREE, 1000, 2),
    ("tree", TREE, 10_000, 20),
    ("100 trees", FOREST, 1000, 2),
    ("100 trees", FOREST, 3000, 20),
]
PREDICTIONS = [("KNN", KNN, 10_000), ("RBF SVM", SVM, 3000), ("100 trees", FOREST, 3000)]
SURFACES = [
    ("linear", LOGISTIC),
    ("tree", TREE),
    ("100 trees", FOREST),
    ("RBF SVM", SVM),
    ("polynomial SVM", POLYNOMIAL_SVM),
    ("KNN", KNN),
]


def case(kind: str, title: str, spec: Json, data: Data, held_out: int) -> Iterator[Json]:
    """The last rows are held out. They are what is predicted, and they judge whether a peer has learnt as well."""
    (x, y), (queries, truth) = [part[:-held_out] for part in data], [part[-held_out:] for part in data]
    name = f"{kind}: {title}, {len(set(y))} classes"
    if not is_wanted(name):
        return
    if kind == "fit":
        elapsed, model = timed(lambda: estimator(spec).fit(x, y))
        answer = model.predict(queries)
    else:
        model, points = estimator(spec).fit(x, y), grid(SIDE, np.zeros(2)) if kind == "surface" else queries
        elapsed, answer = timed(lambda: model.predict(points))
    yield {
        "name": name,
        "kind": kind,
        "model": spec,
        "columns": x.shape[1],
        "gamma": 1 / (x.shape[1] * x.var()),
        "baseline": elapsed,
        "accuracy": model.score(queries, truth),
        "files": save(name, x=x, y=y, queries=queries, truth=truth, answer=answer),
    }


def cases() -> Iterator[Json]:
    for title, spec, rows, width in FITS:
        for classes in 2, 3:
            yield from case("fit", f"{title}, {rows:,}×{width}", spec, table(rows + 500, width, classes), 500)
    wine = tuple(np.concatenate([part, part]) for part in datasets.load_wine(return_X_y=True))
    yield from case("fit", "10,000 trees, Wine", FOREST | {"n_estimators": 10_000}, wine, 178)
    for title, spec, rows in PREDICTIONS:
        for classes in 2, 3:
            yield from case("predict", f"{title}, 2,000 in {rows:,}×20", spec, table(rows + 2000, 20, classes), 2000)
    for title, spec in SURFACES:
        for classes in 2, 3:
            yield from case("surface", title, spec, table(1500, 2, classes), 500)
