"""The runs behind the lessons' numbers come out the same under scikit-learn."""

import json
import subprocess
import unittest

from harness import HERE, assert_agrees, export, running
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.metrics.cluster import contingency_matrix

LISTER = ["node", "tests/lessons/runs.mjs"]


class Lessons(unittest.TestCase):
    def test_every_classifier_agrees(self):
        listed = subprocess.run(LISTER, cwd=HERE.parents[1], stdout=subprocess.PIPE, text=True, check=True)
        others = ("KMeans", "LinearRegression")
        experiments = [each for each in json.loads(listed.stdout) if each["model"]["type"] not in others]
        self.assertGreater(len(experiments), 60)
        for experiment, exported in zip(experiments, export(experiments), strict=True):
            with self.subTest(model=experiment["model"]), running(exported, plot=False) as (variables, printed):
                if assert_agrees(experiment, exported["report"], variables, printed) == 0:
                    # Every row is a tie only where the penalty has left no weight at all.
                    self.assertFalse(any(unit.coef_.any() for unit in variables["model"][-1].estimators_))

    def test_the_clusters_of_the_first_lesson(self):
        iris = load_iris()
        clusters = KMeans(3, random_state=0).fit_predict(iris.data[:, 2:])
        matched = contingency_matrix(iris.target, clusters).max(axis=1).sum()
        self.assertIn(f"for {matched} of the 150", (HERE.parents[1] / "lessons/en/01-learning.md").read_text("utf-8"))
