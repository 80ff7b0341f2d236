from collections.abc import Callable

import numpy as np

from grader.authoring import (
    IID,
    POSITIVE,
    Array,
    Between,
    DataLaw,
    EitherSign,
    Estimate,
    Integers,
    Normal,
    Sample,
    Text,
    derivative,
    equals,
    information,
    question,
    risk,
    textbook,
)

# Question 1 is tried on g(mean) = exp(c mean). In this model, `theta` is the new parameter.
renamed = IID(
    lambda theta, c, sigma2: Normal(np.log(theta) / c, variance=sigma2),
    POSITIVE,
    mean=Between(-0.1, 0.1),
    n=Integers(1, 20),
    sigma2=Between(0.1, 30),
    c=EitherSign(Between(0.1, 15)),
    theta=lambda c, mean: np.exp(c * mean),
    slope=lambda c, theta: c * theta,
)


def old_score(log_likelihood: Callable[[float], Array], mean: float, c: float) -> Array:
    return derivative(lambda at: log_likelihood(np.exp(c * at)), mean).value


def old_information(mean: float, sigma2: float, n: int) -> float:
    squares = Normal(mean, sigma2).expect(
        lambda x: derivative(lambda at: Normal(at, sigma2).logpdf(x), mean).value ** 2
    )
    return float(n * squares[0])


with_score = renamed.summarised(score=old_score)
with_fisher = renamed.where(fisher=old_information)
new_units = textbook.normal_mean.where(a=EitherSign(Between(0.1, 15)), b=Between(-15, 15))
amplitude = textbook.normal_mean.where(theta=Between(0.05, 15))


def power(theta: float) -> float:
    return theta**2


def squared_mean(x: Sample) -> Sample:
    return np.asarray(x.mean(axis=1) ** 2)


def over_bound(law: DataLaw, theta: float) -> Estimate:
    return law.moments(squared_mean, about=power(theta))[1] / law.bound(power)


RATIO = Text(
    "the estimator's mean squared error over the Cramér-Rao bound",
    "l'erreur quadratique moyenne de l'estimateur divisée par la borne de Cramér-Rao",
)


@question(1, information.score(with_score))
def new_score(score: float, slope: float) -> float: ...


@question(1, information.fisher(with_fisher))
def new_fisher(fisher: float, slope: float) -> float: ...


@question(1, information.crb(with_fisher))
def new_crb(fisher: float, slope: float) -> float: ...


@question(
    2,
    risk.mse(new_units, lambda x, a, b: a * x.mean(axis=1) + b, lambda theta, a, b: a * theta + b),
)
def affine_mse(n: int, sigma2: float, a: float, b: float) -> float: ...


@question(3, risk.bias(amplitude, squared_mean, power))
def square_bias(theta: float, n: int, sigma2: float) -> float: ...


@question(3, risk.variance(amplitude, squared_mean, power))
def square_variance(theta: float, n: int, sigma2: float) -> float: ...


@question(4, equals(amplitude, over_bound, RATIO))
def square_mse_over_crb(theta: float, n: int, sigma2: float) -> float: ...
