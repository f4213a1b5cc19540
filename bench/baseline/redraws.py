"""What a notebook would do for one redraw: fit, and predict every pixel."""

from collections.abc import Iterator

from common import FOREST, KNN, LOGISTIC, SVM, TREE, Json, estimator, is_wanted, time_of_surface, timed
from sklearn import datasets
from sklearn.preprocessing import scale

PERCEPTRON = {"type": "Perceptron", "max_iter": 100}
LEAST_SQUARES = {
    "type": "SGDClassifier",
    "loss": "squared_error",
    "learning_rate": "constant",
    "eta0": 0.01,
    "max_iter": 100,
}

# The model at its heaviest, the slider that is dragged up to there, and scikit-learn's nearest counterpart.
MODELS = [
    ({"type": "RosenblattPerceptron", "n_iter": 100}, "n_iter", PERCEPTRON | {"shuffle": False}),
    ({"type": "AdalineGD", "eta": 1e-4, "n_iter": 100}, "n_iter", LEAST_SQUARES),
    ({"type": "AdalineSGD", "n_iter": 100}, "n_iter", LEAST_SQUARES),
    (PERCEPTRON, "max_iter", None),
    ({"type": "SGDClassifier", "max_iter": 100}, "max_iter", None),
    (LOGISTIC | {"C": 10}, "C", None),
    (SVM | {"gamma": 5}, "gamma", None),
    (TREE | {"max_depth": 15}, "max_depth", None),
    (FOREST | {"n_estimators": 100}, "n_estimators", None),
    (KNN | {"n_neighbors": 15}, "n_neighbors", None),
]


def cases() -> Iterator[Json]:
    iris, moons = datasets.load_iris(), {"n_samples": 1000, "noise": 0.3, "random_state": 0}
    sets = [
        ("Iris", {"data": {"name": "iris"}, "features": [2, 3]}, (iris.data[:, 2:], iris.target)),
        ("1,000 points", {"data": {"name": "moons"} | moons}, datasets.make_moons(**moons)),
    ]
    for title, source, (x, y) in sets:
        for spec, slider, counterpart in MODELS:
            if not is_wanted(name := f"redraw: {spec['type']}, {title}"):
                continue
            fitting, model = timed(lambda chosen=counterpart or spec, x=x, y=y: estimator(chosen).fit(scale(x), y))
            yield {
                "name": name,
                "kind": "redraw",
                "experiment": {"version": 1, "steps": [{"type": "StandardScaler"}], "model": spec} | source,
                "slider": slider,
                "point": x[0].tolist(),
                "baseline": fitting + time_of_surface(model.predict, scale(x)),
            }
