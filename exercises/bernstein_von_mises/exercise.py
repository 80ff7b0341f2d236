from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import (
    POSITIVE,
    REALS,
    Array,
    Between,
    Check,
    Condition,
    Density,
    Draws,
    Gamma,
    Independent,
    Integers,
    Normal,
    Sample,
    Text,
    Truth,
    equals,
    question,
    satisfies,
    textbook,
)

waits = textbook.exponential_rate.where(n=Integers(1, 60)).reaching(
    lambda x, theta: theta * x.mean(axis=1) > 2.3  # the expansion then peaks at a negative rate
)


def taylor(
    log_likelihood: Callable[[Array], Array], theta: float, n: int
) -> Callable[[Array], Array]:
    """Each sample's log-likelihood ratio at θ + h/√n, to the second order in h."""
    # A polynomial through seven points gives a curvature far more accurate than differences do.
    moves = theta * np.linspace(-0.03, 0.03, 7)
    heights = log_likelihood(theta + moves[None])
    _, linear, square = np.polynomial.polynomial.polyfit(moves * np.sqrt(n), heights.T, 6)[
        :3, :, None
    ]
    return lambda h: linear * h + square * h**2


def locally(claim: Text, read: Callable[..., Any]) -> Check:
    """`read` gets the expansion, the laws that it is the log-density of, h, and θ + h/√n."""

    def truth(log_likelihood: Any, x: Sample, theta: float, n: int, rng: Generator) -> Truth:
        curve = taylor(log_likelihood, theta, n)
        laws = Density(curve, REALS, np.zeros((len(x), 1)))
        h = laws.quantile(rng.uniform(0.02, 0.98, len(x)))
        return Truth(read(curve, laws, h, lambda h: theta + h / np.sqrt(n)), given={"h": h})

    return equals(waits, truth, claim)


def merging(claim: Text, entry: int, most: int, bound: float) -> Check:
    """One parameter of a normal law, judged beside the posterior's own value of the other.

    At these sizes, forms that differ by O(1/n) or by 0.01% stay within the bound on the total
    variation, and an error of 0.2% does not. The functions are never told the prior.
    """
    sample_mean = Independent(
        POSITIVE,
        x_bar=Draws(lambda theta, n: Gamma(n, rate=n * theta)),
        theta=Between(0.05, 20),
        n=Integers(most // 2, most),
        alpha=Between(0.5, 5),
        beta=Between(0.3, 3),
    ).tamed()

    def distance(answer: float, x_bar: float, n: int, alpha: float, beta: float) -> float:
        rates = (1 + np.linspace(-9, 9, 721) / np.sqrt(n)) / x_bar
        logs = Gamma(alpha, beta).logpdf(rates) + Gamma(n, n * rates).logpdf(np.asarray(x_bar))
        masses = np.exp(logs - logs.max()) / np.exp(logs - logs.max()).sum()
        normal = [masses @ rates, masses @ (rates - masses @ rates) ** 2]
        normal[entry] = answer
        yours = np.exp(Normal(*normal).logpdf(rates)) * np.ptp(rates) / (len(rates) - 1)
        return not 1 - np.minimum(masses, yours).sum() <= bound

    apart = Text(
        "this normal law stays away from the posterior of a large sample",
        "cette loi normale reste loin de la loi a posteriori d'un grand échantillon",
    )
    return satisfies(sample_mean, claim, Condition(distance, apart)).hiding("theta")


TAYLOR = Text(
    "the log-likelihood ratio's Taylor polynomial of degree 2 in h",
    "le polynôme de Taylor de degré 2 en h du log-rapport de vraisemblance",
)
SCALED = Text(
    "the exponential of the expansion, scaled to mass 1",
    "l'exponentielle du développement, ramenée à une masse 1",
)
PEAK = Text(
    "the value of the parameter at which the expansion peaks",
    "la valeur du paramètre où le développement culmine",
)
MEAN = Text(
    "the mean of a normal law that merges with the posterior as n grows",
    "la moyenne d'une loi normale qui se confond avec la loi a posteriori quand n grandit",
)
VARIANCE = Text(
    "the variance of a normal law that merges with the posterior as n grows",
    "la variance d'une loi normale qui se confond avec la loi a posteriori quand n grandit",
)


@question(1, locally(TAYLOR, lambda curve, laws, h, back: curve(h[:, None])[:, 0]))
def expansion(h: float, x: Sample, theta: float) -> float: ...


@question(2, locally(SCALED, lambda curve, laws, h, back: laws.pdf(h)))
def local_density(h: float, x: Sample, theta: float) -> float: ...


@question(3, locally(PEAK, lambda curve, laws, h, back: back(laws.quantile(0.5))))
def linearised_ml(x: Sample, theta: float) -> float: ...


@question(4, merging(MEAN, 0, 10**6, 0.08))
def approximate_mean(x_bar: float, n: int) -> float: ...


@question(4, merging(VARIANCE, 1, 2 * 10**8, 2.5e-4))
def approximate_variance(x_bar: float, n: int) -> float: ...
