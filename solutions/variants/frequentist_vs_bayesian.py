import numpy as np
from scipy import integrate, optimize

from grader.bank.solutions import Right, Wrong
from grader.language import Text


def moment(order: int, k: int, n: int) -> float:
    return integrate.quad(lambda t: t ** (k + order) * (1 - t) ** (n - k), 0.25, 0.75)[0]


def optimised(k: int, n: int, low: float, high: float) -> object:
    return optimize.minimize_scalar(lambda t: -(t**k) * (1 - t) ** (n - k), bounds=(low, high)).x


RIGHT = [
    Right("coin_ml", "optimiser", lambda k, n: optimised(k, n, 0, 1)),
    Right("coin_mmse", "quadrature", lambda k, n: moment(1, k, n) / moment(0, k, n)),
    Right("coin_map", "optimiser", lambda k, n: optimised(k, n, 0.25, 0.75)),
    Right("all_heads_mmse", "quadrature", lambda n: moment(1, n, n) / moment(0, n, n)),
    Right("coin_mmse_limit", "median", lambda theta: sorted([0.25, theta, 0.75])[1]),
]

WHOLE_INTERVAL = Text(
    "This is the answer for a uniform prior on all of [0, 1].",
    "C'est la réponse pour un a priori uniforme sur [0, 1] tout entier.",
)
MODE = Text(
    "This is the posterior's mode, not its mean.",
    "C'est le mode de l'a posteriori, non sa moyenne.",
)

WRONG = [
    Wrong(
        "coin_ml",
        "clipped",
        lambda k, n: np.clip(k / n, 0.25, 0.75),
        Text(
            "Maximum likelihood knows nothing of the prior.",
            "Le maximum de vraisemblance ignore tout de l'a priori.",
        ),
    ),
    Wrong("coin_mmse", "whole_interval", lambda k, n: (k + 1) / (n + 2), WHOLE_INTERVAL),
    Wrong(
        "coin_mmse",
        "clipped_mean",
        lambda k, n: np.clip((k + 1) / (n + 2), 0.25, 0.75),
        Text(
            "Clipping a mean is not taking the mean of the truncated law.",
            "Écrêter une moyenne n'est pas prendre la moyenne de la loi tronquée.",
        ),
    ),
    Wrong(
        "coin_mmse",
        "not_normalised",
        lambda k, n: moment(1, k, n),
        Text(
            "The posterior has not been scaled to mass 1.",
            "L'a posteriori n'a pas été ramené à une masse 1.",
        ),
    ),
    Wrong("coin_map", "whole_interval", lambda k, n: k / n, WHOLE_INTERVAL),
    Wrong(
        "coin_map",
        "one_side",
        lambda k, n: min(k / n, 0.75),
        Text(
            "The prior's interval has two ends, and only one is respected.",
            "L'intervalle de l'a priori a deux bornes, et une seule est respectée.",
        ),
    ),
    Wrong("all_heads_mmse", "mode", lambda n: 0.75, MODE),
    Wrong(
        "all_heads_mmse",
        "from_zero",
        lambda n: 0.75 * (n + 1) / (n + 2),
        Text(
            "The integrals start at 0 instead of at the prior's lower end.",
            "Les intégrales partent de 0 et non de la borne inférieure de l'a priori.",
        ),
    ),
    Wrong(
        "coin_mmse_limit",
        "consistent",
        lambda theta: theta,
        Text(
            "No amount of data revives a value that the prior rules out.",
            "Aucune quantité de données ne rétablit une valeur que l'a priori exclut.",
        ),
    ),
]
