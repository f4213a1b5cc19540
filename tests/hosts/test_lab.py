"""The installed notebook package: what it makes of a user's data."""

import json
import unittest

import numpy as np
import pandas as pd
from separatrix import Lab


def data_of(*arguments):
    data = json.loads(json.dumps(Lab(*arguments).experiment["data"], allow_nan=False))
    return {column["name"]: column["values"] for column in data["columns"]}, data["target"]


class Data(unittest.TestCase):
    def test_arrays(self):
        columns, target = data_of(np.array([[1, np.inf], [np.nan, 4]]), np.array(["a", "b"]))
        self.assertEqual((columns, target), ({"x0": [1, None], "x1": [None, 4], "label": ["a", "b"]}, 2))

    def test_a_frame_of_many_types(self):
        frame = pd.DataFrame(
            {
                "kind": pd.Categorical(["cat", None]),
                "count": pd.array([3, None], dtype="Int64"),
                "flag": [True, False],
                7: pd.to_datetime(["2020-01-02", None]),
            }
        )
        wanted = {"kind": ["cat", None], "count": [3, None], "flag": [1, 0], "7": ["2020-01-02 00:00:00", None]}
        self.assertEqual(data_of(frame, "kind"), (wanted, 0))
        self.assertEqual(data_of(frame), (wanted, 3))

    def test_a_built_in_data_set(self):
        wanted = {"version": 1, "data": {"name": "wine"}, "model": {"type": "SVC"}, "features": [0, 1]}
        self.assertEqual(Lab("wine", features=[0, 1]).experiment, wanted)

    def test_a_wrong_target_is_explained(self):
        frame = pd.DataFrame({"a": [1, 2]})
        self.assertRaisesRegex(ValueError, "no column 'b'", Lab, frame, "b")
        self.assertRaisesRegex(ValueError, "3 labels for 2 rows", Lab, frame, [0, 1, 0])
