"""Turns a DataFrame or arrays into an Experiment's `data`."""

import math
from collections.abc import Hashable
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_list_like, is_numeric_dtype


def to_data(rows: pd.DataFrame | ArrayLike, target: Hashable | ArrayLike | None) -> dict[str, Any]:
    """`target` is a column's name, or a label for each row. Without it, the last column holds the labels."""
    frame = pd.DataFrame(rows)
    if isinstance(frame.columns, pd.RangeIndex) and (target is None or is_list_like(target)):
        frame = frame.add_prefix("x")
    columns = [to_column(name, cells) for name, cells in frame.items()]
    if is_list_like(target):
        labels = pd.Series(target)
        if len(labels) != len(frame):
            raise ValueError(f"target: There are {len(labels)} labels for {len(frame)} rows. Give one for each row.")
        columns.append(to_column("label" if labels.name is None else labels.name, labels))
    elif target is not None:
        if target not in frame.columns:
            raise ValueError(f"target: There is no column {target!r}. Choose one of {list(frame.columns)}.")
        return {"columns": columns, "target": list(frame.columns).index(target)}
    return {"columns": columns, "target": len(columns) - 1}


def to_column(name: Hashable, cells: pd.Series) -> dict[str, Any]:
    """Numbers stay numbers and all else becomes text. JSON has no NaN or infinity, so those become missing."""
    cells = cells.astype(object).where(cells.notna(), math.nan).infer_objects()
    if is_numeric_dtype(cells):
        values = [cell if math.isfinite(cell) else None for cell in cells.astype(float).tolist()]
    else:
        values = [None if pd.isna(cell) else str(cell) for cell in cells]
    return {"name": str(name), "values": values}
