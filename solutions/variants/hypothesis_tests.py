from typing import Any

import numpy as np
from scipy.special import (
    betainc,
    chdtrc,
    chdtri,
    gammaincinv,
    nctdtr,
    ndtr,
    ndtri,
    stdtr,
    stdtrit,
    xlogy,
)

from grader.authoring import Right, Sample, Text, Wrong


def t_statistic(x: Sample, y: Sample, ddof: int = 1) -> Any:
    n, m = len(x), len(y)
    pooled = ((n - 1) * x.var(ddof=ddof) + (m - 1) * y.var(ddof=ddof)) / (n + m - 2)
    return (x.mean() - y.mean()) / np.sqrt(pooled / n + pooled / m)


def upper_tail(x: Sample, y: Sample) -> Any:
    return stdtr(len(x) + len(y) - 2, -t_statistic(x, y))


def pooled(x: Sample, y: Sample, lost: int = 2, ddof: int = 1) -> Any:
    return 2 * stdtr(len(x) + len(y) - lost, -abs(t_statistic(x, y, ddof)))


def normal(x: Sample, y: Sample) -> Any:
    return 2 * ndtr(-abs(t_statistic(x, y)))


def welch(x: Sample, y: Sample) -> Any:
    a, b = x.var(ddof=1) / len(x), y.var(ddof=1) / len(y)
    degrees = (a + b) ** 2 / (a**2 / (len(x) - 1) + b**2 / (len(y) - 1))
    return 2 * stdtr(degrees, -abs(x.mean() - y.mean()) / np.sqrt(a + b))


def unexplained(x: Sample, y: Sample) -> Any:
    """The share of the sum of squares that lies within the two samples."""
    both = np.concatenate([x, y])
    return (len(x) * x.var() + len(y) * y.var()) / (len(both) * both.var())


def permutation_where_large(x: Sample, y: Sample, alpha: float) -> Any:
    """Two small samples have too few splits for a permutation test to have the power."""
    if min(len(x), len(y)) < 6:
        return pooled(x, y) <= alpha
    both = np.concatenate([x, y]) - np.concatenate([x, y]).mean()
    rng = np.random.default_rng(both.view(np.uint64))
    sums = rng.permuted(np.tile(both, (399, 1)), axis=1)[:, : len(x)].sum(axis=1)
    return (1 + np.sum(abs(sums) >= abs(both[: len(x)].sum()) * (1 - 1e-9))) / 400 <= alpha


def shifted_power(effect: float, n: int, alpha: float) -> Any:
    return stdtr(n - 1, effect * np.sqrt(n) - stdtrit(n - 1, 1 - alpha))


def deviance(x: Sample, theta0: float) -> Any:
    return 2 * (xlogy(x.sum(), x.mean() / theta0) - x.sum() + len(x) * theta0)


RIGHT = [
    Right(
        "lifetime_threshold",
        "chi_squared",
        lambda theta0, n, alpha: chdtri(2 * n, 1 - alpha) / (2 * theta0),
    ),
    Right(
        "t_power",
        "mirrored",
        lambda effect, n, alpha: nctdtr(n - 1, -effect * n**0.5, stdtrit(n - 1, alpha)),
    ),
    Right(
        "two_sample_p_value",
        "analysis_of_variance",
        lambda x, y: betainc((len(x) + len(y)) / 2 - 1, 0.5, unexplained(x, y)),
    ),
    Right("same_mean_rejects", "conservative", lambda x, y, alpha: pooled(x, y) < 0.8 * alpha),
    Right(
        "same_mean_rejects",
        "lopsided",
        lambda x, y, alpha: not 0.58 * alpha < upper_tail(x, y) < 1 - 0.42 * alpha,
    ),
    Right(
        "same_mean_rejects",
        "randomised",
        lambda x, y, alpha: pooled(x, y) < alpha * (0.6 if x[0] > x[1] else 1.4),
    ),
    Right("same_mean_rejects", "permutation", permutation_where_large),
    Right("poisson_ratio", "from_the_sum", deviance),
]

KNOWN = Text(
    "The normal law takes σ as known. Estimating it makes the statistic's tails heavier.",
    "La loi normale suppose σ connu. L'estimer alourdit les queues de la loi de la statistique.",
)
WELCH = Text(
    "This is Welch's test, an approximation for unequal variances. Here they are equal: pool them.",
    "C'est le test approché de Welch, pour des variances inégales. Ici, elles sont égales.",
)
DEGREES = Text(
    "Two means are estimated, and each costs one degree of freedom.",
    "Deux moyennes sont estimées, et chacune coûte un degré de liberté.",
)
DIVISOR = Text(
    "NumPy's var divides by the sample size unless it is given ddof=1.",
    "Sans ddof=1, la fonction var de NumPy divise par la taille de l'échantillon.",
)
ONE_SIDE = Text(
    "This looks at one tail. The means may differ in either direction.",
    "Cela ne regarde qu'une queue, alors que les moyennes peuvent différer dans les deux sens.",
)

WRONG = [
    Wrong(
        "lifetime_threshold",
        "upper_tail",
        lambda theta0, n, alpha: gammaincinv(n, 1 - alpha) / theta0,
        Text(
            "A higher rate makes lifetimes shorter, so the test rejects in the lower tail.",
            "Un taux plus élevé raccourcit les durées : le test rejette dans la queue de gauche.",
        ),
    ),
    Wrong(
        "lifetime_threshold",
        "scale",
        lambda theta0, n, alpha: gammaincinv(n, alpha) * theta0,
        Text(
            "θ is a rate: the scale of the gamma law is its reciprocal.",
            "θ est un taux : le paramètre d'échelle de la loi gamma en est l'inverse.",
        ),
    ),
    Wrong(
        "t_power",
        "known_variance",
        lambda effect, n, alpha: ndtr(effect * n**0.5 + ndtri(alpha)),
        KNOWN,
    ),
    Wrong(
        "t_power",
        "shifted",
        shifted_power,
        Text(
            "The shift is divided by S too, so the law is not a shifted Student law.",
            "Le décalage est lui aussi divisé par S : ce n'est pas une loi de Student translatée.",
        ),
    ),
    Wrong(
        "t_power",
        "two_sided",
        lambda effect, n, alpha: nctdtr(n - 1, -effect * n**0.5, stdtrit(n - 1, alpha / 2)),
        Text(
            "This test is one-sided: all of α goes to the upper tail.",
            "Ce test est unilatéral : α revient tout entier à la queue de droite.",
        ),
    ),
    Wrong("two_sample_p_value", "normal", normal, KNOWN),
    Wrong("two_sample_p_value", "welch", welch, WELCH),
    Wrong("two_sample_p_value", "degrees", lambda x, y: pooled(x, y, lost=1), DEGREES),
    Wrong("two_sample_p_value", "divisor", lambda x, y: pooled(x, y, ddof=0), DIVISOR),
    Wrong("two_sample_p_value", "one_tail", lambda x, y: pooled(x, y) / 2, ONE_SIDE),
    Wrong("same_mean_rejects", "normal", lambda x, y, alpha: normal(x, y) < alpha, KNOWN),
    Wrong("same_mean_rejects", "welch", lambda x, y, alpha: welch(x, y) < alpha, WELCH),
    Wrong(
        "same_mean_rejects", "degrees", lambda x, y, alpha: pooled(x, y, lost=1) < alpha, DEGREES
    ),
    Wrong(
        "same_mean_rejects", "divisor", lambda x, y, alpha: pooled(x, y, ddof=0) < alpha, DIVISOR
    ),
    Wrong("same_mean_rejects", "one_side", lambda x, y, alpha: upper_tail(x, y) < alpha, ONE_SIDE),
    Wrong(
        "same_mean_rejects",
        "alpha_each_side",
        lambda x, y, alpha: pooled(x, y) < 2 * alpha,
        Text(
            "Each of the two tails gets α here, so the level is 2α.",
            "Chacune des deux queues reçoit ici α : le niveau vaut 2α.",
        ),
    ),
    Wrong(
        "same_mean_rejects",
        "halved_twice",
        lambda x, y, alpha: pooled(x, y) < alpha / 2,
        Text(
            "A two-sided p-value counts both tails already: compare it with α, not α/2.",
            "Une p-valeur bilatérale compte déjà les deux queues : comparez-la à α, et non à α/2.",
        ),
    ),
    Wrong(
        "same_mean_rejects",
        "wilks",
        lambda x, y, alpha: chdtrc(1, -(len(x) + len(y)) * np.log(unexplained(x, y))) < alpha,
        Text(
            "The χ² law of a likelihood ratio is a limit, and these samples are too small for it.",
            "La loi du χ² n'est que la limite de celle du rapport : "
            "ces échantillons sont trop petits.",
        ),
    ),
    Wrong(
        "poisson_ratio",
        "no_factor",
        lambda x, theta0: deviance(x, theta0) / 2,
        Text(
            "The statistic is twice the difference of the log-likelihoods.",
            "La statistique est le double de la différence des log-vraisemblances.",
        ),
    ),
    Wrong(
        "poisson_ratio",
        "score",
        lambda x, theta0: len(x) * (x.mean() - theta0) ** 2 / theta0,
        Text(
            "This is the score statistic, which only approximates the ratio near θ₀.",
            "C'est la statistique du score, qui n'approche le rapport qu'au voisinage de θ₀.",
        ),
    ),
]
