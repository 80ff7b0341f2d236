"""Posterior laws, a row for each sample: prior times likelihood, summed or integrated."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import logsumexp

from grader.arrays import Array
from grader.errors import AuthoringError, NumericalError
from grader.models.estimation import landmarks, likelihoods, summits
from grader.models.inputs import Setting, by_name
from grader.models.laws import DiscreteLaw
from grader.models.model import Model
from grader.numerics.interval import REALS, Box, Interval
from grader.numerics.newton import ascend_each
from grader.numerics.quadrature import Density
from grader.numerics.search import Heights, defined

_NODES = {2: 97, 3: 41, 4: 21}  # along each axis, by number of parameters
# A grid spans 2 sinh(reach) widths on each side of the mode: a Student law's tails need hundreds.
_REACH = {2: 6.0, 3: 3.4, 4: 3.4}
_ACCURACY = 1e-2  # of the grid with every second node; halving the step then squares the error


def support(model: Model, setting: Setting) -> Interval:
    return model.line & model.prior(setting).support


def log_joint(model: Model, setting: Setting, data: Array) -> Heights:
    """Prior times likelihood for each sample, as a function of a scalar parameter."""
    prior, heights = model.prior(setting), likelihoods(model, setting, data)
    return lambda theta: np.asarray(prior.logpdf(theta) + heights(theta))


class Weighted:
    """Laws on finitely many points. `points` has an array for each parameter, a row a law."""

    def __init__(self, points: Mapping[str, Array], log_weights: Array) -> None:
        self.points = points
        self.log_mass: Array = logsumexp(log_weights, axis=1)
        self.weights = np.exp(log_weights - self.log_mass[:, None])

    def expect(self, function: Callable[..., Any]) -> Array:
        """A function of the one parameter, or of those that it names."""
        one = len(self.points) == 1
        values = function(*self.points.values()) if one else by_name(function, self.points)
        possible = (self.weights > 0).reshape(self.weights.shape + (1,) * (np.ndim(values) - 2))
        return np.asarray(np.einsum("ij,ij...->i...", self.weights, np.where(possible, values, 0)))

    def cdf(self, points: float | Array) -> Array:
        return self.expect(lambda theta: theta <= np.reshape(points, (-1, 1)))

    def pdf(self, points: float | Array) -> Array:
        return self.expect(lambda theta: theta == np.reshape(points, (-1, 1)))

    def quantile(self, levels: float | Array) -> Array:
        (values,) = self.points.values()
        reached = self.weights.cumsum(axis=1) >= np.reshape(levels, (-1, 1))
        return np.asarray(values[0, reached.argmax(axis=1)])

    @property
    def width(self) -> Array:
        return np.sqrt(self.expect(lambda t: (t - self.expect(lambda t: t)[:, None]) ** 2))


class Joint:
    """The posterior of several named parameters, on a grid that spreads out from its mode."""

    def __init__(self, model: Model, setting: Setting, data: Array) -> None:
        self._model, self._setting, self._data = model, setting, data
        self._names = list(model.unknowns)
        sides = (one & model.prior(setting, name).support for name, one in model.unknowns.items())
        self._box = Box(tuple(sides))
        if len(self._names) not in _NODES:
            raise AuthoringError(f"A prior can have {max(_NODES)} parameters at most.")

    def log_density(self, theta: Array, rows: Any = slice(None)) -> Array:
        """Unnormalised. `theta` has a row of points for each sample."""
        model, at = self._model, self._model.at(self._setting, theta[..., None, :])
        priors = sum(model.prior(at, name).logpdf(at[name])[..., 0] for name in self._names)
        return defined(priors + model.log_likelihood(at, self._data[rows, None, :]))

    def _height(self, z: Array, rows: Any = slice(None)) -> Array:
        slopes = sum(side.log_slope(z[..., i]) for i, side in enumerate(self._box.sides))
        return self.log_density(self._box.from_line(z), rows) + slopes

    @cached_property
    def _frame(self) -> tuple[Array, Array]:
        """Each mode, and the distance along each axis over which the log-density falls by 1/2."""
        start = np.clip(self._box.to_line(self._setting["theta"]), -5, 5)
        found = ascend_each(self._height, np.tile(start, (len(self._data), 1)), REALS)
        if np.isnan(found).any():
            found = summits(
                lambda z, rows: self._height(z[None, None], rows)[:, 0], len(found), start, REALS
            )
        modes = found[:, None]
        moves = 1e-3 * np.eye(len(start))
        falls = 2 * self._height(modes) - self._height(modes + moves) - self._height(modes - moves)
        return modes, 1e-3 / np.sqrt(falls)[:, None]

    @cached_property
    def _grid(self) -> tuple[Array, Array, Array]:
        """One axis, the points, and their log-weights with an axis for each parameter."""
        (modes, widths), size = self._frame, len(self._names)
        axis = np.linspace(-_REACH[size], _REACH[size], _NODES[size])
        u = np.stack(np.meshgrid(*[axis] * size, indexing="ij"), axis=-1).reshape(-1, size)
        z = modes + 2 * widths * np.sinh(u)
        cells = np.log(2 * widths * np.cosh(u) * (axis[1] - axis[0])).sum(axis=-1)
        weights = (self._height(z) + cells).reshape(len(z), *[len(axis)] * size)
        axes = tuple(range(1, size + 1))
        coarse = logsumexp(weights[:, *[slice(None, None, 2)] * size], axes) + size * np.log(2)
        if not (np.abs(coarse - logsumexp(weights, axes)) < _ACCURACY).all():
            raise NumericalError("the posterior is too far from normal for its grid")
        return axis, self._box.from_line(z), weights

    @cached_property
    def _weighted(self) -> Weighted:
        _, points, weights = self._grid
        named = dict(zip(self._names, np.moveaxis(points, -1, 0), strict=True))
        return Weighted({**named, "theta": points}, weights.reshape(len(points), -1))

    @property
    def log_mass(self) -> Array:
        return self._weighted.log_mass

    def expect(self, function: Callable[..., Any]) -> Array:
        return self._weighted.expect(function)

    def pdf(self, points: Array) -> Array:
        return np.asarray(np.exp(self.log_density(points[:, None])[:, 0] - self.log_mass))

    def marginal(self, name: str) -> Density:
        from scipy.interpolate import CubicSpline

        index, (axis, _, weights) = self._names.index(name), self._grid
        modes, widths = (one[..., index] for one in self._frame)
        others = tuple(i + 1 for i in range(len(self._names)) if i != index)
        logs = np.maximum(logsumexp(weights, others) - self.log_mass[:, None], -80)
        curves = [CubicSpline(axis, row - np.log(np.cosh(axis)), extrapolate=False) for row in logs]
        side = self._box.sides[index]

        def heights(theta: Array) -> Array:
            z = side.to_line(theta)
            u = np.arcsinh((z - modes) / (2 * widths))
            values = np.array([curve(row) for curve, row in zip(curves, u, strict=True)])
            return defined(values - side.log_slope(z))

        return Density(heights, side, side.from_line(modes))


def posterior(model: Model, setting: Setting, data: Array) -> Density | Weighted | Joint:
    prior = model.prior(setting)
    if len(model.unknowns) > 1:
        return Joint(model, setting, data)
    if np.ndim(setting.get("theta", 0)):
        raise AuthoringError(
            'For a prior on a vector, name its entries, as in {"a": REALS, "b": REALS}.'
        )
    if isinstance(prior, DiscreteLaw):
        values = np.tile(prior.table()[0], (len(data), 1))
        return Weighted({"theta": values}, defined(log_joint(model, setting, data)(values)))
    return Density(log_joint(model, setting, data), support(model, setting), landmarks(data))
