from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    UNIT,
    Array,
    Bernoulli,
    Between,
    Binomial,
    Check,
    Formula,
    Gamma,
    Inputs,
    Integers,
    Law,
    Normal,
    OneOf,
    Poisson,
    Sample,
    Text,
    Truth,
    Uniform,
    crossing,
    distribution,
    equals,
    question,
)

chances = Inputs(theta=Between(0.1, 0.9))
widths = Inputs(theta=Between(1.2, 4))
mixtures = Inputs(theta=Between(0.6, 2.5), lam=Between(0.15, 0.85))

SIZES = OneOf(1, 2, 5, 3000)
coins = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.25, 0.75), n=SIZES)
levels = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    theta=Between(-3, 3),
    sigma2=Between(1.5, 4),
    n=SIZES,
)
any_law = IID(
    lambda theta: Gamma(2, rate=theta),
    POSITIVE,
    theta=Between(0.2, 0.8),
    n=SIZES,
    log_p=lambda theta: Formula(
        f"lambda t: np.log({theta}**2 * t) - {theta} * t",
        lambda t: np.log(theta**2 * t) - theta * t,
    ),
)


def whole(t: Sample) -> object:
    return t % 1 == 0


def inside_and_outside(rng: np.random.Generator, theta: float) -> list[float]:
    sizes = rng.uniform([0.1, 0.1, 1.1, 1.1], [0.9, 0.9, 2, 2])
    return [0, *np.round(theta * sizes * [1, -1, 1, -1], 2)]


def cdf_of(
    law: Law, then: Callable[[Array], Any] = lambda values: values
) -> Callable[[Array], Array]:
    """The distribution function of a non-decreasing function of a draw, from its sampler alone."""
    return lambda t: crossing(lambda level: then(law.quantile(level)) > t, UNIT, t.shape)


def mixture(theta: float, lam: float) -> Callable[[Array], Array]:
    return lambda t: lam * cdf_of(Poisson(theta))(t) + (1 - lam) * cdf_of(Normal(theta, 1))(t)


def density(
    inputs: Inputs,
    cdf: Callable[..., Callable[[Array], Array]],
    points: Callable[..., Any],
    atoms: Callable[[Array], Any] = lambda t: np.zeros(t.shape, bool),
) -> Check:
    """The jump of the distribution function at each of the `atoms`, and its slope elsewhere."""

    def truth(cdf: Callable[[Array], Array], points: list[float]) -> Iterator[Truth]:
        t, step = np.array(points, dtype=float), 1e-6
        values = (cdf(t + step) - cdf(t - step)) / np.where(atoms(t), 1, 2 * step)
        return (Truth(value, given={"t": at, "k": at}) for at, value in zip(t, values, strict=True))

    claim = Text(
        "the density with respect to the stated measure",
        "la densité par rapport à la mesure indiquée",
    )
    return equals(inputs.where(cdf=cdf, points=points), truth, claim, settings=8)


@question(
    1,
    density(chances, lambda theta: cdf_of(Bernoulli(theta)), lambda: [-1, 0, 1, 2], atoms=whole),
)
def bernoulli_density(k: int, theta: float) -> float: ...


@question(
    2,
    density(
        chances.where(n=Integers(2, 8)),
        lambda theta, n: cdf_of(Binomial(n, theta)),
        lambda n: [-1, 0, 1, n // 2, n, n + 1],
        atoms=whole,
    ),
)
def binomial_density(k: int, theta: float, n: int) -> float: ...


@question(3, density(widths, lambda theta: cdf_of(Uniform(-theta, theta)), inside_and_outside))
def uniform_density(t: float, theta: float) -> float: ...


@question(
    4,
    density(
        widths,
        lambda theta: cdf_of(Uniform(-theta, theta), lambda u: np.maximum(u, 0)),
        inside_and_outside,
        atoms=lambda t: t == 0,
    ),
)
def positive_part_density(t: float, theta: float) -> float: ...


@question(
    6,
    density(
        mixtures,
        mixture,
        lambda rng: [-1, 0, 1, 3, *np.round(rng.uniform([-0.9, 0.1, 2.1], [-0.1, 0.9, 2.9]), 2)],
        atoms=lambda t: np.logical_and(t >= 0, t % 1 == 0),
    ),
)
def mixture_density(t: float, theta: float, lam: float) -> float: ...


@question(7, distribution.log_density(any_law))
def iid_log_density(x: Sample, log_p: Callable[[float], float]) -> float: ...


@question(7, distribution.log_density(coins))
def bernoulli_log_density(x: Sample, theta: float) -> float: ...


@question(7, distribution.log_density(levels))
def normal_log_density(x: Sample, theta: float, sigma2: float) -> float: ...
