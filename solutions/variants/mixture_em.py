from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import optimize, special, stats

from grader.authoring import Matrix, Right, Sample, Text, Vector, Wrong


def joint(x: Sample, weight: float, mean0: float, mean1: float) -> Matrix:
    kernels = np.exp(-((x - [[mean0], [mean1]]) ** 2) / 2) / np.sqrt(2 * np.pi)
    return np.asarray([[1 - weight], [weight]] * kernels)


def height(x: Sample, *theta: float) -> float:
    return float(np.log(joint(x, *theta).sum(axis=0)).sum())


def shares(x: Sample, *theta: float) -> Matrix:
    return np.asarray(joint(x, *theta) / joint(x, *theta).sum(axis=0))


def refit(x: Sample, r: Matrix) -> Vector:
    return np.array([r[1].mean(), *(r @ x / np.maximum(r.sum(axis=1), 1e-300))])


def step(x: Sample, *theta: float) -> Vector:
    return refit(x, shares(x, *theta))


def climbed(x: Sample, starts: Iterable[Any], steps: int = 150) -> Vector:
    peaks = []
    for theta in starts:
        for _ in range(steps):
            theta = step(x, *theta)
        peaks.append(theta)
    return np.asarray(max(peaks, key=lambda peak: height(x, *peak)))


def simplex(x: Sample) -> list[float]:
    def cost(z: Vector) -> float:
        return -height(x, special.expit(z[0]), z[1], z[2])

    starts = [0, *np.quantile(x, [0.25, 0.75])], [-3, x.mean(), x.max()], [-3, x.mean(), x.min()]
    options: Any = {"xatol": 1e-6, "fatol": 1e-10}
    found = [optimize.minimize(cost, z, method="Nelder-Mead", options=options) for z in starts]
    z = min(found, key=lambda one: one.fun).x
    return [special.expit(z[0]), z[1], z[2]]


def best_cut(x: Sample) -> list[float]:
    parts = (np.split(np.sort(x), [cut]) for cut in range(1, len(x)))
    fits = ([len(high) / len(x), low.mean(), high.mean()] for low, high in parts)
    return max(fits, key=lambda fit: height(x, *fit))


RIGHT = [
    Right(
        "mixture_log_likelihood",
        "library",
        lambda x, weight, mean0, mean1: np.log(
            stats.norm.pdf(x[:, None], [mean0, mean1]) @ [1 - weight, weight]
        ).sum(),
    ),
    Right("responsibilities", "ratio", lambda *given: list(shares(*given)[1])),
    Right("em_step", "matrix", lambda *given: tuple(step(*given))),
    Right("mixture_ml", "simplex", simplex),
    Right(
        "mixture_ml",
        "higher_mean_first",
        lambda x: climbed(x, [(0.5, t + 1, t - 1) for t in np.linspace(x.min(), x.max(), 12)]),
    ),
]

SWAPPED = Text(
    "The weight is that of mean1, the component of label 1.",
    "Le poids est celui de mean1, la composante d'étiquette 1.",
)
HARD = Text(
    "Each point is given wholly to one component, as in k-means. EM shares it between the two.",
    "Chaque point est attribué à une seule composante, comme dans les k-moyennes. EM le partage.",
)
ONE_START = Text(
    "EM stops at a local maximum, which depends on its start. Try several, and keep the best.",
    "EM s'arrête à un maximum local, qui dépend du point de départ. Essayez-en plusieurs.",
)

WRONG = [
    Wrong(
        "mixture_log_likelihood",
        "swapped",
        lambda x, weight, mean0, mean1: height(x, weight, mean1, mean0),
        SWAPPED,
    ),
    Wrong(
        "mixture_log_likelihood",
        "mean_of_logarithms",
        lambda x, weight, mean0, mean1: np.sum(
            np.dot(stats.norm.logpdf(x[:, None], [mean0, mean1]), [1 - weight, weight])
        ),
        Text(
            "The densities are mixed, not their logarithms.",
            "Ce sont les densités que l'on mélange, et non leurs logarithmes.",
        ),
    ),
    Wrong(
        "mixture_log_likelihood",
        "one_label",
        lambda *given: np.log(joint(*given).max(axis=0)).sum(),
        Text(
            "The label is unknown: sum over its values, rather than keep the likelier.",
            "L'étiquette est inconnue : sommez sur ses valeurs, sans choisir la plus probable.",
        ),
    ),
    Wrong(
        "responsibilities",
        "label_zero",
        lambda *given: shares(*given)[0],
        Text(
            "These are the probabilities of label 0.", "Ce sont les probabilités de l'étiquette 0."
        ),
    ),
    Wrong(
        "responsibilities",
        "no_prior",
        lambda x, weight, mean0, mean1: shares(x, 0.5, mean0, mean1)[1],
        Text(
            "Bayes' rule weighs each density by the prior probability of its label.",
            "La formule de Bayes pondère chaque densité par la probabilité de son étiquette.",
        ),
    ),
    Wrong("em_step", "hard_labels", lambda x, *theta: refit(x, shares(x, *theta).round()), HARD),
    Wrong("em_step", "other_weight", lambda *given: step(*given) * [-1, 1, 1] + [1, 0, 0], SWAPPED),
    Wrong(
        "em_step",
        "over_n",
        lambda x, *theta: [step(x, *theta)[0], *shares(x, *theta) @ x / len(x)],
        Text(
            "A weighted mean is divided by the sum of its weights, not by n.",
            "Une moyenne pondérée se divise par la somme des poids, et non par n.",
        ),
    ),
    Wrong(
        "em_step",
        "new_weight_first",
        lambda x, *theta: [w := step(x, *theta)[0], *step(x, w, *theta[1:])[1:]],
        Text(
            "All three updates use the same responsibilities, those of the old parameter.",
            "Les trois mises à jour utilisent les mêmes responsabilités, celles du départ.",
        ),
    ),
    Wrong(
        "em_step",
        "sorted_means",
        lambda *given: [step(*given)[0], *sorted(step(*given)[1:])],
        Text(
            "Each component keeps its label, even if mean0 is the larger.",
            "Chaque composante garde son étiquette, même si mean0 est la plus grande.",
        ),
    ),
    Wrong("mixture_ml", "extremes", lambda x: climbed(x, [(0.5, x.min(), x.max())]), ONE_START),
    Wrong(
        "mixture_ml",
        "quartiles",
        lambda x: climbed(x, [(0.5, *np.quantile(x, [0.25, 0.75]))]),
        ONE_START,
    ),
    Wrong("mixture_ml", "hard_labels", best_cut, HARD),
]
