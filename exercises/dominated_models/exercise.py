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

chances = Inputs(theta=Between(0.005, 0.995))
widths = Inputs(theta=Between(0.05, 30))
mixtures = Inputs(theta=Between(0.1, 20), lam=Between(0.02, 0.98))

# A product of densities underflows on a long sample. It does so on a short and very unlikely one
# too, which makes an example that a student can paste.
SIZES = OneOf(1, 2, 5, 3000)
coins = IID(
    lambda theta: Bernoulli(theta),
    UNIT,
    n=OneOf(1, 2, 5, 60, 3000),
    usual=Between(0.02, 0.98),
    theta=lambda n, usual: 1e-6 if n == 60 else usual,
).including(lambda n: np.ones(n))
levels = IID(
    lambda theta, sigma2: Normal(theta, sigma2),
    theta=Between(-8, 8),
    sigma2=Between(0.02, 20),
    n=SIZES,
).including(lambda rng, theta, sigma2, n: theta + np.sqrt(sigma2) * rng.uniform(18, 22, n))
any_law = IID(
    lambda theta: Gamma(2, rate=theta),
    POSITIVE,
    theta=Between(0.1, 10),
    n=SIZES,
    log_p=lambda theta: Formula(
        f"lambda t: np.log({theta}**2 * t) - {theta} * t",
        lambda t: np.log(theta**2 * t) - theta * t,
    ),
).including(lambda rng, theta, n: rng.uniform(160, 240, n) / theta)


def whole(t: Sample) -> object:
    return t % 1 == 0


def inside_and_outside(rng: np.random.Generator, theta: float) -> list[float]:
    """On each side: next to 0, well inside, next to the end, just beyond it, and far out."""
    sizes = rng.uniform([0.002, 0.2, 0.98, 1.005, 1.5], [0.02, 0.8, 0.995, 1.02, 3], (2, 5))
    return [0, *np.round(theta * sizes * [[1], [-1]], 5).ravel()]


def on_and_off_atoms(rng: np.random.Generator, theta: float) -> list[float]:
    near = round(theta)
    between = rng.uniform([-0.9, 0.1, 1.1], [-0.1, 0.9, 1.9]).round(2)
    return [-2, -1, 0, 1, near, near + 3, near - 0.002, near + 0.002, near + 0.5, *near + between]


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
    density(
        chances, lambda theta: cdf_of(Bernoulli(theta)), lambda: [-2, -1, 0, 1, 2, 3], atoms=whole
    ),
)
def bernoulli_density(k: int, theta: float) -> float: ...


@question(
    2,
    density(
        chances.where(n=Integers(1, 120)),
        lambda theta, n: cdf_of(Binomial(n, theta)),
        lambda theta, n: [-n, -1, 0, 1, round(n * theta), n - 1, n, n + 1],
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
        on_and_off_atoms,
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
