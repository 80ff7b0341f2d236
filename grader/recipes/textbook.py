"""The models that every course studies. `.where` gives them other ranges."""

from typing import Any

from grader.arrays import Array
from grader.models.dependent import Gaussian
from grader.models.families import Bernoulli, Exponential, Normal, Poisson, Uniform
from grader.models.independent import IID
from grader.models.inputs import Between, Integers, OneOf
from grader.models.model import NamedLaw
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

# Formulas are told apart over two decades. Further out, a right answer that multiplies densities,
# or that leaves an optimiser its default tolerance, would fail for its arithmetic alone.
_SIZES = Integers(1, 20)
_SCALES = Between(0.1, 15)


def _moderate(estimates: Array) -> Any:
    return (estimates > 1 / 30) & (estimates < 30)


def _lifetimes(law: NamedLaw) -> IID:
    model = IID(law, POSITIVE, n=_SIZES, theta=_SCALES).opposing("n", "theta")
    return model.preferring(lambda x: _moderate(x.mean(axis=1)))


bernoulli = IID(lambda theta: Bernoulli(theta), UNIT, n=_SIZES, theta=Between(0.02, 0.98))
poisson = IID(
    lambda theta: Poisson(theta), NON_NEGATIVE, n=_SIZES, theta=Between(0.1, 12)
).opposing("n", "theta")
normal_mean = IID(
    lambda theta, sigma2: Normal(theta, variance=sigma2),
    REALS,
    n=_SIZES,
    theta=Between(-12, 12),
    sigma2=_SCALES,
).opposing("n", "sigma2")
normal_variance = (
    IID(
        lambda theta, mu: Normal(mu, variance=theta),
        POSITIVE,
        n=_SIZES,
        theta=_SCALES,
        mu=Between(-12, 12),
    )
    .opposing("n", "theta")
    .preferring(lambda x, mu: _moderate(((x - mu) ** 2).mean(axis=1)))
)
exponential_mean = _lifetimes(lambda theta: Exponential(rate=1 / theta))
exponential_rate = _lifetimes(lambda theta: Exponential(rate=theta))
uniform = IID(lambda theta: Uniform(0, theta), POSITIVE, n=_SIZES, theta=Between(0.1, 30)).opposing(
    "n", "theta"
)

# X = Hθ + W, with d parameters, more observations than that, and white or coloured noise.
_LINEAR: dict[str, Any] = {
    "d": Integers(1, 4),
    "spare": Integers(1, 6),
    "n": lambda d, spare: d + spare,
    "gain": OneOf(0.1, 1, 1, 5),
    "H": lambda rng, n, d, gain: gain * matrices.design(rng, n, d),
    "reach": OneOf(1, 1, 5),
    "theta": lambda rng, d, reach: reach * matrices.vector(rng, d),
}
linear = Gaussian(lambda H, theta: H @ theta, lambda sigma2: sigma2, sigma2=_SCALES, **_LINEAR)
coloured = Gaussian(
    lambda H, theta: H @ theta,
    lambda C: C,
    **_LINEAR,
    noise=OneOf(0.05, 1, 1, 10),
    C=lambda rng, n, noise: noise * matrices.covariance(rng, n),
)
