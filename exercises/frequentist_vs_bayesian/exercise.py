import numpy as np

from grader.authoring import (
    Array,
    Bayes,
    Bernoulli,
    Between,
    Inputs,
    Integers,
    Law,
    OneOf,
    Text,
    Uniform,
    maximises,
    maximum,
    posterior,
    question,
    textbook,
)

tosses = (
    textbook.bernoulli.where(n=Integers(1, 50))
    .summarised(k=lambda x: x.sum(axis=1))
    .reaching(
        lambda k, n: (k > 0) & (k < 0.2 * n),
        lambda k, n: (k > 0.3 * n) & (k < 0.45 * n),
        lambda k, n: (k > 0.8 * n) & (k < n),
        lambda k, n: (k == 0) & (n == 1),
        lambda k, n: (k == 1) & (n == 1),
    )
)
only_heads = tosses.where(n=Integers(1, 300)).including(lambda n: np.ones(n), only=True)


def nearly_fair() -> Law:
    return Uniform(1 / 4, 3 / 4)


def fit(t: Array, theta: float) -> Array:
    """The mean log-likelihood of one toss. In the long run, the posterior gathers at its peak."""
    return np.asarray(
        theta * Bernoulli(t).logpdf(np.ones(1)) + (1 - theta) * Bernoulli(t).logpdf(np.zeros(1))
    )


any_coin = Inputs(theta=OneOf(0.0, 1.0, *14 * [Between(0, 1)]))
LIMIT = Text(
    "the value, among those that the prior allows, at which the posterior gathers",
    "la valeur, parmi celles que l'a priori permet, où la loi a posteriori se concentre",
)


@question(1, maximum.likelihood(tosses))
def coin_ml(k: int, n: int) -> float: ...


@question(2, posterior.mean(Bayes(tosses, nearly_fair)))
def coin_mmse(k: int, n: int) -> float: ...


@question(3, posterior.mode(Bayes(tosses, nearly_fair)))
def coin_map(k: int, n: int) -> float: ...


@question(4, posterior.mean(Bayes(only_heads, nearly_fair)))
def all_heads_mmse(n: int) -> float: ...


@question(4, maximises(any_coin, fit, LIMIT, over=nearly_fair().support), points=0)
def coin_mmse_limit(theta: float) -> float: ...
