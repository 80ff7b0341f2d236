import math

import numpy as np
from scipy import integrate, stats

from grader.arrays import Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def limit(theta: float, t: float) -> float:
    return math.log(t) - t / theta


def kl(theta: float, t: float) -> float:
    return limit(theta, theta) - limit(theta, t)


def observed(x: Sample, theta: float) -> float:
    ml = 1 / x.mean()
    return float(np.mean(np.log(ml) - ml * x) - np.mean(np.log(theta) - theta * x))


def poisson_sum(theta: float, t: float) -> float:
    counts = np.arange(60)
    logs = [stats.poisson.logpmf(counts, mean) for mean in (theta, t)]
    return float(np.sum(np.exp(logs[0]) * (logs[0] - logs[1])))


def bernoulli_near(theta: float) -> float:
    t = theta + 1e-5
    return (theta * math.log(theta / t) + (1 - theta) * math.log((1 - theta) / (1 - t))) / 1e-10


RIGHT = [
    Right("poisson_kl", "sum", poisson_sum),
    Right("uniform_kl", "where", lambda theta, t: np.where(t < theta, np.inf, -np.log(theta / t))),
    Right("bernoulli_curvature", "small_step", bernoulli_near),
    Right("exponential_observed_gain", "definition", observed),
    Right(
        "exponential_expected_gain",
        "definition",
        lambda x, theta: limit(theta, 1 / x.mean()) - limit(theta, theta),
    ),
    Right(
        "exponential_limit_log_likelihood",
        "quadrature",
        lambda theta, t: integrate.quad(
            lambda x: (math.log(t) - t * x) * theta * math.exp(-theta * x), 0, math.inf
        )[0],
    ),
    Right("divergence_bound", "two_trades", lambda delta: delta + delta),
    Right(
        "exponential_separation",
        "both_sides",
        lambda theta, epsilon: min(
            kl(theta, t) for t in (theta - epsilon, theta + epsilon) if t > 0
        ),
    ),
]

SWAPPED = Text(
    "The two laws have changed places. The mean is taken under the true one.",
    "Les deux lois ont été échangées. La moyenne se prend sous la vraie.",
)

WRONG = [
    Wrong("poisson_kl", "swapped", lambda theta, t: t * math.log(t / theta) + theta - t, SWAPPED),
    Wrong(
        "poisson_kl",
        "no_normalisation",
        lambda theta, t: theta * math.log(theta / t),
        Text(
            "The factors that give each law mass 1 depend on its mean, so they do not cancel.",
            "Les facteurs de normalisation dépendent de la moyenne : ils ne se simplifient pas.",
        ),
    ),
    Wrong(
        "uniform_kl",
        "swapped",
        lambda theta, t: math.log(theta / t) if t <= theta else math.inf,
        SWAPPED,
    ),
    Wrong(
        "uniform_kl",
        "no_support",
        lambda theta, t: math.log(t / theta),
        Text(
            "A short candidate interval gives density 0 to values that do occur.",
            "Un intervalle candidat trop court donne la densité 0 à des valeurs qui se produisent.",
        ),
    ),
    Wrong(
        "bernoulli_curvature",
        "second_derivative",
        lambda theta: 1 / (theta * (1 - theta)),
        Text(
            "This is the second derivative of D. Taylor's formula puts a factor in front of it.",
            "C'est la dérivée seconde de D. La formule de Taylor la fait précéder d'un facteur.",
        ),
    ),
    Wrong(
        "exponential_observed_gain",
        "sum",
        lambda x, theta: len(x) * observed(x, theta),
        Text(
            "This is the gain of the whole sample, where an average is asked for.",
            "C'est le gain de tout l'échantillon, alors qu'on demande une moyenne.",
        ),
    ),
    Wrong(
        "exponential_expected_gain",
        "same_sample",
        observed,
        Text(
            "The estimate is judged on the data that chose it, which flatters it. X is new.",
            "L'estimation est jugée sur les données qui l'ont choisie, ce qui la flatte. X est "
            "une nouvelle observation.",
        ),
    ),
    Wrong(
        "exponential_expected_gain",
        "same_sign",
        lambda x, theta: kl(theta, 1 / x.mean()),
        Text(
            "The sign is wrong: on new data, no candidate does better than the truth.",
            "Le signe est faux : sur de nouvelles données, aucun candidat ne bat la vérité.",
        ),
    ),
    Wrong(
        "exponential_limit_log_likelihood",
        "minus_divergence",
        lambda theta, t: -kl(theta, t),
        Text(
            "This is L(t) − L(θ). The two have the same maximiser, but L(θ) is not zero.",
            "C'est L(t) − L(θ). Le maximiseur est le même, mais L(θ) n'est pas nul.",
        ),
    ),
    Wrong(
        "exponential_limit_log_likelihood",
        "rate_as_mean",
        lambda theta, t: math.log(t) - t * theta,
        Text(
            "The parameter θ is a rate, not the mean of an observation.",
            "Le paramètre θ est un taux, non la moyenne d'une observation.",
        ),
    ),
    Wrong(
        "divergence_bound",
        "one_trade",
        lambda delta: delta,
        Text(
            "The sample can flatter the estimate and wrong the true parameter at the same time.",
            "L'échantillon peut à la fois flatter l'estimation et desservir le vrai paramètre.",
        ),
    ),
    Wrong(
        "exponential_separation",
        "parabola",
        lambda theta, epsilon: epsilon**2 / (2 * theta**2),
        Text(
            "The parabola of question 2 is only the limit for a small ε.",
            "La parabole de la question 2 n'est que la limite pour ε petit.",
        ),
    ),
    Wrong(
        "exponential_separation",
        "steeper_side",
        lambda theta, epsilon: kl(theta, theta - epsilon if epsilon < theta else theta + epsilon),
        Text(
            "This takes the side of θ on which the divergence rises faster.",
            "C'est le côté de θ où la divergence monte le plus vite qui a été retenu.",
        ),
    ),
    Wrong(
        "divergence_bound",
        "capped",
        lambda delta: min(1, 2 * delta),
        Text(
            "A divergence is not a probability: it can exceed 1.",
            "Une divergence n'est pas une probabilité : elle peut dépasser 1.",
        ),
    ),
]
