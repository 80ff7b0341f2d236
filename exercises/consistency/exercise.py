from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import logit

from grader.authoring import (
    IID,
    Array,
    Between,
    Binomial,
    Check,
    Condition,
    DataLaw,
    Estimate,
    Inputs,
    Integers,
    OneOf,
    Text,
    Vector,
    derivative,
    equals,
    question,
    satisfies,
    textbook,
)

never_settles = satisfies(
    Inputs(n=Integers(2, 2000), theta=Between(1, 4)),
    Text(
        "the weights of an unbiased sum whose variance stays between 0.1 and 1",
        "les poids d'une somme sans biais dont la variance reste entre 0,1 et 1",
    ),
    Condition(
        lambda answer, theta, n: abs(answer @ np.full(n, theta) / theta - 1),
        Text("the weighted sum is biased", "la somme pondérée est biaisée"),
    ),
    Condition(
        lambda answer: 1 - answer @ answer / 0.1,
        Text("the sum's variance is below 0.1", "la variance de la somme est sous 0,1"),
    ),
    Condition(
        lambda answer: answer @ answer - 1,
        Text("the sum's variance is above 1", "la variance de la somme dépasse 1"),
    ),
    shape=lambda n: (n,),
    settings=100,
)


THETAS = np.linspace(0.2, 0.8, 601)  # at a large n, the bias can collapse within a hundredth of θ


def masses(k: Array, n: int) -> Array:
    """Simulation would never see the counts that cause the bias, so all of them are summed."""
    return np.exp(Binomial(n, THETAS[:, None]).logpdf(k))


def misses(answer: Array, k: Array, n: int) -> Array:
    far = np.abs(answer - THETAS[:, None]) > 1.001 * np.sqrt(np.log(n) / n)
    return np.asarray(n * (masses(k, n) * far).sum(axis=1))


def bias(answer: Array, k: Array, n: int) -> Array:
    return masses(k, n) @ answer - THETAS


stays_biased = satisfies(
    Inputs(n=Integers(20, 400)),
    Text(
        "an estimate that closes in on θ at the stated rate, although its bias stays large",
        "une estimation qui approche θ à la vitesse demandée, bien que son biais reste grand",
    ),
    Condition(
        lambda answer, k, n: misses(answer, k, n).max() - 1,
        Text("it misses θ by too much too often", "elle s'écarte trop de θ, et trop souvent"),
        lambda answer, k, n: f"θ = {THETAS[misses(answer, k, n).argmax()]:.3g}",
    ),
    Condition(
        lambda answer, k, n: 1 - np.abs(bias(answer, k, n)).min() / 0.5,
        Text("its bias is too small at some θ", "son biais est trop petit pour certains θ"),
    ),
    # The bias is a polynomial in θ, so a change of sign hides a zero that no grid hits.
    Condition(
        lambda answer, k, n: np.ptp(np.sign(bias(answer, k, n))) > 0,
        Text("its bias changes sign, so it vanishes", "son biais change de signe : il s'annule"),
    ),
    across=lambda n: {"k": np.arange(n + 1)},
    settings=5,
).detecting(None)


def delta_method(model: IID, function: Callable[[Any], Any]) -> Check:
    """For a function of the sample mean."""

    def truth(law: DataLaw) -> Estimate:
        one = law.at(n=1)
        mean = float(one.mean(lambda x: x[:, 0]))
        return derivative(function, mean, model.space) ** 2 * one.variance(lambda x: x[:, 0])

    claim = Text(
        "the variance of the normal limit of √n times the estimator's error",
        "la variance de la limite normale de √n fois l'erreur de l'estimateur",
    )
    return equals(model, truth, claim, settings=16).hiding("n")


# The worst estimator is drawn first: it is exact, or else it misses by just ε. One that always
# misses may do so by more.
worst_estimators = Inputs(
    epsilon=Between(0.01, 20),
    chance=OneOf(Between(0.001, 0.7), Between(0.7, 1)),
    beyond=OneOf(0, 0, 0, 0, 0, 0, 1, 1.02, 1.5, 30),
    miss=lambda chance, beyond: 1.0 if beyond else chance,
    square=lambda miss, beyond, epsilon: miss * (max(beyond, 1) * epsilon) ** 2,
    lean=OneOf(-0.98, -0.7, -0.3, 0, 0.2, 0.6, 0.9),
    bias=lambda lean, square: float(f"{lean * np.sqrt(square):.3g}"),
    variance=lambda square, bias: square - bias**2,
)
worst_case = equals(
    worst_estimators,
    lambda miss: miss,
    Text(
        "the largest probability of a miss that this mean squared error allows",
        "la plus grande probabilité d'un écart que cette erreur quadratique moyenne autorise",
    ),
    settings=60,
)


@question(1, never_settles)
def inconsistent_weights(n: int) -> Vector: ...


@question(2, stays_biased)
def biased_estimate(k: int, n: int) -> float: ...


@question(3, worst_case)
def tail_bound(bias: float, variance: float, epsilon: float) -> float: ...


@question(4, delta_method(textbook.bernoulli.where(theta=Between(0.002, 0.998)), logit))
def log_odds_limit_variance(theta: float) -> float: ...


@question(
    4, delta_method(textbook.poisson.where(theta=Between(0.02, 8)), lambda mean: np.exp(-mean))
)
def no_event_limit_variance(theta: float) -> float: ...
