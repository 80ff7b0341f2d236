"""Exact means of polynomials in independent variables.

Those are the observations themselves, or else the normal noise behind them. With each variable at
its mean but for one or two, which run over a small Gauss rule, every polynomial of degree 5 is
integrated exactly: a monomial in three variables has one of them to the power 1.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from grader.arrays import Array
from grader.errors import NumericalError
from grader.models.families import Normal
from grader.models.independent import Independent
from grader.models.inputs import Setting
from grader.models.laws import Law
from grader.models.model import Model

_LINES = 16
_MOST_NUMBERS = 2**22


class Variables:
    def __init__(self, model: Model, setting: Setting) -> None:
        self._model, self._setting, self.size = model, setting, model.size(setting)
        noise = [(Normal(0.0, 1.0), slice(0, self.size))]
        self._laws = list(model.laws(setting)) if isinstance(model, Independent) else noise

    def data(self, points: Array) -> Array:
        if isinstance(self._model, Independent):
            return points
        return self._model.transform(self._setting, ndtr(points))

    def degree(self, read: Callable[[Array], Array], rng: Generator) -> int | None:
        """3 or 5, if a function of the data is a polynomial of that degree on random lines."""
        levels = rng.uniform(0.001, 0.999, (2, _LINES, self.size))
        # One line crosses the far tails, and half of the others start from the centre.
        levels[:, 0], levels[0, 1::2] = [[1e-4], [1 - 1e-4]], 0.5
        start, end = np.concatenate([law.quantile(levels[..., at]) for law, at in self._laws], -1)
        points = start[:, None] + (end - start)[:, None] * np.linspace(0, 1, 7)[:, None]
        values = read(self.data(points.reshape(-1, self.size))).reshape(_LINES, 7, -1)
        if not np.ptp(values, axis=(0, 1)).any():  # a rare event looks constant
            return None
        sizes = np.abs(values).max(axis=1, keepdims=True)
        noise = 1e-7 * (sizes + 1e-3 * sizes.max(axis=2, keepdims=True) + 1e-6 * sizes.max())
        fits = (d for d in (3, 5) if (np.abs(np.diff(values, d + 1, axis=1)) <= noise).all())
        return next(fits, None)

    def rule(self, degree: int) -> tuple[Array, Array] | None:
        """Data sets and their weights; None if the laws lack the moments, or there are too many."""
        size, count = self.size, (degree + 1) // 2
        if size * (count * size) ** (count - 1) > _MOST_NUMBERS:
            return None
        try:
            found = [_gauss(law, count, at.stop - at.start) for law, at in self._laws]
        except (NumericalError, np.linalg.LinAlgError):
            return None
        nodes, masses = np.concatenate(found, axis=1)
        centre = (nodes * masses).sum(axis=1)
        moves = ((nodes - centre[:, None])[..., None] * np.eye(size)[:, None]).reshape(-1, size)
        masses, owners = masses.ravel(), np.arange(size).repeat(count)
        twos = combinations(range(len(masses) * (degree == 5)), 2)
        pairs = np.array([two for two in twos if owners[two[0]] != owners[two[1]]], int)
        pairs = pairs.reshape(-1, 2)
        singles = masses * (2 - size if len(pairs) else 1)
        weights = np.concatenate([singles, masses[pairs].prod(axis=1)])
        points = centre + np.vstack([np.zeros(size), moves, moves[pairs].sum(axis=1)])
        return self.data(points), np.append(1 - weights.sum(), weights)


def _gauss(law: Law, count: int, copies: int) -> Array:
    """The nodes, then the weights, of each law's rule, from its moments."""
    low, centre, high = law.quantile(np.array([[0.1], [0.5], [0.9]]))
    unit = np.where(high > low, high - low, 1)
    moments = law.expect(lambda x: ((x - centre) / unit)[..., None] ** np.arange(2 * count))
    rules = []
    for row in moments:
        hankel = row[np.add.outer(range(count), range(count))]
        nodes = np.roots([1, *np.linalg.solve(hankel, -row[count:])[::-1]]).real
        rules.append([nodes, np.linalg.solve(np.vander(nodes, increasing=True).T, row[:count])])
    nodes, weights = np.swapaxes(rules, 0, 1)
    found = np.array([centre[:, None] + unit[:, None] * nodes, weights])
    return np.broadcast_to(found, (2, copies, count))
