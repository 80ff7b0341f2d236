import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    REALS,
    Array,
    Bayes,
    Between,
    Integers,
    InverseGamma,
    Normal,
    Sample,
    Text,
    Vector,
    posterior,
    question,
)

normal = IID(
    lambda mu, sigma2: Normal(mu, variance=sigma2),
    {"mu": REALS, "sigma2": POSITIVE},
    mu=Between(-3, 3),
    sigma2=Between(0.2, 4),
    n=Integers(1, 12),
)
conjugate = Bayes(
    normal,
    {
        "sigma2": lambda a, b: InverseGamma(a, scale=b),
        "mu": lambda m, kappa, sigma2: Normal(m, variance=sigma2 / kappa),
    },
    m=Between(-3, 3),
    kappa=Between(0.2, 5),
    a=Between(1.5, 6),
    b=Between(0.3, 5),
)
credible = conjugate.where(alpha=Between(0.01, 0.5))


def new_density(t: float, mu: Array, sigma2: Array) -> Array:
    return np.exp(Normal(mu, variance=sigma2).logpdf(np.asarray(t)))


def equal_tails(alpha: float) -> tuple[float, float]:
    return alpha / 2, 1 - alpha / 2


PREDICTIVE = Text(
    "the posterior mean of a new observation's density",
    "l'espérance a posteriori de la densité d'une nouvelle observation",
)


@question(1, posterior.mean(conjugate, of="mu"))
def mean_mmse(x: Sample, m: float, kappa: float) -> float: ...


@question(1, posterior.mean(conjugate, of="sigma2"))
def variance_mmse(x: Sample, m: float, kappa: float, a: float, b: float) -> float: ...


@question(2, posterior.density(conjugate, of="mu"))
def mean_density(mu: float, x: Sample, m: float, kappa: float, a: float, b: float) -> float: ...


@question(3, posterior.expectation(conjugate.where(t=Between(-4, 4)), new_density, PREDICTIVE))
def predictive_density(
    t: float, x: Sample, m: float, kappa: float, a: float, b: float
) -> float: ...


@question(4, posterior.quantile(credible, equal_tails, of="mu"))
def mean_credible(
    x: Sample, alpha: float, m: float, kappa: float, a: float, b: float
) -> Vector: ...


@question(4, posterior.quantile(credible, equal_tails, of="sigma2"))
def variance_credible(
    x: Sample, alpha: float, m: float, kappa: float, a: float, b: float
) -> Vector: ...


@question(5, posterior.shortest(credible, lambda alpha: 1 - alpha, of="sigma2"))
def variance_hpd(x: Sample, alpha: float, m: float, kappa: float, a: float, b: float) -> Vector: ...
