from typing import Any

import numpy as np

from grader.authoring import Matrix, Right, Sample, Text, Wrong


def whitened(x: Sample, H: Matrix, C: Matrix) -> Any:
    root = np.linalg.cholesky(C)
    return np.linalg.lstsq(np.linalg.solve(root, H), np.linalg.solve(root, x))[0]


def in_pairs(x: Sample) -> Any:
    return x[: len(x) // 2 * 2].reshape(-1, 2).T


def sandwich(H: Matrix, C: Matrix) -> Any:
    return np.linalg.pinv(H) @ C @ np.linalg.pinv(H).T


RIGHT = [
    Right(
        "combined_reading",
        "rough_weights",
        lambda x, variances: np.average(x, weights=0.5 ** np.log2(variances).round()),
    ),
    Right(
        "combined_reading",
        "softer_weights",
        lambda x, variances: np.average(x, weights=variances**-0.8),
    ),
    Right("two_heads_estimate", "disjoint_pairs", lambda x: in_pairs(x).prod(axis=0).mean()),
    Right("two_heads_estimate", "two_halves", lambda x: x[::2].mean() * x[1::2].mean()),
    Right("two_heads_estimate", "corrected", lambda x: x.mean() ** 2 - x.var(ddof=1) / len(x)),
    Right("quiet_estimate", "share_of_zeros", lambda x: np.mean(x == 0)),
    Right("quiet_estimate", "two_by_two", lambda x: np.mean(0.5 ** (x + np.roll(x, 1)))),
    Right("uniform_mvu", "mean_gap", lambda largest, n: largest + largest / n),
    Right(
        "uniform_mvu_variance",
        "moments",
        lambda theta, n: theta**2 * ((n + 1) ** 2 / (n * (n + 2)) - 1),
    ),
    Right("blue", "whitened", whitened),
    Right("blue_covariance", "inverses", lambda H, C: np.linalg.pinv(H.T @ np.linalg.inv(C) @ H)),
]

FEW = Text(
    "This is unbiased, but leaves most of the data unused.",
    "C'est sans biais, mais la plupart des données restent inutilisées.",
)
ORDINARY = Text(
    "Ordinary least squares are unbiased, but ignore which observations are noisy or correlated.",
    "Les moindres carrés ordinaires sont sans biais, mais ignorent la covariance du bruit.",
)

WRONG = [
    Wrong(
        "combined_reading",
        "plain_mean",
        lambda x, variances: x.mean(),
        Text(
            "The plain mean is unbiased, but trusts a noisy sensor as much as a precise one.",
            "La moyenne simple est sans biais, mais se fie autant à un capteur bruité qu'à un bon.",
        ),
    ),
    Wrong(
        "combined_reading",
        "deviations",
        lambda x, variances: np.average(x, weights=variances**-0.5),
        Text(
            "Weights in 1/σ still give too much say to the noisy sensors.",
            "Des poids en 1/σ accordent encore trop d'importance aux capteurs bruités.",
        ),
    ),
    Wrong("combined_reading", "best_sensor", lambda x, variances: x[variances.argmin()], FEW),
    Wrong(
        "combined_reading",
        "not_normalised",
        lambda x, variances: np.mean(x / variances),
        Text(
            "The weights must add up to 1, or the estimate is biased.",
            "La somme des poids doit valoir 1, sans quoi l'estimation est biaisée.",
        ),
    ),
    Wrong(
        "two_heads_estimate",
        "plug_in",
        lambda x: x.mean() ** 2,
        Text(
            "The mean of a square exceeds the square of the mean, by the variance.",
            "L'espérance d'un carré dépasse le carré de l'espérance, l'écart étant la variance.",
        ),
    ),
    Wrong("two_heads_estimate", "first_pair", lambda x: x[0] * x[1], FEW),
    Wrong(
        "two_heads_estimate",
        "overlapping",
        lambda x: np.mean(x[0] * x[1:]),
        Text(
            "Every product shares the first toss, whose noise is never averaged out.",
            "Tous les produits partagent le premier lancer, dont l'aléa n'est jamais moyenné.",
        ),
    ),
    Wrong(
        "quiet_estimate",
        "plug_in",
        lambda x: np.exp(-x.mean()),
        Text(
            "The exponential is convex, so this is too large on average, by Jensen's inequality.",
            "L'exponentielle est convexe : d'après l'inégalité de Jensen, "
            "c'est trop grand en moyenne.",
        ),
    ),
    Wrong("quiet_estimate", "first_count", lambda x: x[0] == 0, FEW),
    Wrong(
        "quiet_estimate",
        "all_quiet",
        lambda x: x.sum() == 0,
        Text(
            "This is unbiased for the probability that all n minutes are quiet, not just one.",
            "Cela estime sans biais la probabilité que les n minutes soient calmes, "
            "et non une seule.",
        ),
    ),
    Wrong(
        "uniform_mvu",
        "ml",
        lambda largest, n: largest,
        Text(
            "The largest observation is always below θ, so it is biased.",
            "La plus grande observation est toujours inférieure à θ : elle est donc biaisée.",
        ),
    ),
    Wrong(
        "uniform_mvu_variance",
        "twice_the_mean",
        lambda theta, n: theta**2 / (3 * n),
        Text(
            "This is the variance of twice the sample mean, which is unbiased but far noisier.",
            "C'est la variance du double de la moyenne, sans biais mais bien plus dispersé.",
        ),
    ),
    Wrong(
        "uniform_mvu_variance",
        "formal_bound",
        lambda theta, n: theta**2 / n,
        Text(
            "The support moves with θ, so no Cramér-Rao bound applies.",
            "Le support dépend de θ : aucune borne de Cramér-Rao ne s'applique.",
        ),
    ),
    Wrong("blue", "ordinary", lambda x, H, C: np.linalg.pinv(H) @ x, ORDINARY),
    Wrong(
        "blue",
        "diagonal",
        lambda x, H, C: whitened(x, H, np.diag(np.diag(C))),
        Text(
            "This weights by the variances, and leaves out the correlations.",
            "Cela pondère selon les variances, et oublie les corrélations.",
        ),
    ),
    Wrong("blue_covariance", "ordinary", sandwich, ORDINARY),
]
