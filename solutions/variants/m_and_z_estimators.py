import math
import statistics
from itertools import pairwise

import numpy as np
from numpy.polynomial import Polynomial
from scipy import optimize, special

from grader.arrays import Sample, Vector
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def polynomial_roots(x: Sample) -> Vector:
    """Clearing the denominators of the likelihood leaves a polynomial."""
    product = Polynomial([1.0])
    for value in x:
        product *= Polynomial([1 + value**2, -2 * value, 1])
    roots = product.deriv().roots()
    return np.sort(roots[np.abs(roots.imag) < 1e-6].real)


def cauchy_contrast(x: Sample, t: float | Vector) -> Vector:
    return np.asarray(np.log1p(np.subtract.outer(t, x) ** 2).sum(axis=-1))


def slope(t: float, x: Sample) -> float:
    return float(((x - t) / (1 + (x - t) ** 2)).sum())


def on_coarse_grid(x: Sample) -> list[float]:
    cells = pairwise(np.arange(-21, 21, 0.25))
    return [optimize.brentq(slope, a, b, (x,)) for a, b in cells if slope(a, x) * slope(b, x) < 0]


def from_best_reading(x: Sample) -> float:
    start = x[cauchy_contrast(x, x).argmin()]
    return float(min(polynomial_roots(x), key=lambda t: abs(t - start)))


def likelihood_slope(x: Sample, t: float) -> float:
    likelihood = np.exp((special.xlogy(x, t) - t - special.gammaln(x + 1)).sum())
    return float(likelihood * (x.sum() / t - len(x)))


def zoomed(x: Sample) -> float:
    coarse = np.arange(-20, 20, 0.02)
    fine = coarse[cauchy_contrast(x, coarse).argmin()] + np.linspace(-0.02, 0.02, 801)
    return float(fine[cauchy_contrast(x, fine).argmin()])


def logistic_optimum(x: Sample, lam: float) -> float:
    def contrast(t: float) -> float:
        return float(np.logaddexp(0, (1 - 2 * x) * t).sum() + lam * t**2 / 2)

    return float(optimize.minimize_scalar(contrast, bounds=(-30, 30)).x)


def log_odds(x: Sample) -> float | None:
    ones, zeros = sum(x), sum(1 - x)
    return math.log(ones / zeros) if ones and zeros else None


RIGHT = [
    Right("square_estimate", "library", statistics.fmean),
    Right("absolute_estimate", "lower_median", statistics.median_low),
    Right("absolute_estimate", "upper_median", statistics.median_high),
    Right(
        "huber_estimate",
        "optimiser",
        lambda x, c: (
            optimize.minimize_scalar(
                lambda t: special.huber(c, x - t).sum(), bounds=(min(x), max(x))
            ).x
        ),
    ),
    Right("poisson_psi", "residuals", lambda x, t: sum(x - t)),
    Right("poisson_psi", "logarithms", lambda x, t: 1e-9 * math.log(t / x.mean())),
    Right("poisson_psi", "likelihood_slope", likelihood_slope),
    Right("cauchy_roots", "polynomial", lambda x: list(polynomial_roots(x)[::-1])),
    Right("cauchy_ml", "grid", zoomed),
    Right("log_odds_estimate", "counts", log_odds),
    Right("penalised_estimate", "optimiser", logistic_optimum),
]

AVERAGE = Text(
    "The average minimises the squared loss only. This loss gives outliers less say.",
    "La moyenne ne minimise que la perte quadratique. Cette perte-ci écoute moins les extrêmes.",
)
MEDIAN = Text(
    "The median minimises the absolute loss, and in general no other.",
    "La médiane minimise la perte absolue, et en général aucune autre.",
)
LOWER_PEAK = Text(
    "This is a root of the likelihood equation, but not always the highest peak.",
    "C'est un zéro de l'équation de vraisemblance, mais pas toujours le plus haut sommet.",
)

WRONG = [
    Wrong("square_estimate", "median", np.median, MEDIAN),
    Wrong("absolute_estimate", "average", np.mean, AVERAGE),
    Wrong("huber_estimate", "average", lambda x, c: x.mean(), AVERAGE),
    Wrong("huber_estimate", "median", lambda x, c: np.median(x), MEDIAN),
    Wrong(
        "huber_estimate",
        "clipped_readings",
        lambda x, c: np.clip(x, -c, c).mean(),
        Text(
            "The threshold applies to the distance from t, not to the readings themselves.",
            "Le seuil s'applique à l'écart à t, non aux mesures elles-mêmes.",
        ),
    ),
    Wrong(
        "poisson_psi",
        "zero",
        lambda x, t: 0,
        Text(
            "A function that is zero everywhere singles out no estimate.",
            "Une fonction nulle partout ne désigne aucune estimation.",
        ),
    ),
    Wrong(
        "poisson_psi",
        "contrast",
        lambda x, t: sum(t - x * math.log(t)),
        Text(
            "This is the contrast, which is smallest at the estimate but need not vanish there.",
            "C'est le contraste, qui est minimal à l'estimation sans avoir à s'y annuler.",
        ),
    ),
    Wrong(
        "poisson_psi",
        "counted_once",
        lambda x, t: 1 - sum(x) / t,
        Text(
            "The term that is free of the data comes once for each observation, not once in all.",
            "Le terme sans les données revient à chaque observation, et non une seule fois.",
        ),
    ),
    Wrong(
        "cauchy_roots",
        "peaks_only",
        lambda x: polynomial_roots(x)[::2],
        Text(
            "The derivative also vanishes in each valley between two peaks.",
            "La dérivée s'annule aussi dans chaque creux entre deux sommets.",
        ),
    ),
    Wrong(
        "cauchy_roots",
        "first_root",
        lambda x: polynomial_roots(x)[:1],
        Text(
            "The search stops at the first root, and there may be others.",
            "La recherche s'arrête au premier zéro, et il peut y en avoir d'autres.",
        ),
    ),
    Wrong(
        "cauchy_roots",
        "coarse_grid",
        on_coarse_grid,
        Text(
            "Two roots that fall between the same two points of a grid leave no change of sign.",
            "Deux zéros situés entre les deux mêmes points d'une grille ne laissent voir aucun "
            "changement de signe.",
        ),
    ),
    Wrong("cauchy_ml", "from_best_reading", from_best_reading, LOWER_PEAK),
    Wrong("cauchy_ml", "first_root", lambda x: polynomial_roots(x)[0], LOWER_PEAK),
    Wrong(
        "cauchy_ml",
        "nearest_to_median",
        lambda x: min(polynomial_roots(x), key=lambda t: abs(t - np.median(x))),
        LOWER_PEAK,
    ),
    Wrong(
        "log_odds_estimate",
        "large_value",
        lambda x: logistic_optimum(x, 0),
        Text(
            "When the data are all alike the contrast falls for ever. The search merely gave up.",
            "Si les données sont toutes égales, le contraste décroît sans fin. La recherche a "
            "simplement abandonné.",
        ),
    ),
    Wrong(
        "penalised_estimate",
        "none_when_alike",
        lambda x, lam: logistic_optimum(x, lam) if 0 < x.mean() < 1 else None,
        Text(
            "The penalty makes the contrast rise on both sides, even when the data are all alike.",
            "La pénalité fait remonter le contraste des deux côtés, même à données toutes égales.",
        ),
    ),
    Wrong(
        "penalised_estimate",
        "penalty_for_each",
        lambda x, lam: logistic_optimum(x, len(x) * lam),
        Text(
            "The penalty is added once to the total, not once for each observation.",
            "La pénalité s'ajoute une fois au total, et non pour chaque observation.",
        ),
    ),
]
