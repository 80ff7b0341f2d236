from functools import partial
from typing import Any

import numpy as np
from scipy import integrate, optimize, special, stats

from grader.authoring import Right, Text, Vector, Wrong


def positive_part(x: Vector, times: float = 1, centre: Any = 0.0, lost: int = 2) -> Vector:
    gaps = x - centre
    return np.asarray(centre + max(0, 1 - times * (len(x) - lost) / (gaps @ gaps)) * gaps)


def harmonic_prior(x: Vector) -> Vector:
    shape, half = len(x) / 2, x @ x / 2
    share = special.gammainc(shape, half) / special.gammainc(shape - 1, half)
    return np.asarray((1 - share * (shape - 1) / half) * x)


def moment(t: float, h: float, power: int) -> float:
    def term(u: float) -> float:
        return float(np.exp(-(power * u**2 + (t - h * u) ** 2) / 2))

    return float(h * integrate.quad(term, -9, 9)[0] / h**power / (2 * np.pi) ** ((power + 1) / 2))


def by_slope(n: int) -> float:
    def slope(h: float) -> float:
        mean = (1 + h**2) ** -0.5
        square = -(2 + 2 * h**2) / (h**2 * (2 + h**2) ** 1.5)
        return float(-2 * h * mean**3 * (mean - 1 - mean / n) + square / n)

    return float(optimize.brentq(slope, 0.01, 3))


RIGHT = [
    Right("scaled_risk", "by_coordinate", lambda theta, c: sum(c**2 + (c * theta - theta) ** 2)),
    Right("shrinkage_estimate", "norm", lambda x: (x.size - 2) * np.linalg.norm(x) ** -2),
    Right("shrunk_means", "positive_part", positive_part),
    Right("shrunk_means", "largest_constant", partial(positive_part, times=2)),
    Right("shrunk_means", "constant_p", lambda x: (1 - len(x) / (x @ x)) * x),
    Right("shrunk_means", "towards_a_point", partial(positive_part, centre=0.3)),
    Right("shrunk_means", "towards_the_mean", lambda x: positive_part(x, 1, x.mean(), 3)),
    Right("shrunk_means", "harmonic_prior", harmonic_prior),
    Right("kde_bias", "quadrature", lambda t, h: moment(t, h, 1) - stats.norm.pdf(t)),
    Right("kde_term_variance", "quadrature", lambda t, h: moment(t, h, 2) - moment(t, h, 1) ** 2),
    Right("best_bandwidth", "root_of_slope", by_slope),
]

SMALL_H = Text(
    "This is the leading term for a small bandwidth. The exact value is asked for.",
    "C'est le terme dominant pour une fenêtre étroite. On demande la valeur exacte.",
)

WRONG = [
    Wrong(
        "scaled_risk",
        "one_variance",
        lambda theta, c: c**2 + (1 - c) ** 2 * theta @ theta,
        Text(
            "Each of the p coordinates adds its own variance.",
            "Chacune des p coordonnées apporte sa propre variance.",
        ),
    ),
    Wrong(
        "scaled_risk",
        "factor_not_squared",
        lambda theta, c: c * len(theta) + (1 - c) ** 2 * theta @ theta,
        Text(
            "Multiplying by c multiplies a variance by c².",
            "Multiplier une variable par c multiplie sa variance par c².",
        ),
    ),
    Wrong(
        "shrinkage_estimate",
        "plug_in",
        lambda x: len(x) / (x @ x),
        Text(
            "The inverse of an unbiased estimate is biased: the mean of 1/S is not 1/E(S).",
            "L'inverse d'un estimateur sans biais est biaisé : E(1/S) ne vaut pas 1/E(S).",
        ),
    ),
    Wrong(
        "shrinkage_estimate",
        "capped",
        lambda x: min(1, (len(x) - 2) / (x @ x)),
        Text(
            "Capping the estimate at 1 is sensible, but it brings a bias.",
            "Plafonner l'estimation à 1 est raisonnable, mais introduit un biais.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "unchanged",
        lambda x: x,
        Text("This is x itself, whose risk is p.", "C'est x lui-même, dont le risque vaut p."),
    ),
    Wrong(
        "shrunk_means",
        "fixed_factor",
        lambda x: 0.85 * x,
        Text(
            "A fixed factor has a bias that grows without bound. Shrink less when x is far from 0.",
            "Un facteur fixe donne un biais non borné. Contractez moins quand x est loin de 0.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "too_much",
        partial(positive_part, times=2.5),
        Text(
            "It shrinks too much: at some distance from 0, the bias outweighs the gain.",
            "La contraction est trop forte : à une certaine distance de 0, le biais l'emporte.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "too_little",
        lambda x: (1 - 1 / (x @ x)) * x,
        Text(
            "It beats x, but by too little. The shrinkage must grow with p.",
            "Elle fait mieux que x, mais de trop peu. La contraction doit croître avec p.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "norm_not_squared",
        lambda x: max(0, 1 - (len(x) - 2) / np.linalg.norm(x)) * x,
        Text(
            "Dividing by the norm, not by its square, moves x as much however far out it is.",
            "En divisant par la norme et non par son carré, on déplace x autant, même très loin.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "test_first",
        lambda x: x * (x @ x > len(x)),
        Text(
            "Choosing between 0 and x does well at 0 and far away, but badly in between.",
            "Choisir entre 0 et x réussit en 0 et très loin, mais échoue entre les deux.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "each_alone",
        lambda x: x * np.maximum(0, 1 - 1 / x**2),
        Text(
            "No coordinate can be improved on its own. The factor must depend on them all.",
            "Aucune coordonnée ne s'améliore isolément. Le facteur doit dépendre de toutes.",
        ),
    ),
    Wrong(
        "shrunk_means",
        "spread_for_norm",
        lambda x: max(0, 1 - (len(x) - 3) / (len(x) * x.var())) * x,
        Text(
            "The factor measures the distance to the mean of x, but shrinks towards 0.",
            "Le facteur mesure l'écart à la moyenne de x, mais la contraction se fait vers 0.",
        ),
    ),
    Wrong("kde_bias", "small_h", lambda t, h: h**2 * (t**2 - 1) * stats.norm.pdf(t) / 2, SMALL_H),
    Wrong(
        "kde_bias",
        "deviations_added",
        lambda t, h: stats.norm.pdf(t, 0, 1 + h) - stats.norm.pdf(t),
        Text(
            "In a sum of independent variables, the variances add up, not the deviations.",
            "Pour des variables indépendantes, on additionne les variances, non les écarts types.",
        ),
    ),
    Wrong(
        "kde_term_variance",
        "small_h",
        lambda t, h: stats.norm.pdf(t) / (2 * h * np.sqrt(np.pi)),
        SMALL_H,
    ),
    Wrong(
        "kde_term_variance",
        "mean_square",
        lambda t, h: moment(t, h, 2),
        Text(
            "This is the mean of the square. Subtract the square of the mean.",
            "C'est l'espérance du carré. Retranchez-en le carré de l'espérance.",
        ),
    ),
    Wrong("best_bandwidth", "small_h", lambda n: (np.sqrt(2) * n) ** -0.2, SMALL_H),
    Wrong(
        "best_bandwidth",
        "rule_of_thumb",
        lambda n: 1.06 * n**-0.2,
        Text(
            "This rule of thumb is for the error over the whole line, and for large n.",
            "Cette règle usuelle vise l'erreur intégrée sur toute la droite, pour n grand.",
        ),
    ),
]
