"""The arguments of a function's calls, on their way to a worker."""

import io
from collections.abc import Sequence
from typing import Any

import cloudpickle
import numpy as np

from grader.calls import Arguments
from grader.running.generators import stored, unrelated_seed


def pickled(calls: Sequence[Arguments]) -> bytes:
    with io.BytesIO() as file:
        _Pickler(file).dump([tuple(map(stored, arguments)) for arguments in calls])
        return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, np.random.SeedSequence):
            return np.random.SeedSequence, (unrelated_seed(value),)
        return super().reducer_override(value)
