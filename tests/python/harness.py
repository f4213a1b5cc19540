"""Exports Experiments with the built package, runs their scripts, and compares the results with their Reports."""

import contextlib
import importlib
import io
import json
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import sklearn
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

HERE = Path(__file__).parent
EXPORTER = ["node", HERE / "export.mjs"]

sys.path.append(str(HERE.parent / "reference"))
undecided = importlib.import_module("oracle").undecided
plt.switch_backend("agg")
threadpool_limits(1)


def export(experiments):
    given = json.dumps([{"version": 1, **experiment} for experiment in experiments])
    return json.loads(subprocess.run(EXPORTER, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout)


@contextlib.contextmanager
def running(exported, plot=True):
    """Runs a script beside its data file, and yields its variables and what it printed."""
    script = exported["script"] if plot else exported["script"].split("\n# Decision regions\n")[0]
    variables, printed = {"__name__": "__main__"}, io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore"),
        sklearn.config_context(),
        plt.rc_context(),
    ):
        if exported.get("csv"):
            Path("data.csv").write_bytes(exported["csv"].encode())
        with contextlib.redirect_stdout(printed):
            exec(script, variables)  # noqa: S102
        try:
            yield variables, printed.getvalue()
        finally:
            plt.close("all")


def as_the_model_sees(model, rows):
    has_steps = isinstance(model, Pipeline) and (len(model) > 1 or type(model) is not Pipeline)
    return model[:-1].transform(rows) if has_steps else rows


def assert_agrees(experiment, report, variables, printed):
    """The tolerances are the reference checker's. Returns how many predictions it compared."""
    model, compared = variables["model"], 0
    last = model[-1] if isinstance(model, Pipeline) else model
    rows = {part: variables.get(f"X_{part}", variables["X"]) for part in ("train", "test") if part in report}
    train_y = variables.get("y_train", variables["y"]).loc[report["train"]["rows"]].to_numpy()
    agree = 0.97 if experiment["model"].get("criterion") == "entropy" else 1
    for part, given in rows.items():
        wanted, seen, predicted = report[part], as_the_model_sees(model, given), model.predict(given)
        np.testing.assert_array_equal(getattr(predicted, "index", given.index), wanted["rows"])
        classes = np.array(report["model"]["classes"])[np.searchsorted(last.classes_, predicted)]
        is_open = undecided(last, seen, train_y)
        same = (classes == wanted["predicted"])[~is_open]
        assert same.sum() >= agree * len(same), f"{part}: {(~same).sum()} of {len(same)} predictions differ"
        if agree == 1 and not is_open.any():
            assert f"{part.title()} accuracy: {wanted['accuracy']:.1%}\n" in printed
        compared += len(same)
    if "cross_validation" in report:
        np.testing.assert_allclose(variables["scores"], report["cross_validation"]["scores"], rtol=0, atol=1e-12)
    return compared
