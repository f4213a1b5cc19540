"""What every part of the baseline shares: inputs, estimators, the clock and the files."""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import (
    cluster,
    datasets,
    decomposition,
    ensemble,
    impute,
    linear_model,
    naive_bayes,
    neighbors,
    preprocessing,
    svm,
    tree,
)

Json = dict[str, Any]
Data = tuple[np.ndarray, np.ndarray]

FOLDER = Path(sys.argv[1])
SIDE = 1024

LOGISTIC = {"type": "LogisticRegression"}
SVM = {"type": "SVC"}
POLYNOMIAL_SVM = SVM | {"kernel": "poly", "coef0": 1}
TREE = {"type": "DecisionTreeClassifier", "random_state": 0}
FOREST = {"type": "RandomForestClassifier", "random_state": 0}
KNN = {"type": "KNeighborsClassifier"}


def is_wanted(name: str) -> bool:
    return bool(re.search(sys.argv[2], name))


def estimator(spec: Json) -> Any:
    modules = cluster, decomposition, ensemble, impute, linear_model, naive_bayes, neighbors, preprocessing, svm, tree
    kind = next(getattr(module, spec["type"]) for module in modules if hasattr(module, spec["type"]))
    params = {key: value for key, value in spec.items() if key != "type"}
    if spec["type"] in ("Perceptron", "SGDClassifier", "SGDRegressor"):
        params["tol"] = None
    return kind(**params)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median in milliseconds, over as many runs as fit in a quarter of a second."""
    times: list[float] = []
    while sum(times) < 250 and len(times) < 200:
        start = time.perf_counter()
        result = work()
        times.append((time.perf_counter() - start) * 1000)
    return float(np.median(times)), result


def save(name: str, **arrays: np.ndarray) -> dict[str, str]:
    """Writes each array as doubles, or as bytes if it is an answer or a file."""
    files = {key: re.sub(r"\W+", "-", f"{name} {key}") for key in arrays}
    for key, values in arrays.items():
        np.ascontiguousarray(values, np.uint8 if key in ("answer", "file") else np.float64).tofile(FOLDER / files[key])
    return files


def table(rows: int, width: int, classes: int, seed: int = 0) -> Data:
    if width > 2:
        return datasets.make_classification(rows, width, n_informative=width // 2, n_classes=classes, random_state=seed)
    if classes == 2:
        x, y = datasets.make_moons(rows, noise=0.25, random_state=seed)
    else:
        x, y = datasets.make_blobs(rows, centers=classes, cluster_std=1.2, random_state=seed)
    return preprocessing.scale(x), y


def grid(side: int, held: np.ndarray, reach: float = 3) -> np.ndarray:
    """A row for each pixel's centre, top row first. The first two features vary."""
    centres = reach * ((np.arange(side) + 0.5) * 2 / side - 1)
    points = np.tile(held, (side * side, 1))
    points[:, :2] = np.stack(np.meshgrid(centres, centres[::-1]), axis=-1).reshape(-1, 2)
    return points


def time_of_surface(predict: Callable[[np.ndarray], Any], x: np.ndarray) -> float:
    """Predicting every pixel. Where that would take seconds or gigabytes, it is scaled up from fewer."""
    for side in 64, 256, SIDE:
        points = grid(side, np.median(x, axis=0))
        start = time.perf_counter()
        predict(points)
        elapsed = (time.perf_counter() - start) * 1000
        if elapsed > 50 or points.nbytes > 1e8:
            break
    return elapsed * (SIDE / side) ** 2
