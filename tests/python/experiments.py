"""Seeded random Experiments. Cells are continuous wherever a tie would leave two right answers."""

import random

MODELS = [
    "RosenblattPerceptron",
    "AdalineGD",
    "AdalineSGD",
    "Perceptron",
    "SGDClassifier",
    "LogisticRegression",
    "SVC",
    "DecisionTreeClassifier",
    "RandomForestClassifier",
    "KNeighborsClassifier",
]


def some(rng, **choices):
    """Each parameter is left out or takes one of its values."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.6}


def model(rng, kind):
    seed = {"random_state": range(100)}
    neuron = {"init": ["zeros", "random"], "n_iter": [3, 12], **seed}
    adaline = {"eta": [1e-4, 1e-3], "decay": [5, 200.5], "tol": [1e-2, 0.5], **neuron}
    descent = {"shuffle": [True, False], **seed}
    # With log loss and a tiny alpha, scikit-learn's own predictions change with the last bit of a cell.
    losses = [{}, {"alpha": 0.01}, {"loss": "perceptron"}, {"loss": "log_loss", "alpha": 0.01}]
    tree = {
        "criterion": ["gini", "entropy"],
        "max_depth": [2, 5],
        "min_samples_leaf": [2, 4],
        "min_samples_split": [6],
        "max_features": [1, 0.6, "sqrt", "log2", None],
        **seed,
    }
    params = {
        "RosenblattPerceptron": some(rng, eta=[0.1, 1], max_errors=[0, 12], **neuron),
        "AdalineGD": some(rng, **adaline),
        "AdalineSGD": some(rng, batch_size=[1, 7, 500], shuffle=[True, False], **adaline),
        "Perceptron": {"max_iter": 15, **some(rng, eta0=[0.1], **descent)},
        "SGDClassifier": {"max_iter": 15, **some(rng, **descent), **rng.choice(losses)},
        "LogisticRegression": some(
            rng, C=[0.2, 3], penalty=["l1", "l2"], multi_class=["ovr"], solver=["gd"], eta=[1e-3], n_iter=[30]
        ),
        "SVC": some(rng, kernel=["linear", "poly"], C=[0.3, 5], gamma=["auto", 0.2], degree=[2], coef0=[1]),
        "DecisionTreeClassifier": some(rng, **tree),
        "RandomForestClassifier": {"n_estimators": 7, **some(rng, max_samples=[1, 0.5, 20], **tree)},
        "KNeighborsClassifier": some(rng, n_neighbors=[1, 4], weights=["distance"], p=[1, 2.5]),
    }
    return {"type": kind, **params[kind]}


def messy_table(rng, rows):
    """Text, numbers, missing cells and a missing label."""
    labels = [rng.randrange(3) for _ in range(rows)]

    def cells(value, missing):
        return [None if rng.random() < missing else value(label) for label in labels]

    columns = {
        "colour": cells(lambda label: rng.choice(["red", "NA", "007", "blue"][label:]), rng.choice([0, 0.1])),
        "a": cells(lambda label: rng.gauss(label, 1), 0.1),
        "kind": cells(rng.choice([["cat", "Dog", "eel"], [5, -1, 2], [0.5, 1.5, 2]]).__getitem__, 0.03),
        "size": cells(lambda _: rng.choice(["S", "M", "L"]), 0),
        "b": cells(lambda label: rng.gauss(label % 2, 0.6), rng.choice([0, 0.02])),
        "c": cells(lambda label: rng.gauss(-label, 2), 0),
        "d": cells(lambda _: rng.gauss(0, 1), 0),
    }
    return {"columns": [{"name": name, "values": values} for name, values in columns.items()], "target": "kind"}


def cleaning(rng, gappy, text):
    """Steps that deal with missing cells and with text, in either order."""
    imputer = {"type": "SimpleImputer", **some(rng, strategy=["median", "most_frequent", "constant"], fill_value=[0.5])}
    drop_rows = {"type": "DropIncompleteRows", **some(rng, how=["any", "all"], thresh=[1], subset=[[gappy], [1, 0]])}
    drop_columns = {"type": "DropIncompleteColumns", **some(rng, how=["all"], thresh=[30])}
    one_hot = {"type": "OneHotEncoder", **some(rng, drop=["first", "if_binary"])}
    name, order = text
    ordered = {"type": "OrdinalEncoder", "columns": [name], "categories": [order]}
    missing = rng.choice(
        [[], [imputer], [drop_rows], [drop_rows, imputer], [drop_columns], [{"type": "MinMaxScaler"}, imputer]]
    )
    encoding = rng.choice([[one_hot], [{"type": "OrdinalEncoder"}], [ordered, one_hot]])
    return rng.choice([missing + encoding, encoding + missing, [*encoding, {**imputer, "by": "row"}]])


def refining(rng):
    """A step for complete numbers."""
    ranker = rng.choice(["RandomForestClassifier", "LogisticRegression", "AdalineGD"])
    judge = rng.choice(["RosenblattPerceptron", "AdalineGD", "DecisionTreeClassifier"])
    return rng.choice(
        [
            {"type": "LabelEncoder"},
            {"type": "MinMaxScaler"},
            {"type": "PolynomialFeatures", **some(rng, interaction_only=[True], include_bias=[False])},
            {"type": "PCA", "n_components": rng.choice([1, 2, 0.8]), **some(rng, whiten=[True])},
            {"type": "DropCorrelated", **some(rng, threshold=[0.3, 0.7])},
            {
                "type": "SBS",
                "estimator": model(rng, judge),
                **some(rng, k_features=[1], test_size=[0.4], random_state=[7]),
            },
            {
                "type": "SelectFromModel",
                "estimator": model(rng, ranker),
                **some(rng, threshold=["median"], max_features=[2]),
            },
        ]
    )


def source(rng):
    """The data, and the steps that it needs."""
    generated = {"n_samples": rng.choice([60, 91]), "random_state": rng.randrange(100)}
    noisy = {**generated, "noise": 0.2}
    points = [[rng.gauss(i % 2, 1) for _ in range(3)] for i in range(50)]
    messy = cleaning(rng, "a", ("size", ["S", "M", "L"]))
    return rng.choice(
        [
            ({"data": {"name": "iris"}, **some(rng, classes=[[1, 2]])}, []),
            ({"data": {"name": "iris_uci"}}, []),
            ({"data": {"name": "wine"}, "features": rng.sample(range(13), 4)}, []),
            ({"data": {"name": "breast_cancer"}, "features": rng.sample(range(30), 3)}, []),
            ({"data": {"name": "xor", **rng.choice([generated, noisy])}}, []),
            ({"data": {"name": "moons", **noisy, **some(rng, shuffle=[False])}}, []),
            ({"data": {"name": "circles", **noisy, **some(rng, factor=[0.4])}}, []),
            (
                {"data": {"name": "blobs", **generated, **some(rng, centers=[2, 4], cluster_std=[3], n_features=[4])}},
                [],
            ),
            ({"data": {"x": points, "y": ["no", "yes"] * 25}, **some(rng, features=[[2], [2, 0]])}, []),
            (
                {"data": {"name": "penguins"}, "features": ["island", "bill_length_mm", "sex", "body_mass_g"]},
                cleaning(rng, "sex", ("island", ["Torgersen", "Biscoe", "Dream"])),
            ),
            *[({"data": messy_table(rng, rows)}, messy) for rows in (70, 70, 90, 230)],
        ]
    )


def experiment(seed):
    rng = random.Random(seed)
    chosen, steps = source(rng)
    steps = [*steps, {"type": "StandardScaler"}, *(refining(rng) for _ in range(rng.choice([0, 1, 1])))]
    chosen |= {"steps": steps, "model": model(rng, MODELS[seed % len(MODELS)])}
    if rng.random() < 0.8:
        chosen["split"] = some(rng, test_size=[0.3, 20], stratify=[True], random_state=range(100))
    if rng.random() < 0.3:
        chosen["cross_validation"] = {"n_splits": 3, **some(rng, shuffle=[True], random_state=range(100))}
    return chosen
