"""The script's plot shows the plane that `display` asks for, and names stay names."""

import ast
import unittest

import numpy as np
from harness import assert_agrees, export, running
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex

TREE = {"type": "DecisionTreeClassifier"}
HOSTILE = [
    '"); raise SystemExit("boom") #',
    "line\nraise SystemExit('boom')\r",
    '"""{boom}\\',
    "$\\boom{$",
    "_boom",
    "=boom()",
    "猫\u202e\u2028 boom",
]


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


class Plot(unittest.TestCase):
    def test_axes_window_held_values_and_colours(self):
        display = {"axes": [3, "sepal length (cm)"], "window": [0, 3, 4, 8], "held": {"petal length (cm)": 5.5}}
        [exported] = export([{"data": {"name": "iris"}, "classes": [1, 2], "model": TREE, "display": display}])
        with running(exported) as (variables, _):
            ax, grid = variables["ax"], variables["grid"]
            self.assertEqual((ax.get_xlabel(), ax.get_ylabel()), ("petal width (cm)", "sepal length (cm)"))
            self.assertEqual(ax.axis(), (0, 3, 4, 8))
            self.assertEqual(grid.iloc[-1].tolist(), [8, 2.9, 5.5, 3])  # 2.9 is these two species' median sepal width.
            self.assertEqual(legend_of(ax), ["versicolor", "virginica", "misclassified"])
            markers = [marks for marks in ax.collections if isinstance(marks, PathCollection)]
            # The second and third colours: classes keep theirs when others are left out.
            self.assertEqual([to_hex(marks.get_facecolor()[0]) for marks in markers[:2]], ["#e69f00", "#009e73"])
            self.assertEqual(markers[0].get_offsets()[0].tolist(), [1.4, 7.0])

    def test_the_prepared_space(self):
        data = {"x": [[0, 10], [2, 30]], "y": [0, 1], "feature_names": ["a", "b"]}
        given = {"data": data, "steps": [{"type": "StandardScaler"}], "model": {"type": "SVC", "kernel": "linear"}}
        [exported] = export([{**given, "display": {"space": "prepared"}}])
        with running(exported) as (variables, _):
            self.assertEqual(variables["ax"].get_xlabel(), "a, standardised")
            # The rows are at ±(1, 1), and 8% of the range is left free at each end.
            self.assertEqual(variables["ax"].axis(), (-1.16, 1.16, -1.16, 1.16))
            side = variables["xx"] + variables["yy"]
            np.testing.assert_array_equal(variables["regions"][abs(side) > 1e-6], side[abs(side) > 1e-6] > 0)

    def test_a_tied_principal_axis_is_not_mirrored(self):
        steps = [{"type": "StandardScaler"}, {"type": "PCA"}]
        experiments = [
            {"data": {"name": "blobs", "random_state": seed}, "steps": steps, "model": TREE} for seed in range(8)
        ]
        for exported in export(experiments):
            with running(exported, plot=False) as (variables, _):
                np.testing.assert_allclose(
                    variables["model"][1].components_, exported["report"]["steps"][1]["components"]
                )

    def test_hostile_names_stay_data_inline_and_in_a_file(self):
        def table(copies, names):
            labels = HOSTILE * copies
            cells = [list(range(len(labels))), [i % 7 for i in range(len(labels))], labels, labels]
            columns = [{"name": name, "values": values} for name, values in zip(names, cells)]
            data = {"columns": columns, "target": 3, "title": HOSTILE[2]}
            return {"data": data, "steps": [{"type": "OneHotEncoder"}], "model": TREE}

        names = [HOSTILE[3], HOSTILE[0], HOSTILE[1], HOSTILE[5]]
        experiments = [table(2, names), table(60, names), table(2, ["boom"] * 4), table(60, ["", "", "x0", "x0"])]
        for given, exported in zip(experiments, export(experiments)):
            columns = given["data"]["columns"]
            with self.subTest(names=[column["name"] for column in columns]), running(exported) as (variables, printed):
                self.assertEqual(bool(exported.get("csv")), len(columns[0]["values"]) > 100)
                assert_agrees(given, exported["report"], variables, printed)
                self.assertEqual(variables["y"].tolist(), columns[3]["values"])
                ax = variables["ax"]
                self.assertEqual([ax.get_xlabel(), ax.get_ylabel()], [column["name"] for column in columns[:2]])
                self.assertEqual(ax.get_title(), HOSTILE[2])
                self.assertEqual(legend_of(ax), [*sorted(HOSTILE), "misclassified"])
                variables["fig"].canvas.draw()  # As mathematics, the name with dollar signs would raise an error.
                constants = [node for node in ast.walk(ast.parse(exported["script"])) if isinstance(node, ast.Constant)]
                self.assertEqual(
                    sum(str(node.value).count("boom") for node in constants), exported["script"].count("boom")
                )
