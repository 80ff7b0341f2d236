"""From a case's named values to the arguments of a call."""

from collections.abc import Collection, Sequence

import numpy as np

from grader.calls import Arguments
from grader.checks.protocol import Case


def arguments(case: Case, names: Sequence[str], whole: Collection[str] = ()) -> Arguments:
    return tuple(_plain(case[name], name in whole) for name in names)


def _plain(value: object, whole: bool) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    return int(value) if whole and isinstance(value, float) and value.is_integer() else value
