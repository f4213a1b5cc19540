"""Whole Experiments, each at two sizes. Their rows have another seed and other shapes than the models' cases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from common import (
    FOREST,
    KNN,
    LOGISTIC,
    POLYNOMIAL_SVM,
    SIDE,
    SVM,
    TREE,
    Json,
    estimator,
    is_wanted,
    save,
    table,
    time_of_surface,
    timed,
)
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.base import clone, is_clusterer, is_regressor
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import PredictionErrorDisplay
from sklearn.model_selection import (
    GridSearchCV,
    ShuffleSplit,
    StratifiedKFold,
    cross_val_score,
    learning_curve,
    train_test_split,
    validation_curve,
)
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline, make_pipeline

SCALE = {"type": "StandardScaler"}
PCA = {"type": "PCA", "n_components": 3}
CUBIC = {"type": "PolynomialFeatures", "degree": 3}
SHADED = {"confidence": True}
ORIGINAL_UNITS = {"space": "input"}


@dataclass
class Feature:
    title: str
    model: Json
    rows: int
    width: int
    classes: int = 3
    steps: list[Json] = field(default_factory=list)
    display: Json = field(default_factory=dict)
    # More keys for the Experiment, and what scikit-learn does for them or for the view.
    more: Json = field(default_factory=dict)
    extra: Callable[[Pipeline, np.ndarray, np.ndarray], Any] | None = None
    # Where the Report must have what `extra` returns or, without one, the pipeline's test score.
    answer: str = "test.accuracy"


FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
GRID = {"C": [0.1, 1, 10], "gamma": [0.01, 0.1, 1]}
DEPTHS = [1, 2, 4, 8, 16]
RIVALS = [LOGISTIC, SVM, KNN]


def search(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> float:
    return GridSearchCV(pipeline[-1], GRID, cv=FOLDS, refit=False).fit(x, y).best_score_


def learning(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> float:
    sizes = np.arange(1, 11) / 10
    return learning_curve(pipeline, x, y, train_sizes=sizes, cv=FOLDS, shuffle=True, random_state=0)[2][-1].mean()


def validation(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> float:
    return validation_curve(pipeline[-1], x, y, param_name="max_depth", param_range=DEPTHS, cv=FOLDS)[1][-1].mean()


def comparison(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> float:
    return [cross_val_score(model, x, y, cv=FOLDS).mean() for model in (pipeline, *map(estimator, RIVALS))][-1]


def past_threshold(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> float:
    shares = pipeline.predict_proba(x)
    shares[:, 1] = np.where(shares[:, 1] >= 0.125, 2, -1)
    return float(np.mean(shares.argmax(axis=1) == y))


def lasso(c: float) -> OneVsRestClassifier:
    return OneVsRestClassifier(LogisticRegression(C=c, l1_ratio=1, solver="liblinear"))


def lasso_path(_: Pipeline, x: np.ndarray, y: np.ndarray) -> None:
    for c in [digit * 10.0**power for power in range(-3, 4) for digit in (1, 2, 5)][:19]:
        lasso(c).fit(x, y)


FEATURES = [
    Feature("shaded logistic", LOGISTIC, 2000, 2, 4, display=SHADED),
    Feature("shaded SVM", SVM, 500, 2, 4, display=SHADED),
    Feature("shaded forest", FOREST, 500, 2, 4, display=SHADED),
    Feature("shaded KNN by distance", KNN | {"weights": "distance"}, 1000, 2, 4, display=SHADED),
    Feature(
        "threshold of a forest",
        FOREST,
        500,
        2,
        more={"threshold": {"class": 1, "value": 0.125}},
        extra=past_threshold,
        answer="train.accuracy",
    ),
    Feature("polynomial kernel", POLYNOMIAL_SVM, 500, 2, 2),
    Feature("linear kernel", SVM | {"kernel": "linear"}, 300, 8),
    Feature("slice of an SVM", SVM, 500, 8),
    Feature("slice of an entropy forest", FOREST | {"criterion": "entropy"}, 500, 8),
    Feature("slice of Manhattan KNN", KNN | {"p": 1}, 1000, 8),
    Feature("KNN, k = 250", KNN | {"n_neighbors": 250}, 500, 2),
    Feature("PCA, logistic", LOGISTIC, 2000, 30, steps=[SCALE, PCA], display=ORIGINAL_UNITS),
    Feature("PCA, SVM", SVM, 500, 12, steps=[SCALE, PCA], display=ORIGINAL_UNITS),
    Feature("PCA, forest", FOREST, 500, 12, steps=[SCALE, PCA], display=ORIGINAL_UNITS),
    Feature("PCA, KNN", KNN, 1000, 12, steps=[SCALE, PCA], display=ORIGINAL_UNITS),
    Feature("cubic features, logistic", LOGISTIC, 2000, 2, steps=[CUBIC, SCALE]),
    Feature("logistic, 50 classes", LOGISTIC, 2000, 20, 50),
    Feature("logistic, 200 features", LOGISTIC, 1000, 200, 2),
    Feature(
        "SGD on log loss", {"type": "SGDClassifier", "loss": "log_loss", "max_iter": 20, "random_state": 0}, 2000, 12
    ),
    Feature(
        "5 folds of a tree",
        TREE,
        1000,
        12,
        more={"cross_validation": {"n_splits": 5, "shuffle": False}},
        extra=lambda pipeline, x, y: cross_val_score(pipeline, x, y, cv=5).mean(),
        answer="cross_validation.mean",
    ),
    Feature("SBS", KNN, 300, 8, steps=[SCALE, {"type": "SBS", "estimator": KNN, "k_features": 2}]),
    Feature("L1 path", LOGISTIC, 500, 12, display={"view": "selection", "selection": "l1"}, extra=lasso_path),
    Feature(
        "grid search of an SVM",
        SVM,
        200,
        6,
        display={"view": "grid"},
        more={"grid_search": {"param_grid": GRID}},
        extra=search,
        answer="grid_search.best_score",
    ),
    Feature(
        "learning curve of logistic",
        LOGISTIC,
        1000,
        10,
        display={"view": "learning"},
        more={"learning_curve": {}},
        extra=learning,
        answer="learning_curve.mean.9",
    ),
    Feature(
        "validation curve of a tree",
        TREE,
        500,
        10,
        display={"view": "validation"},
        more={"validation_curve": {"param_grid": {"max_depth": DEPTHS}}},
        extra=validation,
        answer="validation_curve.mean.4",
    ),
    Feature(
        "comparing four models",
        TREE,
        300,
        10,
        display={"view": "compare"},
        more={"compare": {"models": RIVALS}},
        extra=comparison,
        answer="compare.models.3.mean",
    ),
    Feature("least squares", {"type": "LinearRegression"}, 2000, 30, answer="test.r2"),
    Feature(
        "SGD regression",
        {"type": "SGDRegressor", "max_iter": 20, "random_state": 0},
        2000,
        12,
        steps=[SCALE],
        answer="test.r2",
    ),
    Feature("k-means", {"type": "KMeans", "random_state": 0}, 2000, 10, answer="test.inertia"),
    Feature("mini-batch k-means", {"type": "MiniBatchKMeans", "random_state": 0}, 2000, 10, answer="test.inertia"),
    Feature("naive Bayes", {"type": "GaussianNB"}, 2000, 40),
    Feature("wide PCA", LOGISTIC, 150, 500, steps=[SCALE, PCA]),
    Feature("wide least squares", {"type": "LinearRegression"}, 150, 500, answer="test.r2"),
    Feature("wide logistic", LOGISTIC, 150, 500),
    Feature("wide k-means", {"type": "KMeans", "random_state": 0}, 150, 500, answer="test.inertia"),
    Feature("wide KNN", KNN, 150, 500),
]


def step(spec: Json) -> Any:
    if spec["type"] != "SBS":
        return estimator(spec)
    holdout = ShuffleSplit(1, test_size=0.25, random_state=1)
    return SequentialFeatureSelector(
        estimator(spec["estimator"]), n_features_to_select=spec["k_features"], direction="backward", cv=holdout
    )


def plot_regression(pipeline: Pipeline, x: np.ndarray, y: np.ndarray) -> None:
    """A regression has no pixels to predict, so its counterpart is scikit-learn's own plot, of as many rows as ours."""
    canvas = FigureCanvasAgg(Figure(figsize=(SIDE / 200, SIDE / 200), dpi=200))
    PredictionErrorDisplay.from_estimator(pipeline, x, y, subsample=5000, ax=canvas.figure.subplots())
    canvas.draw()


def case(feature: Feature, rows: int, name: str) -> Json:
    all_x, all_y = table(rows, feature.width, feature.classes, seed=rows + feature.width)
    x, test_x, y, test_y = train_test_split(all_x, all_y, test_size=0.25, random_state=0)

    def work() -> tuple[Pipeline, float]:
        pipeline = make_pipeline(*map(step, [*feature.steps, feature.model])).fit(x, y)
        _, score = pipeline.score(x, y), pipeline.score(test_x, test_y)
        found = feature.extra and feature.extra(pipeline, x, y)
        # A clustering's score is minus its inertia.
        return pipeline, found if found is not None else -score if is_clusterer(pipeline[-1]) else score

    elapsed, (pipeline, answer) = timed(work)
    if feature.model == LOGISTIC and not feature.extra:
        # The defaults are timed, but they stop short of the optimum and may only estimate the components.
        optimum = clone(pipeline).set_params(logisticregression__tol=1e-10, logisticregression__max_iter=10_000)
        if PCA in feature.steps:
            optimum.set_params(pca__svd_solver="full")
        answer = optimum.fit(x, y).score(test_x, test_y)
    shades = "predict_proba" if hasattr(pipeline, "predict_proba") else "decision_function"
    predict = getattr(pipeline, shades if "confidence" in feature.display else "predict")
    is_surface = "view" not in feature.display and not is_regressor(pipeline)
    picture = time_of_surface(predict, x) if is_surface else 0
    if is_regressor(pipeline):
        picture = timed(lambda: plot_regression(pipeline, x, y))[0]
    experiment = {"version": 1, "split": {"test_size": 0.25}, "steps": feature.steps, "model": feature.model}
    return {
        "name": name,
        "kind": "feature",
        "experiment": experiment
        | feature.more
        | {"display": feature.display | ({"axes": [0, 1]} if is_surface else {})},
        "columns": feature.width,
        # The module has no views, and a path is nothing else.
        "baseline": None if "selection" in feature.display else elapsed,
        "baselineWithPicture": elapsed + picture,
        "answer": {"path": feature.answer, "value": answer},
        "files": save(name, x=all_x, y=all_y),
    }


def cases() -> Iterator[Json]:
    for feature in FEATURES:
        for rows in feature.rows, 10 * feature.rows:
            if is_wanted(name := f"feature: {feature.title}, {rows:,}×{feature.width}"):
                yield case(feature, rows, name)
