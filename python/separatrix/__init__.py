"""A Separatrix lab in a notebook. It trains and draws in the notebook's browser, and fetches nothing."""

from collections.abc import Hashable
from importlib.resources import files
from typing import Any

import anywidget
import pandas as pd
import traitlets
from numpy.typing import ArrayLike

from .table import to_data

__all__ = ["Lab"]


class Lab(anywidget.AnyWidget):
    """`Lab(frame, "species")`, `Lab(X, y)` or `Lab("iris")`.

    Keywords are an Experiment's keys, such as `model`, `steps`, `split` and `display`.
    Assigning a new `experiment` redraws the lab.
    """

    _esm = "\n".join(files(__name__).joinpath(name).read_text("utf-8") for name in ("widget.js", "view.js"))
    experiment = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        data: pd.DataFrame | ArrayLike | dict[str, Any] | str = "iris",
        target: Hashable | ArrayLike | None = None,
        **experiment: Any,
    ) -> None:
        if isinstance(data, str):
            data = {"name": data}
        elif target is not None or not isinstance(data, dict):
            data = to_data(data, target)
        super().__init__(experiment={"version": 1, "data": data, "model": {"type": "SVC"}, **experiment})

    def __repr__(self) -> str:
        """Without the rows, since a notebook saves this text."""
        return "Lab()"
