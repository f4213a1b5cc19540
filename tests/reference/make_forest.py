"""Write what the views of a forest's inside must show: `make_forest.py > forest.json`."""

import json

import numpy as np
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier

iris, point = load_iris(), [[6.05, 3.02]]
forest = RandomForestClassifier(40, random_state=0, oob_score=True).fit(iris.data[:, :2], iris.target)
votes = np.bincount([int(tree.predict(point)[0]) for tree in forest.estimators_], minlength=3)
shares = forest.predict_proba(point)[0]
expected = {
    "votes": [[name, str(count), f"{share:.1%}"] for name, count, share in zip(iris.target_names, votes, shares) if share],
    "distinct_in_third_sample": len(set(forest.estimators_samples_[2])),
    "out_of_bag_error": 1 - forest.oob_score_,
}
print(json.dumps(expected))
