"""Exported comparisons, searches and curves, run under scikit-learn, score as Separatrix does."""

import unittest

import numpy as np
from harness import export, running

SCALE = {"type": "StandardScaler"}
MOONS = {"data": {"name": "moons", "n_samples": 80, "noise": 0.3}, "split": {}}
WAVE = {"data": {"name": "wave"}, "steps": [{"type": "PolynomialFeatures"}, SCALE]}
GAPS = {"data": {"name": "penguins"}, "features": [1, 2], "steps": [{"type": "SimpleImputer"}, SCALE]}
TREE = {"type": "DecisionTreeClassifier"}

# The model, the grid, and whether one expression with variables can stand for every cell.
SEARCHES = [
    (MOONS | {"model": {"type": "SVC"}}, {"C": [0.1, 1, 10], "gamma": ["scale", 3]}, True),
    (MOONS | {"model": {"type": "SVC", "gamma": 3}}, {"kernel": ["linear", "rbf"]}, False),
    (MOONS | {"model": {"type": "LogisticRegression", "multi_class": "ovr"}}, {"C": [0.01, 1, 1.5]}, True),
    (MOONS | {"model": {"type": "LogisticRegression"}}, {"C": [0.01, 1], "penalty": ["l2", "none"]}, False),
    (MOONS | {"model": {"type": "AdalineSGD"}}, {"n_iter": [1, 10]}, True),
    (MOONS | {"model": {"type": "RandomForestClassifier", "n_estimators": 3}}, {"max_samples": [0.5, 1]}, False),
    (MOONS | {"model": {"type": "GaussianNB"}, "threshold": {"value": 0.8}}, {"var_smoothing": [1e-9, 1]}, True),
    (GAPS | {"model": TREE}, {"max_depth": [1, 3, None], "steps.0.strategy": ["mean", "median"]}, None),
    (WAVE | {"model": {"type": "LinearRegression"}}, {"steps.0.degree": [1, 2, 5]}, True),
]


class Studies(unittest.TestCase):
    def test_searches(self):
        wanted = [given | {"grid_search": {"param_grid": grid}} for given, grid, _ in SEARCHES]
        for (_, grid, is_brief), exported in zip(SEARCHES, export(wanted)):
            with self.subTest(grid=grid), running(exported, plot=False) as (variables, printed):
                found, table = exported["report"]["grid_search"], variables["grid_search"]
                np.testing.assert_allclose(table["held out"], found["mean"], rtol=1e-6)
                np.testing.assert_allclose(table["spread"], found["std"], rtol=1e-5, atol=1e-9)
                self.assertIn(f"Best: {table.index[found['best_index']]}\n", printed)
                if is_brief is not None:
                    self.assertEqual('\n    f"' in exported["script"], is_brief)

    def test_a_comparison_and_both_curves(self):
        rivals = [{"type": "SVC"}, {"type": "KNeighborsClassifier", "steps": [{"type": "PCA"}]}, TREE]
        studies = {"compare": {"models": rivals}, "validation_curve": {}, "learning_curve": {"train_sizes": [0.5, 1]}}
        [exported] = export([MOONS | studies | {"model": {"type": "LogisticRegression"}}])
        report = exported["report"]
        with running(exported) as (variables, _):
            for column, key in ("held out", "mean"), ("p", "p"):
                ours = [model[key] for model in report["compare"]["models"]]
                np.testing.assert_allclose(variables["compare"][column], ours, rtol=1e-6)
            for table, key in ("validation_curve", "validation_curve"), ("learning", "learning_curve"):
                np.testing.assert_allclose(variables[table]["held out"], report[key]["mean"])
                np.testing.assert_allclose(variables[table]["fitted"], np.mean(report[key]["train_scores"], axis=1))

    def test_the_view_on_show_is_exported_if_it_has_something_to_show(self):
        shown = {"display": {"view": "grid"}}
        tree, line = export([MOONS | shown | {"model": TREE}, shown | {"data": WAVE["data"], "model": {"type": "LinearRegression"}}])
        with running(tree, plot=False) as (_, printed):
            self.assertIn("Best: max_depth=", printed)
        self.assertNotIn("candidates", line["script"])
