"""Makes the benchmark's inputs, and times scikit-learn and pandas on them: `baseline.py FOLDER [NAME_REGEX]`.

Each case goes into FOLDER/cases.json with its time and the answer that others must give.
"""

import io
import json
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets, ensemble, linear_model, neighbors, svm, tree
from sklearn.preprocessing import scale

Json = dict[str, Any]
Data = tuple[np.ndarray, np.ndarray]

FOLDER, ONLY = Path(sys.argv[1]), re.compile(sys.argv[2] if len(sys.argv) > 2 else "")
SIDE = 1024

LOGISTIC = {"type": "LogisticRegression"}
PERCEPTRON = {"type": "Perceptron", "max_iter": 50, "random_state": 0}
SVM = {"type": "SVC"}
TREE = {"type": "DecisionTreeClassifier", "random_state": 0}
FOREST = {"type": "RandomForestClassifier", "random_state": 0}
KNN = {"type": "KNeighborsClassifier"}


def estimator(spec: Json) -> Any:
    kind = next(getattr(module, spec["type"]) for module in (linear_model, svm, tree, ensemble, neighbors) if hasattr(module, spec["type"]))
    return kind(**{key: value for key, value in spec.items() if key != "type"} | ({"tol": None} if spec["type"] == "Perceptron" else {}))


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median in milliseconds, over as many runs as fit in half a second."""
    times: list[float] = []
    while sum(times) < 500 and len(times) < 200:
        start = time.perf_counter()
        result = work()
        times.append((time.perf_counter() - start) * 1000)
    return float(np.median(times)), result


def save(name: str, values: np.ndarray, kind: type) -> str:
    file = re.sub(r"\W+", "-", name)
    np.ascontiguousarray(values, dtype=kind).tofile(FOLDER / file)
    return file


def table(rows: int, width: int, classes: int) -> Data:
    if width > 2:
        return datasets.make_classification(rows, width, n_informative=10, n_classes=classes, random_state=0)
    x, y = datasets.make_moons(rows, noise=0.25, random_state=0) if classes == 2 else datasets.make_blobs(rows, centers=classes, cluster_std=1.2, random_state=0)
    return scale(x), y


def case(kind: str, title: str, spec: Json, data: Data, queries: np.ndarray) -> Iterator[Json]:
    x, y = data
    name = f"{kind}: {title}, {len(set(y))} classes"
    if not ONLY.search(name):
        return
    if kind == "fit":
        elapsed, model = timed(lambda: estimator(spec).fit(x, y))
        answer = model.predict(queries)
    else:
        model = estimator(spec).fit(x, y)
        elapsed, answer = timed(lambda: model.predict(queries))
    files = {"x": save(f"{name} x", x, np.float64), "y": save(f"{name} y", y, np.float64), "answer": save(f"{name} answer", answer, np.uint8)}
    files |= {} if kind == "surface" else {"queries": save(f"{name} queries", queries, np.float64)}
    yield {"name": name, "kind": kind, "model": spec, "columns": x.shape[1], "baseline": elapsed, "files": files}


def models() -> Iterator[Json]:
    centres = -3 + (np.arange(SIDE) + 0.5) * 6 / SIDE
    grid = np.stack(np.meshgrid(centres, centres[::-1]), axis=-1).reshape(-1, 2)
    fits = [("logistic", LOGISTIC, 10_000, 20), ("perceptron", PERCEPTRON, 10_000, 20), ("RBF SVM", SVM, 1000, 2), ("RBF SVM", SVM, 3000, 20)]
    fits += [("tree", TREE, 1000, 2), ("tree", TREE, 10_000, 20), ("100 trees", FOREST, 1000, 2), ("100 trees", FOREST, 3000, 20)]
    for classes in 2, 3:
        for title, spec, rows, width in fits:
            data = table(rows, width, classes)
            yield from case("fit", f"{title} {rows}×{width}", spec, data, data[0][:1000])
        for title, spec, rows in ("KNN", KNN, 10_000), ("RBF SVM", SVM, 3000), ("100 trees", FOREST, 3000):
            x, y = table(rows + 2000, 20, classes)
            yield from case("predict", f"{title}, 2000 in {rows}×20", spec, (x[:rows], y[:rows]), x[rows:])
        for title, spec in ("linear", LOGISTIC), ("tree", TREE), ("100 trees", FOREST), ("RBF SVM", SVM), ("polynomial SVM", SVM | {"kernel": "poly", "coef0": 1}), ("KNN", KNN):
            yield from case("surface", title, spec, table(1000, 2, classes), grid)
    wine = datasets.load_wine(return_X_y=True)
    yield from case("fit", "10000 trees, Wine", FOREST | {"n_estimators": 10_000}, wine, wine[0])


def files() -> Iterator[Json]:
    for rows in 10_000, 100_000:
        x, y = table(rows, 20, 3)
        numbers = pd.DataFrame(x).add_prefix("x").assign(label=np.array(["cat", "dog", "owl"])[y])
        words = numbers.round(3).assign(**{f"x{j}": pd.qcut(x[:, j], 8, labels=[f"level {i}" for i in range(8)]) for j in range(10)})
        for title, frame in ("4 decimals", numbers.round(4)), ("17 digits", numbers), ("half text", words):
            name = f"read: {title}, {rows}×21"
            if ONLY.search(name):
                text = frame.to_csv(index=False).encode()
                elapsed, read = timed(lambda text=text: pd.read_csv(io.BytesIO(text)))
                found = {"file": save(name, np.frombuffer(text, np.uint8), np.uint8)}
                yield {"name": name, "kind": "read", "baseline": elapsed, "sum": float(read["x19"].sum()), "files": found}


warnings.simplefilter("ignore")
(FOLDER / "cases.json").write_text(json.dumps([*models(), *files()]))
