from collections.abc import Callable

import numpy as np

from grader.authoring import (
    Array,
    Between,
    Formula,
    Gaussian,
    Integers,
    OneOf,
    Sample,
    Text,
    Vector,
    distribution,
    equals,
    least_squares,
    matrices,
    question,
)

LINE = Formula("lambda t, z: t[0] + t[1] * z", lambda t, z: t[0] + t[1] * z)
PARABOLA = Formula("lambda t, z: t[0] + t[1] * z**2", lambda t, z: t[0] + t[1] * z**2)
WAVE = Formula("lambda t, z: t[0] * np.sin(t[1] * z)", lambda t, z: t[0] * np.sin(t[1] * z))
FEATURES = OneOf(
    Formula("lambda z: np.array([z])", lambda z: np.array([z])),
    Formula("lambda z: z ** np.arange(4)", lambda z: z ** np.arange(4)),
    Formula("lambda z: np.array([z, z**2])", lambda z: np.array([z, z**2])),
    Formula("lambda z: np.array([1, z, abs(z - 1)])", lambda z: np.array([1, z, abs(z - 1)])),
    Formula("lambda z: np.array([1, z, z**2])", lambda z: np.array([1, z, z**2])),
)


def cost(y: Sample, z: Vector, theta: Vector, f: Formula) -> Array:
    """The contrast that question 1 defines."""
    return np.asarray(((y - f(theta, z)) ** 2).sum(axis=1))


def speeds(rng: np.random.Generator, n: int, repeats: int) -> Vector:
    return np.resize(matrices.abscissae(rng, n - repeats, -3, 4), n)


curves = Gaussian(
    lambda theta, z, f: f(theta, z),
    lambda sigma2: sigma2,
    n=Integers(4, 20),
    repeats=OneOf(0, 0, 1),
    z=speeds,
    f=OneOf(LINE, PARABOLA, WAVE),
    size=OneOf(0.2, 1, 6),
    theta=lambda rng, size: size * matrices.vector(rng, 2),
    t=lambda rng: matrices.vector(rng, 2),
    sigma2=Between(0.005, 15),
).summarised(y=lambda x: x)
with_features = Gaussian(
    lambda theta, rows: rows @ theta,
    lambda sigma2: sigma2,
    n=Integers(6, 20),
    repeats=OneOf(0, 0, 1),
    z=speeds,
    phi=FEATURES,
    rows=lambda z, phi: np.array([phi(one) for one in z]),
    theta=lambda rng, rows: matrices.vector(rng, rows.shape[1]),
    sigma2=1.0,
).summarised(y=lambda x: x)

SQUARES = Text("the sum of the squared errors", "la somme des carrés des erreurs")


@question(1, equals(curves, lambda y, z, t, f: cost(y, z, t, f), SQUARES))
def contrast(y: Sample, z: Vector, t: Vector, f: Callable[[Vector, float], float]) -> float: ...


@question(1, distribution.log_density(curves.summarised(m=cost)))
def log_likelihood(m: float, n: int, sigma2: float) -> float: ...


@question(2, least_squares.minimiser(curves.where(f=LINE), cost))
def line_fit(y: Sample, z: Vector) -> Vector: ...


@question(3, least_squares.minimiser(curves.where(f=PARABOLA), cost))
def parabola_fit(y: Sample, z: Vector) -> Vector: ...


@question(
    3,
    least_squares.minimiser(
        with_features, lambda y, theta, rows: ((y - rows @ theta) ** 2).sum(axis=1)
    ),
)
def feature_fit(y: Sample, z: Vector, phi: Callable[[float], Vector]) -> Vector: ...
