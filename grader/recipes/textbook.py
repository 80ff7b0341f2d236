"""The models that every course studies. `.where` gives them other ranges."""

from typing import Any

from grader.models.dependent import Gaussian
from grader.models.families import Bernoulli, Exponential, Normal, Poisson, Uniform
from grader.models.independent import IID
from grader.models.inputs import Between, Integers
from grader.numerics.interval import NON_NEGATIVE, POSITIVE, REALS, UNIT
from grader.recipes import matrices

__all__ = [
    "bernoulli",
    "coloured",
    "exponential_mean",
    "exponential_rate",
    "linear",
    "normal_mean",
    "normal_variance",
    "poisson",
    "uniform",
]

bernoulli = IID(lambda theta: Bernoulli(theta), UNIT, theta=Between(0.1, 0.9))
poisson = IID(lambda theta: Poisson(theta), NON_NEGATIVE, theta=Between(0.5, 6))
normal_mean = IID(
    lambda theta, sigma2: Normal(theta, variance=sigma2),
    REALS,
    theta=Between(-4, 4),
    sigma2=Between(0.3, 5),
)
normal_variance = IID(
    lambda theta, mu: Normal(mu, variance=theta), POSITIVE, theta=Between(0.4, 5), mu=Between(-3, 3)
)
exponential_mean = IID(lambda theta: Exponential(rate=1 / theta), POSITIVE, theta=Between(0.4, 5))
exponential_rate = IID(lambda theta: Exponential(rate=theta), POSITIVE, theta=Between(0.4, 5))
uniform = IID(lambda theta: Uniform(0, theta), POSITIVE, theta=Between(0.5, 6))

# X = Hθ + W, with d parameters, more observations than that, and white or coloured noise.
_LINEAR: dict[str, Any] = {
    "n": Integers(4, 7),
    "d": Integers(2, 3),
    "H": lambda rng, n, d: matrices.design(rng, n, d),
    "theta": lambda rng, d: matrices.vector(rng, d),
}
linear = Gaussian(
    lambda H, theta: H @ theta, lambda sigma2: sigma2, sigma2=Between(0.2, 6), **_LINEAR
)
coloured = Gaussian(
    lambda H, theta: H @ theta, lambda C: C, **_LINEAR, C=lambda rng, n: matrices.covariance(rng, n)
)
