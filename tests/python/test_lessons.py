"""The runs behind the lessons' numbers come out the same under scikit-learn."""

import json
import subprocess
import unittest

from harness import HERE, assert_agrees, export, running


class Lessons(unittest.TestCase):
    def test_every_classifier_agrees(self):
        listed = subprocess.run(["node", HERE.parent / "lessons/runs.mjs"], capture_output=True, text=True, check=True)
        others = ("KMeans", "LinearRegression")
        experiments = [each for each in json.loads(listed.stdout) if each["model"]["type"] not in others]
        self.assertGreater(len(experiments), 60)
        for experiment, exported in zip(experiments, export(experiments), strict=True):
            with self.subTest(model=experiment["model"]), running(exported, plot=False) as (variables, printed):
                self.assertGreater(assert_agrees(experiment, exported["report"], variables, printed), 0)
