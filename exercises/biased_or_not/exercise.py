from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    IID,
    Array,
    Bernoulli,
    Between,
    Binomial,
    Check,
    Estimator,
    Integers,
    Interval,
    Sample,
    Text,
    Truth,
    equals,
    question,
    risk,
    sufficiency,
    textbook,
)

tickets = IID(
    lambda theta: Bernoulli(1 / theta),
    Interval(1, float("inf")),
    theta=Between(1.1, 12),
    n=Integers(2, 28),
)


def plain(x: Array, mu: float, n: int) -> Array:
    return np.asarray(((x - mu) ** 2).sum(axis=1) / n)


def shrunk(x: Array, mu: float, n: int) -> Array:
    return np.asarray(((x - mu) ** 2).sum(axis=1) / (n + 2))


def wins(x: Array) -> Array:
    return np.asarray(x.sum(axis=1))


def unbiased_solution(target: Callable[[Any], Any]) -> Check:
    """The function of the number of wins whose mean is the target; None if there is none."""

    def truth(n: int, rng: Generator) -> Iterator[Truth]:
        # Each θ gives one linear equation. Chebyshev's points keep the system well conditioned.
        thetas = 1 / np.sin(np.pi * (np.arange(64) + 0.5) / 128) ** 2
        laws = np.exp(Binomial(n, 1 / thetas[:, None]).logpdf(np.arange(n + 1.0)))
        values = np.linalg.lstsq(laws, target(thetas))[0]
        exists = np.allclose(laws @ values, target(thetas), rtol=1e-9, atol=1e-12)
        for t in sorted({0, 1, n, *rng.integers(2, n + 1, 4)}):
            yield Truth(values[t] if exists else None, given={"t": t})

    claim = Text(
        "the function of the statistic that is unbiased for every θ, if there is one",
        "la fonction de la statistique qui est sans biais pour tout θ, s'il en existe",
    )
    return equals(tickets.summarised(t=wins), truth, claim, settings=8).playing(Estimator(target))


@question(1, risk.bias(textbook.normal_variance, plain))
def plain_bias(theta: float, n: int) -> float: ...


@question(1, risk.variance(textbook.normal_variance, plain))
def plain_variance(theta: float, n: int) -> float: ...


@question(1, risk.mse(textbook.normal_variance, plain))
def plain_mse(theta: float, n: int) -> float: ...


@question(2, risk.bias(textbook.normal_variance, shrunk))
def shrunk_bias(theta: float, n: int) -> float: ...


@question(2, risk.variance(textbook.normal_variance, shrunk))
def shrunk_variance(theta: float, n: int) -> float: ...


@question(2, risk.mse(textbook.normal_variance, shrunk))
def shrunk_mse(theta: float, n: int) -> float: ...


@question(
    3, sufficiency.conditional_law(tickets.where(theta=Between(1.3, 4), n=Integers(1, 8)), wins)
)
def conditional_probability(x: Sample, t: int) -> float: ...


@question(4, unbiased_solution(lambda theta: theta))
def theta_unbiased(t: int, n: int) -> float | None: ...


@question(4, unbiased_solution(lambda theta: 1 / theta**2))
def double_win_unbiased(t: int, n: int) -> float | None: ...
