"""Reading CSV files."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd
from common import Json, is_wanted, save, table, timed

LEVELS = [f"level {i}" for i in range(8)]
FORMS = {
    "4 decimals": lambda frame: frame.round(4),
    "17 digits": lambda frame: frame,
    "half text": lambda frame: frame.round(3).assign(
        **{f"x{j}": pd.qcut(frame[f"x{j}"], 8, LEVELS) for j in range(10)}
    ),
    "gaps in every column": lambda frame: frame.round(4).mask(np.random.RandomState(0).rand(*frame.shape) < 0.05),
}


def cases() -> Iterator[Json]:
    for title, form in FORMS.items():
        for rows in 10_000, 100_000:
            if not is_wanted(name := f"read: {title}, {rows:,}×21"):
                continue
            x, y = table(rows, 20, 3)
            frame = form(pd.DataFrame(x).add_prefix("x")).assign(label=np.array(["cat", "dog", "owl"])[y])
            text = frame.to_csv(index=False).encode()
            elapsed, read = timed(lambda text=text: pd.read_csv(io.BytesIO(text)))
            files = save(name, file=np.frombuffer(text, np.uint8))
            yield {"name": name, "kind": "read", "baseline": elapsed, "sum": float(read["x19"].sum()), "files": files}
