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
    Inputs(n=OneOf(2, 3, 7, 12, 45, 150, 601, 2000), theta=Between(1, 4)),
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


def largest_tail(errors: Array, epsilon: float) -> float:
    """Over all laws with this mean square: a linear programme, which a law on two points solves."""
    square = np.mean(errors**2)
    sizes = np.append(np.linspace(0, 2 * max(epsilon, np.sqrt(square)), 41), epsilon)
    near, far = np.meshgrid(sizes[sizes**2 <= square * (1 + 1e-12)], sizes[sizes**2 > square])
    near, far = near[near < far], far[near < far]
    on_far = (square - near**2) / (far**2 - near**2)
    return float((on_far * (far >= epsilon) + (1 - on_far) * (near >= epsilon)).max())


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
    return equals(model, truth, claim).hiding("n")


worst_case = equals(
    Inputs(bias=Between(-0.6, 0.6), variance=Between(0.1, 0.8), epsilon=OneOf(0.25, 0.8, 1.3, 2.5)),
    lambda bias, variance, epsilon: largest_tail(
        bias + np.sqrt(variance) * np.array([-1, 1]), epsilon
    ),
    Text(
        "the largest probability of a miss that this mean squared error allows",
        "la plus grande probabilité d'un écart que cette erreur quadratique moyenne autorise",
    ),
)


@question(1, never_settles)
def inconsistent_weights(n: int) -> Vector: ...


@question(2, stays_biased)
def biased_estimate(k: int, n: int) -> float: ...


@question(3, worst_case)
def tail_bound(bias: float, variance: float, epsilon: float) -> float: ...


@question(4, delta_method(textbook.bernoulli, logit))
def log_odds_limit_variance(theta: float) -> float: ...


@question(4, delta_method(textbook.poisson, lambda mean: np.exp(-mean)))
def no_event_limit_variance(theta: float) -> float: ...
