"""Makes the benchmark's inputs, and times scikit-learn and pandas on them: `python baseline FOLDER NAME_REGEX`.

Each case goes into FOLDER/cases.json with its time and the answer that others must give.
"""

import json
import warnings

import features
import files
import models
import redraws
from common import FOLDER

warnings.simplefilter("ignore")
cases = [case for part in (models, files, features, redraws) for case in part.cases()]
(FOLDER / "cases.json").write_text(json.dumps(cases))
