"""Models whose observations depend on one another. The data are a vector `x`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import ndtri

from grader.arrays import Array
from grader.models.inputs import Integers, Setting, by_name
from grader.models.laws import Law
from grader.models.model import Model, NamedLaw, Unknowns
from grader.models.scipy_laws import as_law
from grader.numerics.interval import REALS


class _Vector(Model):
    def __init__(self, space: Unknowns, **ranges: Any) -> None:
        super().__init__(space, **({} if "n" in ranges else {"n": Integers(2, 12)}), **ranges)


class Gaussian(_Vector):
    """`mean` and `covariance` take named values. A number is the variance of each of `n` values."""

    def __init__(
        self,
        mean: Callable[..., Any],
        covariance: Callable[..., Any],
        space: Unknowns = REALS,
        **ranges: Any,
    ) -> None:
        super().__init__(space, **ranges)
        self._mean, self._covariance = mean, covariance

    def _matrix(self, setting: Setting) -> Array:
        """Arrays of parameters end in an axis of length 1, which becomes that of the rows."""
        given = np.asarray(by_name(self._covariance, setting), dtype=float)
        if given.ndim > 1 and given.shape[-1] == given.shape[-2] > 1:
            return given
        return np.asarray(np.atleast_1d(given)[..., None] * np.eye(setting["n"]))

    def size(self, setting: Setting) -> int:
        return int(self._matrix(setting).shape[-1])

    def transform(self, setting: Setting, uniforms: Array, *, rough: bool = False) -> Array:
        noise = np.linalg.cholesky(self._matrix(setting)) @ ndtri(uniforms)[..., None]
        return np.asarray(by_name(self._mean, setting) + noise[..., 0])

    def log_likelihood(self, setting: Setting, data: Array) -> Array:
        covariance, noise = self._matrix(setting), data - by_name(self._mean, setting)
        squares = ((np.linalg.inv(covariance) @ noise[..., None])[..., 0] * noise).sum(axis=-1)
        return np.asarray(-(squares + np.linalg.slogdet(2 * np.pi * covariance)[1]) / 2)


class Sequential(_Vector):
    """`first` gives the law of the first value, and `then` that of each other given `previous`."""

    def __init__(
        self, first: NamedLaw, then: NamedLaw, space: Unknowns = REALS, **ranges: Any
    ) -> None:
        super().__init__(space, **ranges)
        self._first, self._then = first, then

    def size(self, setting: Setting) -> int:
        return int(setting["n"])

    def _law(self, setting: Setting, previous: Array | None) -> Law:
        if previous is None:
            return as_law(by_name(self._first, setting))
        return as_law(by_name(self._then, {**setting, "previous": previous}))

    def transform(self, setting: Setting, uniforms: Array, *, rough: bool = False) -> Array:
        values: list[Array] = []
        for time in range(uniforms.shape[-1]):
            law = self._law(setting, values[-1] if values else None)
            values.append(law.quantile(uniforms[..., time : time + 1]))
        return np.concatenate(np.broadcast_arrays(*values), axis=-1)

    def log_likelihood(self, setting: Setting, data: Array) -> Array:
        first = self._law(setting, None).logpdf(data[..., :1])
        later = self._law(setting, data[..., :-1]).logpdf(data[..., 1:])
        return np.asarray(first[..., 0] + later.sum(axis=-1))
