"""Write reference cases for scores, studies, regression and clustering: `make_studies.py [SEED] > studies.jsonl`."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from oracle import estimator, load, near
from scipy import stats
from sklearn import metrics, model_selection
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline

Json = dict[str, Any]
Case = tuple[str, Json, Json]

SEED = int(sys.argv[1]) if len(sys.argv) > 1 else 0
rng = np.random.RandomState(SEED)
SCALE = {"type": "StandardScaler"}
TREE = {"type": "DecisionTreeClassifier", "max_depth": 3, "random_state": 0}
KNN = {"type": "KNeighborsClassifier", "n_neighbors": 7}
FOREST = {"type": "RandomForestClassifier", "n_estimators": 11, "random_state": 0}
LOGISTIC = {"type": "LogisticRegression", "C": 0.1}
SVC = {"type": "SVC", "C": 1}


def seed() -> int:
    return int(rng.randint(1000))


def moons() -> Json:
    return {"name": "moons", "n_samples": 130, "noise": 0.35, "random_state": seed()}


def blobs(**options: Any) -> Json:
    return {"name": "blobs", "n_samples": 141, "centers": 4, "cluster_std": 3, "random_state": seed()} | options


def build(spec: Json) -> Any:
    params = {key: value for key, value in spec.items() if key != "type"}
    if spec["type"] == "SGDRegressor":
        return SGDRegressor(tol=None, **params)
    own = {kind.__name__: kind for kind in (GaussianNB, LinearRegression, KMeans, MiniBatchKMeans)}
    return own[spec["type"]](**params) if spec["type"] in own else estimator(spec)


class Subject:
    """An Experiment with a split and shuffled folds, and its counterparts in scikit-learn."""

    def __init__(self, data: Json, model: Json, steps: tuple[Json, ...] = (SCALE,), **more: Any) -> None:
        split = {"test_size": 0.3, "random_state": seed()}
        self.experiment = {"data": data, "split": split, "steps": list(steps), "model": model} | more
        if data["name"] == "wave":
            random = np.random.RandomState(data["random_state"])
            x = random.rand(data["n_samples"], 1)
            y = np.cos(1.5 * np.pi * x[:, 0]) + 0.1 * random.randn(len(x))
        else:
            x, y = load(data)
        if "target" in more:
            x, y = np.delete(x, more["target"], axis=1), x[:, more["target"]]
        self.x, self.x_test, self.y, self.y_test = model_selection.train_test_split(x, y, **split)

    def pipeline(self, model: Json | None = None) -> Pipeline:
        steps = [(str(i), build(step)) for i, step in enumerate(self.experiment["steps"])]
        return Pipeline([*steps, ("model", build(model or self.experiment["model"]))])

    def folds(self, count: int = 5, shuffle: bool = True) -> Any:
        settings = {"n_splits": count, "shuffle": shuffle} | ({"random_state": seed()} if shuffle else {})
        self.experiment["cross_validation"] = settings
        kind = model_selection.KFold if self.y.dtype == float else model_selection.StratifiedKFold
        return kind(**settings)

    def parts(self) -> list[tuple[str, np.ndarray, np.ndarray]]:
        return [("train", self.x, self.y), ("test", self.x_test, self.y_test)]


def class_scores() -> Iterator[Case]:
    for data, model in (moons(), TREE), (blobs(), KNN), (blobs(centers=6), TREE | {"max_depth": 1}), (blobs(), FOREST):
        subject, expect = Subject(data, model), {}
        fitted, dummy = subject.pipeline().fit(subject.x, subject.y), DummyClassifier().fit(subject.x, subject.y)
        for part, x, y in subject.parts():
            for average in None, "macro", "weighted":
                found = metrics.precision_recall_fscore_support(y, fitted.predict(x), average=average, zero_division=0)
                prefix = f"{part}.{average}" if average else part
                expect |= {f"{prefix}.{name}": near(value, 1e-12) for name, value in zip(("precision", "recall", "f1"), found)}
            expect[f"{part}.baseline"] = near(dummy.score(x, y), 1e-12)
        folds = subject.folds(4)
        for name, judged, scoring in ("f1", fitted, "f1_macro"), ("baseline", dummy, None), ("mean", fitted, None):
            scores = model_selection.cross_val_score(judged, subject.x, subject.y, cv=folds, scoring=scoring)
            expect[f"cross_validation.{name}"] = near(scores.mean(), 1e-12)
        yield "scores", subject.experiment, expect | {"cross_validation.std": near(scores.std(), 1e-12)}


def curves() -> Iterator[Case]:
    perceptron = {"type": "Perceptron", "max_iter": 5, "random_state": 0}
    for data, model in (moons(), TREE), (moons(), perceptron), (blobs(), KNN), (blobs(), LOGISTIC), (blobs(), perceptron):
        subject, expect = Subject(data, model, roc={}), {}
        fitted = subject.pipeline().fit(subject.x, subject.y)
        scores = (getattr(fitted, "predict_proba", None) or fitted.decision_function)(subject.x_test)
        for label, column in enumerate(np.c_[-scores, scores].T if scores.ndim == 1 else scores.T):
            truth = subject.y_test == label
            fpr, tpr, thresholds = metrics.roc_curve(truth, column, drop_intermediate=False)
            found = {"fpr": fpr, "tpr": tpr, "thresholds": thresholds[1:], "auc": metrics.roc_auc_score(truth, column)}
            found["precision"] = metrics.precision_recall_curve(truth, column)[0][::-1]
            found["average_precision"] = metrics.average_precision_score(truth, column)
            expect |= {f"roc.test.{label}.{name}": near(value, 1e-6) for name, value in found.items()}
        yield "roc", subject.experiment, expect

    for model, label, value in (LOGISTIC, 1, 0.3), (LOGISTIC, 0, 0.7), (FOREST, 1, 0.8), (perceptron, 1, -0.6):
        subject = Subject(moons(), model, threshold={"class": label, "value": value})
        fixed = model_selection.FixedThresholdClassifier(subject.pipeline(), threshold=value, pos_label=label)
        scores = model_selection.cross_val_score(fixed, subject.x, subject.y, cv=subject.folds())
        predicted = fixed.fit(subject.x, subject.y).predict(subject.x_test)
        yield "threshold", subject.experiment, {"test.predicted": near(predicted, 0), "cross_validation.scores": near(scores, 1e-12)}


def searches() -> Iterator[Case]:
    wave = {"name": "wave", "n_samples": 60, "random_state": seed()}
    bent = ({"type": "PolynomialFeatures"}, SCALE)
    for subject, grid in (
        (Subject(moons(), SVC), {"C": [0.1, 1, 10], "gamma": [0.1, 1, 10, 100]}),
        (Subject(blobs(), KNN), {"n_neighbors": [1, 5, 15], "weights": ["uniform", "distance"]}),
        (Subject({"name": "wine"}, TREE), {"max_depth": [1, 2, 4, None]}),
        (Subject(wave, {"type": "LinearRegression"}, bent), {"steps.0.degree": [1, 2, 4, 7]}),
    ):
        theirs = {name.replace("steps.0.", "0__") if "." in name else f"model__{name}": values for name, values in grid.items()}
        search = model_selection.GridSearchCV(subject.pipeline(), theirs, cv=subject.folds()).fit(subject.x, subject.y)
        found = {"mean": search.cv_results_["mean_test_score"], "std": search.cv_results_["std_test_score"]}
        found |= {"best_index": search.best_index_, "best_score": search.best_score_}
        expect = {f"grid_search.{name}": near(value, 1e-8) for name, value in found.items()}
        expect |= {f"grid_search.best_params.{name[7:]}": {"value": value} for name, value in search.best_params_.items() if name.startswith("model") and value}
        yield "grid", subject.experiment | {"grid_search": {"param_grid": grid}}, expect

        (name, values), folds = next(iter(grid.items())), subject.folds(3)
        train, test = model_selection.validation_curve(
            subject.pipeline(), subject.x, subject.y, param_name=next(iter(theirs)), param_range=values, cv=folds
        )
        expect = {"validation_curve.train_scores": near(train, 1e-8), "validation_curve.scores": near(test, 1e-8)}
        yield "validation", subject.experiment | {"validation_curve": {"param_grid": {name: values}}}, expect

        for shares in [0.3, 0.55, 1.0], [20, 30]:
            folds = subject.folds(4)
            sizes, train, test = model_selection.learning_curve(
                subject.pipeline(), subject.x, subject.y, train_sizes=shares, cv=folds, shuffle=True, random_state=folds.random_state
            )
            found = {"train_sizes": sizes, "train_scores": train, "scores": test}
            expect = {f"learning_curve.{name}": near(value, 1e-8) for name, value in found.items()}
            yield "learning", subject.experiment | {"learning_curve": {"train_sizes": shares}}, expect


def comparisons() -> Iterator[Case]:
    rivals = [KNN, FOREST, TREE | {"max_depth": 1}, LOGISTIC]
    for count in 2, 3, 4, 5, 10, 17:
        subject = Subject(moons(), TREE, compare={"models": rivals})
        folds = subject.folds(count)
        scores = [model_selection.cross_val_score(subject.pipeline(model), subject.x, subject.y, cv=folds) for model in (TREE, *rivals)]
        means = [sum(own) / count for own in scores]
        best, expect = int(np.argmax(means)), {}
        for i, own in enumerate(scores):
            expect[f"compare.models.{i}.scores"] = near(own, 1e-12)
            if np.ptp(scores[best] - own) > 1e-9:
                # The correction scales the plain paired statistic.
                t = stats.ttest_rel(scores[best], own).statistic / np.sqrt(1 + count / (count - 1))
                expect |= {f"compare.models.{i}.t": near(t, 1e-9), f"compare.models.{i}.p": near(2 * stats.t.sf(abs(t), count - 1), 1e-9)}
        yield "compare", subject.experiment, expect | {"compare.best_index": {"value": best}}


def regressions() -> Iterator[Case]:
    least, sgd = {"type": "LinearRegression"}, {"type": "SGDRegressor", "max_iter": 30, "random_state": seed()}
    wave, wine = {"name": "wave", "n_samples": 40, "random_state": seed()}, {"name": "wine"}
    subjects = [Subject(wave, least, ({"type": "PolynomialFeatures", "degree": degree},)) for degree in (1, 3, 6, 15)]
    subjects += [Subject(wine, least, (), target=0), Subject({"name": "breast_cancer"}, least, (), target=3)]
    subjects += [Subject(wine, least, (SCALE, {"type": "PolynomialFeatures", "degree": 3}), target=12)]
    subjects += [Subject(wine, sgd | options, target=0) for options in ({}, {"shuffle": False, "alpha": 0.1}, {"eta0": 0.001})]
    for subject in subjects:
        fitted, within = subject.pipeline().fit(subject.x, subject.y), 1e-3 if subject is subjects[3] else 1e-6
        expect = {"model.coef": near(fitted[-1].coef_, within), "model.intercept": near(np.ravel(fitted[-1].intercept_)[0], within)}
        for part, x, y in subject.parts():
            predicted = fitted.predict(x)
            found = {"mse": metrics.mean_squared_error(y, predicted), "r2": metrics.r2_score(y, predicted)}
            found["baseline"] = DummyRegressor().fit(subject.x, subject.y).score(x, y)
            expect |= {f"{part}.{name}": near(value, within) for name, value in found.items()}
        scores = model_selection.cross_val_score(fitted, subject.x, subject.y, cv=subject.folds(shuffle=subject is not subjects[0]))
        yield "regression", subject.experiment, expect | {"test.predicted": near(predicted, within), "cross_validation.scores": near(scores, within)}

    # Given long enough, batch descent reaches the least-squares line.
    subject = Subject({"name": "iris"}, {"type": "LinearRegressionGD", "eta": 0.003, "n_iter": 5000}, target=3)
    solved = subject.pipeline(least).fit(subject.x, subject.y)[-1]
    yield "regression", subject.experiment, {"model.coef": near(solved.coef_, 1e-8), "model.intercept": near(solved.intercept_, 1e-8)}


def clusterings() -> Iterator[Case]:
    whole = [{}, {"n_clusters": 1}, {"n_clusters": 12}, {"init": "random"}, {"init": "random", "n_init": 1}, {"n_init": 5}]
    whole += [{"max_iter": 2}, {"tol": 0.05}, {"tol": 0}]
    batched = [{}, {"batch_size": 16}, {"batch_size": 40, "init": "random"}, {"batch_size": 10, "n_clusters": 5, "max_iter": 3}]
    batched += [{"batch_size": 30, "n_clusters": 12, "n_init": 4}]
    for kind, settings in ("KMeans", whole), ("MiniBatchKMeans", batched):
        for i, options in enumerate(settings):
            model = {"type": kind, "n_clusters": 4, "random_state": seed()} | options
            subject = Subject([blobs(), {"name": "wine"}, blobs(n_features=5)][i % 3], model, (SCALE,) * (i % 2))
            fitted = subject.pipeline().fit(subject.x)
            expect = {f"model.{name}": near(getattr(fitted[-1], name + "_"), 1e-9) for name in ("cluster_centers", "inertia", "n_iter")}
            for part, x, y in subject.parts():
                found = {"predicted": fitted.predict(x), "inertia": -fitted.score(x)}
                found["adjusted_rand"] = metrics.adjusted_rand_score(y, found["predicted"])
                expect |= {f"{part}.{name}": near(value, 1e-9) for name, value in found.items()}
            yield "clustering", subject.experiment, expect


def naive_bayes() -> Iterator[Case]:
    for data, options in ({"name": "wine"}, {}), ({"name": "breast_cancer"}, {}), (moons(), {"var_smoothing": 0.3}), (blobs(), {}):
        subject = Subject(data, {"type": "GaussianNB"} | options, ())
        fitted = subject.pipeline().fit(subject.x, subject.y)
        expect = {f"model.{name}": near(getattr(fitted[-1], name + "_"), 1e-10) for name in ("theta", "var", "class_prior")}
        expect |= {"test.predicted": near(fitted.predict(subject.x_test), 0), "test.proba": near(fitted.predict_proba(subject.x_test), 1e-9)}
        yield "bayes", subject.experiment, expect


if __name__ == "__main__":
    cases = (*class_scores(), *curves(), *searches(), *comparisons(), *regressions(), *clusterings(), *naive_bayes())
    for i, (family, experiment, expect) in enumerate(cases):
        print(json.dumps({"name": f"{family}/{i}", "experiment": {"version": 1} | experiment, "expect": expect}, separators=(",", ":")))
