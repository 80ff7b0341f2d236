from typing import Any

import numpy as np
from scipy.special import bdtr, betaincinv, chdtri, ndtri, stdtrit

from grader.authoring import Right, Sample, Text, Wrong


def around_mean(x: Sample, below: float, above: float | None = None, ddof: int = 1) -> Any:
    """The ends lie so many standard errors from the mean."""
    centre, error = x.mean(), x.std(ddof=ddof) / np.sqrt(len(x))
    return centre - below * error, centre + (below if above is None else above) * error


def student(x: Sample, tail: float) -> Any:
    return -stdtrit(len(x) - 1, tail)


def from_squares(x: Sample, left: float, right: float, degrees: int | None = None) -> Any:
    """`left` and `right` are the probabilities of lying wholly on that side of σ²."""
    squares, degrees = len(x) * x.var(), degrees or len(x) - 1
    return squares / chdtri(degrees, right), squares / chdtri(degrees, 1 - left)


def from_beta(k: int, n: int, tail: float, shift: float = 0.0) -> Any:
    low = betaincinv(k + shift, n - k + 1 - shift, tail) if k > 0 else 0
    return low, betaincinv(k + 1 - shift, n - k + shift, 1 - tail) if k < n else 1


def around_share(share: float, n: int, alpha: float) -> Any:
    margin = ndtri(1 - alpha / 2) * np.sqrt(share * (1 - share) / n)
    return share - margin, share + margin


def wald_mass(theta: float, n: int, alpha: float, plug_in: bool = True) -> Any:
    k = np.arange(n + 1)
    share = k / n if plug_in else theta
    holds = abs(k / n - theta) <= ndtri(1 - alpha / 2) * np.sqrt(share * (1 - share) / n)
    return np.diff(bdtr(k, n, theta), prepend=0) @ holds


def wilson(k: int, n: int, alpha: float) -> Any:
    z2 = ndtri(alpha / 2) ** 2
    margin = np.sqrt(z2 * (k * (n - k) / n + z2 / 4))
    return (k + z2 / 2 - margin) / (n + z2), (k + z2 / 2 + margin) / (n + z2)


def hoeffding(k: int, n: int, alpha: float) -> Any:
    margin = np.sqrt(np.log(2 / alpha) / (2 * n))
    return max(k / n - margin, 0), min(k / n + margin, 1)


def coin_tossed(x: Sample, alpha: float) -> Any:
    """One of two levels, chosen by a coin that is independent of the pivot."""
    share = 0.35 if x[0] > x[1] else 0.65
    return around_mean(x, student(x, share * alpha))


RIGHT = [
    Right(
        "known_variance_margin",
        "lower_tail",
        lambda sigma2, n, alpha: -ndtri(alpha / 2) * (sigma2 / n) ** 0.5,
    ),
    Right(
        "mean_interval",
        "conservative",
        lambda x, alpha: around_mean(x, 1.29 * student(x, alpha / 2)),
    ),
    Right(
        "mean_interval",
        "lopsided",
        lambda x, alpha: around_mean(x, student(x, 0.2 * alpha), student(x, 0.8 * alpha)),
    ),
    Right("mean_interval", "randomised", coin_tossed),
    Right(
        "variance_interval", "shorter", lambda x, alpha: from_squares(x, 0.9 * alpha, 0.1 * alpha)
    ),
    Right("variance_interval", "from_zero", lambda x, alpha: (0, from_squares(x, alpha, alpha)[1])),
    Right(
        "variance_interval",
        "conservative",
        lambda x, alpha: from_squares(x, 0.36 * alpha, 0.36 * alpha),
    ),
    Right("wald_coverage", "from_the_cdf", wald_mass),
    Right("proportion_interval", "conservative", lambda k, n, alpha: from_beta(k, n, 0.4 * alpha)),
    Right(
        "proportion_interval",
        "lopsided",
        lambda k, n, alpha: (from_beta(k, n, 0.4 * alpha)[0], from_beta(k, n, 0.6 * alpha)[1]),
    ),
    Right(
        "proportion_interval",
        "padded",
        lambda k, n, alpha: np.add(from_beta(k, n, alpha / 2), [-0.1 / n, 0.1 / n]),
    ),
]

ONE_TAIL = Text(
    "Each of the two tails gets α here, so the interval misses with probability 2α.",
    "Chacune des deux queues reçoit ici α : l'intervalle se trompe avec la probabilité 2α.",
)
DEGREES = Text(
    "The deviations from the sample mean add up to 0, which costs one degree of freedom.",
    "Les écarts à la moyenne empirique sont de somme nulle, ce qui coûte un degré de liberté.",
)
VARIANCE = Text(
    "A margin has the unit of the data: it takes a standard deviation, not a variance.",
    "Une marge a l'unité des données : il y faut un écart type, et non une variance.",
)
TOO_WIDE = Text(
    "Widening an interval makes it safe, but the width has a bound too.",
    "Élargir un intervalle le rend sûr, mais sa largeur est bornée elle aussi.",
)
LARGE_N = Text(
    "This rests on a normal approximation, which does not keep the level for every n and θ.",
    "Cela repose sur une approximation normale, qui ne tient pas le niveau pour tout n et tout θ.",
)

WRONG = [
    Wrong(
        "known_variance_margin",
        "one_tail",
        lambda sigma2, n, alpha: ndtri(1 - alpha) * np.sqrt(sigma2 / n),
        ONE_TAIL,
    ),
    Wrong(
        "known_variance_margin",
        "variance",
        lambda sigma2, n, alpha: ndtri(1 - alpha / 2) * sigma2 / np.sqrt(n),
        VARIANCE,
    ),
    Wrong(
        "mean_interval",
        "normal_quantile",
        lambda x, alpha: around_mean(x, ndtri(1 - alpha / 2)),
        Text(
            "The normal quantile takes σ as known. Estimating it makes the pivot's tails heavier.",
            "Le quantile normal suppose σ connu. L'estimer alourdit les queues de la loi du pivot.",
        ),
    ),
    Wrong(
        "mean_interval",
        "n_degrees",
        lambda x, alpha: around_mean(x, stdtrit(len(x), 1 - alpha / 2)),
        DEGREES,
    ),
    Wrong(
        "mean_interval",
        "divisor_n",
        lambda x, alpha: around_mean(x, student(x, alpha / 2), ddof=0),
        Text(
            "NumPy's std divides by n unless it is given ddof=1, so the interval is too short.",
            "Sans ddof=1, la fonction std de NumPy divise par n : l'intervalle est trop court.",
        ),
    ),
    Wrong(
        "mean_interval", "one_tail", lambda x, alpha: around_mean(x, student(x, alpha)), ONE_TAIL
    ),
    Wrong(
        "mean_interval",
        "variance",
        lambda x, alpha: around_mean(x, student(x, alpha / 2) * x.std(ddof=1)),
        VARIANCE,
    ),
    Wrong(
        "mean_interval",
        "too_wide",
        lambda x, alpha: around_mean(x, 1.5 * student(x, alpha / 2)),
        TOO_WIDE,
    ),
    Wrong(
        "variance_interval",
        "n_degrees",
        lambda x, alpha: from_squares(x, alpha / 2, alpha / 2, len(x)),
        DEGREES,
    ),
    Wrong(
        "variance_interval", "one_tail", lambda x, alpha: from_squares(x, alpha, alpha), ONE_TAIL
    ),
    Wrong(
        "variance_interval",
        "reversed",
        lambda x, alpha: from_squares(x, alpha / 2, alpha / 2)[::-1],
        Text(
            "The pivot falls as σ² grows, so its upper quantile gives the lower end.",
            "Le pivot décroît avec σ² : son quantile supérieur donne la borne inférieure.",
        ),
    ),
    Wrong(
        "variance_interval",
        "deviation",
        lambda x, alpha: np.sqrt(from_squares(x, alpha / 2, alpha / 2)),
        Text(
            "This is an interval for σ, and the question is about σ².",
            "C'est un intervalle pour σ, alors que la question porte sur σ².",
        ),
    ),
    Wrong(
        "variance_interval",
        "symmetric",
        lambda x, alpha: (
            x.var(ddof=1) * (1 + ndtri([alpha / 2, 1 - alpha / 2]) * np.sqrt(2 / (len(x) - 1)))
        ),
        Text(
            "In a small sample, the law of the sample variance is too skewed to "
            "pass for a normal one.",
            "Sur un petit échantillon, la loi de la variance empirique est loin d'être normale.",
        ),
    ),
    Wrong(
        "wald_coverage",
        "nominal",
        lambda theta, n, alpha: 1 - alpha,
        Text(
            "This is the limit as n grows. For a given n, add up the probabilities of the counts.",
            "C'est la limite quand n tend vers l'infini. À n fixé, sommez les probabilités des k.",
        ),
    ),
    Wrong(
        "wald_coverage",
        "true_variance",
        lambda theta, n, alpha: wald_mass(theta, n, alpha, plug_in=False),
        Text(
            "The interval does not know θ: its margin is computed from k/n.",
            "L'intervalle ne connaît pas θ : sa marge se calcule à partir de k/n.",
        ),
    ),
    Wrong(
        "proportion_interval", "wald", lambda k, n, alpha: around_share(k / n, n, alpha), LARGE_N
    ),
    Wrong(
        "proportion_interval",
        "wilson",
        wilson,
        Text(
            "Wilson's interval keeps its level on average over θ, but falls short at some values.",
            "L'intervalle de Wilson tient son niveau en moyenne sur θ, mais pas en chaque valeur.",
        ),
    ),
    Wrong(
        "proportion_interval",
        "jeffreys",
        lambda k, n, alpha: from_beta(k, n, alpha / 2, 0.5),
        Text(
            "This is a credible interval: its level holds on average over a prior, not at each θ.",
            "C'est un intervalle de crédibilité : son niveau ne vaut pas en chaque θ.",
        ),
    ),
    Wrong("proportion_interval", "one_tail", lambda k, n, alpha: from_beta(k, n, alpha), ONE_TAIL),
    Wrong(
        "proportion_interval",
        "hoeffding",
        hoeffding,
        Text(
            "Hoeffding's bound allows for the worst variance, and so is too wide near 0 and 1.",
            "L'inégalité de Hoeffding prévoit la pire variance : "
            "c'est trop large près de 0 et de 1.",
        ),
    ),
]
