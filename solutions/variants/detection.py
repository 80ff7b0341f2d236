from typing import Any

import numpy as np
from scipy.special import erfc, ndtr, ndtri

from grader.authoring import Right, Sample, Text, Vector, Wrong


def squares(x: Sample, means: Vector) -> Any:
    return (np.subtract.outer(means, x) ** 2).sum(axis=1)


def threshold(mu0: float, mu1: float, sigma2: float, n: int, p1: float) -> Any:
    return (mu1**2 - mu0**2 - 2 * sigma2 / n * np.log(p1 / (1 - p1))) / (2 * (mu1 - mu0))


def error(mu0: float, mu1: float, sigma2: float, n: int, p1: float, weight: float) -> Any:
    d = (mu1 - mu0) * np.sqrt(n / sigma2)
    tails = erfc((d / 2 + np.array([-1, 1]) * np.log(p1 / (1 - p1)) / d) / np.sqrt(2)) / 2
    return tails @ [1 - weight, weight]


def equal_heights(a: float, b: float, eps: float) -> Any:
    ratio = np.exp(-2 * b * eps / (a - 1))
    return eps * (1 + ratio) / (1 - ratio)


RIGHT = [
    Right(
        "map_decision",
        "products",
        lambda x, means, sigma2, prior: np.argmax(
            prior * np.exp(-squares(x, means) / (2 * sigma2))
        ),
    ),
    Right(
        "map_decision",
        "correlator",
        lambda x, means, sigma2, prior: np.argmax(
            means * x.sum() - len(x) * means**2 / 2 + sigma2 * np.log(prior)
        ),
    ),
    Right("map_threshold", "squares", threshold),
    Right(
        "error_probability",
        "by_distance",
        lambda mu0, mu1, sigma2, n, p1: error(mu0, mu1, sigma2, n, p1, p1),
    ),
    Right("roc", "upper_tails", lambda alpha, d: 1 - ndtr(ndtri(1 - alpha) - d)),
    Right("window_estimate", "equal_heights", equal_heights),
]

NO_PRIOR = Text(
    "This is the maximum-likelihood rule, which is the MAP rule only under an even prior.",
    "C'est la règle du maximum de vraisemblance, "
    "qui n'est celle du MAP que sous un a priori uniforme.",
)
ONE_VALUE = Text(
    "The mean of n observations has variance σ²/n, not σ².",
    "La moyenne de n observations a pour variance σ²/n, et non σ².",
)

WRONG = [
    Wrong(
        "map_decision",
        "no_prior",
        lambda x, means, sigma2, prior: squares(x, means).argmin(),
        NO_PRIOR,
    ),
    Wrong(
        "map_decision",
        "one_value",
        lambda x, means, sigma2, prior: np.argmax(
            np.log(prior) - (x.mean() - means) ** 2 / (2 * sigma2)
        ),
        ONE_VALUE,
    ),
    Wrong(
        "map_decision",
        "no_half",
        lambda x, means, sigma2, prior: np.argmax(np.log(prior) - squares(x, means) / sigma2),
        Text(
            "The exponent of a normal density is divided by 2σ², "
            "and that matters beside the prior.",
            "L'exposant d'une densité normale est divisé par 2σ², ce qui compte face à l'a priori.",
        ),
    ),
    Wrong(
        "map_decision",
        "no_logarithm",
        lambda x, means, sigma2, prior: np.argmax(prior - squares(x, means) / (2 * sigma2)),
        Text(
            "A log-likelihood is added to the logarithm of the prior, not to the prior.",
            "À une log-vraisemblance s'ajoute le logarithme de l'a priori, et non l'a priori.",
        ),
    ),
    Wrong("map_threshold", "midpoint", lambda mu0, mu1, sigma2, n, p1: (mu0 + mu1) / 2, NO_PRIOR),
    Wrong(
        "map_threshold",
        "one_value",
        lambda mu0, mu1, sigma2, n, p1: threshold(mu0, mu1, sigma2, 1, p1),
        ONE_VALUE,
    ),
    Wrong(
        "map_threshold",
        "odds_reversed",
        lambda mu0, mu1, sigma2, n, p1: threshold(mu0, mu1, sigma2, n, 1 - p1),
        Text(
            "The threshold moves away from the value that is more probable beforehand.",
            "Le seuil s'éloigne de la valeur la plus probable a priori.",
        ),
    ),
    Wrong(
        "error_probability",
        "midpoint",
        lambda mu0, mu1, sigma2, n, p1: error(mu0, mu1, sigma2, n, 0.5, p1),
        NO_PRIOR,
    ),
    Wrong(
        "error_probability",
        "unweighted",
        lambda mu0, mu1, sigma2, n, p1: error(mu0, mu1, sigma2, n, p1, 0.5),
        Text(
            "Each kind of error is weighted by the prior probability of the value "
            "that is then true.",
            "Chaque type d'erreur est pondéré par la probabilité a priori de la vraie valeur.",
        ),
    ),
    Wrong(
        "roc",
        "miss",
        lambda alpha, d: ndtr(ndtri(1 - alpha) - d),
        Text(
            "This is the probability of missing the signal.",
            "C'est la probabilité de manquer le signal.",
        ),
    ),
    Wrong(
        "roc",
        "two_sided",
        lambda alpha, d: ndtr(d + ndtri(alpha / 2)),
        Text(
            "The detector is one-sided: all false alarms lie in the upper tail.",
            "Le détecteur est unilatéral : "
            "toutes les fausses alarmes sont dans la queue de droite.",
        ),
    ),
    Wrong(
        "window_estimate",
        "mode",
        lambda a, b, eps: (a - 1) / b,
        Text(
            "The mode is only the limit as ε shrinks. A skewed density draws a wide window aside.",
            "Le mode n'est que la limite quand ε tend vers 0 : "
            "l'asymétrie décale une fenêtre large.",
        ),
    ),
]
