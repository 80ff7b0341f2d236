"""Putting a function to a check directly, with no exercise around it."""

import numpy as np

from grader.models.inputs import by_name


def verdict(check, answer, seed=0):
    """`answer` names the inputs that it wants. `check` may be a trial already."""
    trial = check.prepare(np.random.default_rng(seed)) if hasattr(check, "prepare") else check
    answers = [by_name(answer, case) for case in trial.cases]
    return trial.judge([None if one is None else np.asarray(one, dtype=float) for one in answers])
