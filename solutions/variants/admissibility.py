import math

import numpy as np
from scipy import special

from grader.bank.solutions import Right, Wrong
from grader.language import Text


def towards_the_middle(m: float, n: int, sigma2: float) -> float:
    return 0.5 + (m - 0.5) / (1 + 4 * sigma2 / n)


def flat_prior_mean(m: float, n: int, sigma2: float) -> float:
    """In weak noise it only ties with the sample mean, even at the ends of the interval."""
    spread = math.sqrt(sigma2 / n)
    near = min(m, 1 - m)  # by symmetry, so that both normal tails are the small ones
    ends = np.array([near, near - 1]) / spread
    heights, masses = np.exp(-(ends**2) / 2) / math.sqrt(2 * math.pi), special.ndtr(ends)
    pull = spread * (heights[0] - heights[1]) / (masses[0] - masses[1])
    return float(m + math.copysign(pull, 0.5 - m))


RIGHT = [
    Right("mean_mse", "standard_error", lambda n, sigma2: math.sqrt(sigma2 / n) ** 2),
    Right("beats_first", "first_two", lambda x: (x[0] + x[1]) / 2),
    Right("beats_first", "unequal_weights", lambda x: np.float32(0.9 * x[0] + 0.1 * x[-1])),
    Right("beats_mean", "shrunk_to_the_middle", towards_the_middle),
    Right("beats_mean", "flat_prior_mean", flat_prior_mean),
    Right("beats_mean", "one_side", lambda m, n, sigma2: max(m, -0.5)),
    Right("constant_mse", "expanded", lambda theta, c: theta**2 - 2 * c * theta + c**2),
    Right("witness", "float32", lambda c: np.float32(c)),
]

WRONG = [
    Wrong(
        "mean_mse",
        "one_observation",
        lambda n, sigma2: sigma2,
        Text(
            "This is the risk of a single observation. Averaging lowers it.",
            "C'est le risque d'une seule observation. Moyenner le réduit.",
        ),
    ),
    Wrong(
        "beats_first",
        "second",
        lambda x: x[1],
        Text(
            "Another single observation has exactly the same risk: it is never better.",
            "Une autre observation isolée a exactement le même risque : "
            "elle n'est jamais meilleure.",
        ),
    ),
    Wrong(
        "beats_first",
        "midrange",
        lambda x: (x.min() + x.max()) / 2,
        Text(
            "The midrange is ruined by rare outlying values, and the law may have some.",
            "Le milieu de l'étendue est ruiné par de rares valeurs extrêmes, "
            "que la loi peut avoir.",
        ),
    ),
    Wrong(
        "beats_first",
        "slightly_shrunk",
        lambda x: 0.999 * x.mean(),
        Text(
            "However slight the shrinking, its bias outweighs the noise when θ is far from 0.",
            "Si légère que soit la contraction, "
            "son biais l'emporte sur le bruit quand θ est loin de 0.",
        ),
    ),
    Wrong(
        "beats_mean",
        "kept_off_the_ends",
        lambda m, n, sigma2: min(max(m, 0.01), 0.99),
        Text(
            "θ may be 0 or 1. An estimator that never comes near them loses there in weak noise.",
            "θ peut valoir 0 ou 1. Un estimateur qui s'en tient à distance y perd en bruit faible.",
        ),
    ),
    Wrong(
        "beats_mean",
        "shrunk_to_zero",
        lambda m, n, sigma2: 0.9 * m,
        Text(
            "Shrinking towards 0 helps near 0, "
            "but near 1 its bias costs more than a weak noise does.",
            "Contracter vers 0 aide près de 0, "
            "mais près de 1 le biais coûte plus qu'un bruit faible.",
        ),
    ),
    Wrong(
        "beats_mean",
        "constant",
        lambda m, n, sigma2: 0.5,
        Text(
            "A constant wins near its own value only. It must be no worse at every θ.",
            "Une constante ne gagne que près de sa valeur. Il faut ne perdre pour aucun θ.",
        ),
    ),
    Wrong(
        "beats_mean",
        "mean",
        lambda m, n, sigma2: m,
        Text(
            "This is the sample mean itself. Use what you know about θ.",
            "C'est la moyenne empirique elle-même. Servez-vous de ce que vous savez de θ.",
        ),
    ),
    Wrong(
        "constant_mse",
        "variance",
        lambda theta, c: 0,
        Text(
            "A constant has no variance, but it has a bias.",
            "Une constante n'a pas de variance, mais elle a un biais.",
        ),
    ),
    Wrong(
        "witness",
        "edge",
        lambda c: 0,
        Text(
            "At an end of the interval the constant is easy to beat. Look where it does best.",
            "Au bord de l'intervalle, la constante est facile à battre. "
            "Cherchez où elle fait le mieux.",
        ),
    ),
    Wrong(
        "beats_first",
        "all_but_the_first",
        lambda x: x[1:].mean(),
        Text(
            "With two observations this is a single one, which only ties with the first.",
            "Avec deux observations, il n'en reste qu'une, qui ne fait qu'égaler la première.",
        ),
    ),
    Wrong(
        "beats_mean",
        "barely_off_the_ends",
        lambda m, n, sigma2: min(max(m, 0.001), 0.999),
        Text(
            "In a large sample the mean is precise enough for a tiny margin to cost.",
            "Sur un grand échantillon, la moyenne est si précise qu'une marge infime coûte.",
        ),
    ),
]
