"""Exported scripts, run under scikit-learn, predict what Separatrix does."""

import os
import re
import unittest

import numpy as np
from experiments import experiment
from harness import HERE, assert_agrees, export, running

SEEDS = range(int(os.environ.get("SEEDS", "150")))
TOY_ORDER = {"type": "OrdinalEncoder", "columns": ["size"], "categories": [["M", "L", "XL"]]}
TREE = {"type": "DecisionTreeClassifier"}
BY_HAND = {"coef_init": [[-2, 1.5]], "intercept_init": [0.7]}
FED = {"online": {"x": [[-1, 1], [2, -0.5]], "y": [1, 0]}}

# What the random Experiments leave out, or seldom reach.
RARE = [
    {"data": {"name": "wine"}, "split": {}, "model": {"type": "GaussianNB", "var_smoothing": 1e-6}},
    {"data": {"name": "toy_missing"}, "steps": [{"type": "SimpleImputer"}], "model": TREE},
    {"data": {"name": "toy_categories"}, "steps": [TOY_ORDER, {"type": "OneHotEncoder"}], "model": TREE},
    {"data": {"name": "toy_categories"}, "features": ["colour"], "steps": [{"type": "OneHotEncoder"}], "model": TREE},
    {"data": {"name": "wine"}, "model": {"type": "AdalineGD", "eta": 1, "n_iter": 200}},
    {
        "data": {"name": "wine"},
        "split": {},
        "model": {"type": "LogisticRegression", "penalty": "l1", "multi_class": "ovr"},
    },
    *(
        {"data": {"name": "moons", "noise": 0.3}, "steps": [{"type": "StandardScaler"}], "model": model | BY_HAND} | fed
        for model, fed in [
            ({"type": "RosenblattPerceptron", "eta": 0.2}, FED),
            ({"type": "AdalineSGD", "eta": 0.2, "decay": 900, "n_iter": 1}, FED),
            ({"type": "SGDClassifier", "alpha": 0.001, "max_iter": 1}, {}),
            ({"type": "LogisticRegression", "solver": "gd", "n_iter": 2}, {}),
            ({"type": "LogisticRegression"}, {}),
        ]
    ),
    {"data": {"name": "breast_cancer"}, "split": {}, "model": {"type": "LogisticRegression"}},
    {"data": {"name": "moons", "noise": 0.4}, "model": {"type": "LogisticRegression", "penalty": "none"}},
    {"data": {"name": "penguins"}, "features": [1], "split": {}, "model": TREE},
    {
        "data": {"name": "penguins"},
        "features": [1, 6],
        "steps": [{"type": "DropIncompleteRows", "how": "all"}],
        "model": TREE,
    },
    {
        "data": {"name": "penguins"},
        "features": [0],
        "steps": [{"type": "OrdinalEncoder"}],
        "model": TREE,
        "display": {"space": "input"},
    },
    {
        # This split makes the incomplete row a test row.
        "data": {"x": [[0, 1], [1, 3], [None, 2], [4, 4], [5, 7], [6, 5]], "y": [0, 0, 0, 1, 1, 1]},
        "split": {},
        "steps": [{"type": "DropIncompleteColumns"}, {"type": "PCA"}],
        "model": TREE,
    },
    {
        "data": {"name": "penguins"},
        "features": ["year", "sex", "bill_depth_mm"],
        "steps": [
            {"type": "OrdinalEncoder", "columns": ["year", 1], "categories": [[2009, 2007, 2008], ["male", "female"]]},
            {"type": "OneHotEncoder", "columns": ["year"]},
            {"type": "DropIncompleteRows", "subset": ["year_1", "bill_depth_mm"]},
            {"type": "PolynomialFeatures"},
            {"type": "SimpleImputer", "by": "row", "strategy": "most_frequent"},
        ],
        "split": {},
        "model": TREE,
        "display": {"space": "prepared"},
    },
]
SCALED = [{"type": "StandardScaler"}]
PENGUINS = {"data": {"name": "penguins"}, "split": {}, "steps": [{"type": "OneHotEncoder"}, *SCALED]}
TABLE = {"columns": [{"name": name, "values": [(i * step) % 7 + i / 9 for i in range(30)]} for step, name in enumerate("abc", 1)]}
OTHER_TASKS = [
    *(
        given | {"model": model, "cross_validation": {"shuffle": True}}
        for model in [
            {"type": "LinearRegression"},
            {"type": "LinearRegressionGD", "eta": 0.0005, "init": "random", "decay": 20},
            {"type": "SGDRegressor", "max_iter": 9},
        ]
        for given in [
            {"data": {"name": "wave"}, "steps": [{"type": "PolynomialFeatures", "degree": 4}]},
            PENGUINS | {"target": "body_mass_g", "classes": ["Adelie", "Gentoo"]},
            {"data": TABLE, "target": "b", "split": {}},
        ]
    ),
    {"data": {"name": "wave"}, "model": {"type": "SGDRegressor", "max_iter": 2, "coef_init": [[3]], "intercept_init": [1]}},
    *(
        given | {"model": model}
        for model in [{"type": "KMeans", "n_clusters": 3}, {"type": "MiniBatchKMeans", "n_clusters": 4, "batch_size": 20}]
        for given in [PENGUINS, {"data": TABLE}, {"data": {"name": "blobs"}}]
    ),
    {"data": {"name": "iris"}, "split": {}, "model": {"type": "LogisticRegression"}, "threshold": {"class": 1, "value": 0.9}},
    {"data": {"name": "moons", "noise": 0.3}, "steps": SCALED, "model": {"type": "AdalineGD"}, "threshold": {"value": -0.3}},
]


def documented_names():
    """Every model, step and data set on the generated reference page."""
    page = (HERE.parents[1] / "docs/parameters.md").read_text("utf-8")
    return set(re.findall(r"^### `(\w+)`", page.split("\n## Rows")[0], re.MULTILINE))


class Agreement(unittest.TestCase):
    def test_experiments_over_all_models_steps_and_data(self):
        experiments = [*RARE, *map(experiment, SEEDS)]
        covered, compared, predicted = set(), 0, 0
        for i, (given, exported) in enumerate(zip(experiments, export(experiments))):
            is_rare = i < len(RARE)
            with self.subTest(seed=i - len(RARE), model=given["model"], steps=given.get("steps")):
                if "error" in exported and not is_rare:
                    self.assertIn("has missing cells", exported["error"])
                    continue
                with running(exported, plot=is_rare or i % 3 == 0) as (variables, printed):
                    compared += assert_agrees(given, exported["report"], variables, printed)
                predicted += sum(len(exported["report"].get(part, {}).get("rows", [])) for part in ("train", "test"))
                covered |= {
                    part.get("type") or part.get("name")
                    for part in [given["data"], given["model"], *given.get("steps", [])]
                }
        covered |= {name for given in OTHER_TASKS for name in (given["data"].get("name"), given["model"]["type"])}
        self.assertEqual(documented_names() - covered, set())
        self.assertGreater(compared, 0.9 * predicted, "too many rows were set aside as undecided")

    def test_regression_clustering_and_thresholds(self):
        for given, exported in zip(OTHER_TASKS, export(OTHER_TASKS)):
            with self.subTest(model=given["model"], data=given["data"].get("name")), running(exported) as (variables, printed):
                report = exported["report"]
                for part in {"train", "test"} & report.keys():
                    predicted = variables["model"].predict(variables.get(f"X_{part}", variables["X"]))
                    np.testing.assert_allclose(predicted, report[part]["predicted"], rtol=1e-6, atol=1e-8)
                    if "r2" in report[part]:
                        self.assertIn(f"{part.title()} R²: {report[part]['r2']:.3f}", printed)
                if "cross_validation" in report:
                    np.testing.assert_allclose(variables["scores"], report["cross_validation"]["scores"], rtol=1e-6)

    def test_the_error_criterion_is_owned_up_to(self):
        [exported] = export([{"data": {"name": "iris"}, "model": {**TREE, "criterion": "error"}}])
        self.assertIn('# scikit-learn has no "error" criterion', exported["script"])
        with running(exported, plot=False) as (variables, _):
            self.assertEqual(variables["model"].criterion, "gini")
