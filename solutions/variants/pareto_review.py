import math

import numpy as np
from scipy import integrate, optimize, stats

from grader.arrays import Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def total(x: Sample, u: float) -> float:
    return sum(math.log(size) - math.log(u) for size in x)


def optimised(x: Sample, u: float) -> float:
    found = optimize.minimize_scalar(
        lambda theta: theta * total(x, u) - len(x) * math.log(theta), bounds=(1e-3, 1e4)
    )
    return float(found.x)


def integrated_mean(x: Sample, u: float, alpha: float, lam: float) -> float:
    power, rate = alpha + len(x) - 1, lam + total(x, u)

    def moment(order: int) -> float:
        return integrate.quad(lambda s: s ** (power + order) * math.exp(-s), 0, math.inf)[0]

    return moment(1) / moment(0) / rate


RIGHT = [
    Right("ml", "optimiser", optimised),
    Right("ml", "library_fit", lambda x, u: stats.pareto.fit(x, floc=0, fscale=u)[0]),
    Right("survival", "library", lambda t, theta, u: stats.pareto.sf(t, theta, scale=u)),
    Right("log_ratio_cdf", "expm1", lambda t, theta: -math.expm1(-theta * t)),
    Right("ml_cdf", "inverse_gamma", lambda t, theta, n: stats.invgamma.cdf(t, n, scale=n * theta)),
    Right("ml_bias", "mean_minus_theta", lambda theta, n: n * theta / (n - 1) - theta),
    Right(
        "ml_mse",
        "variance_plus_bias",
        lambda theta, n: (n * theta / (n - 1)) ** 2 / (n - 2) + (theta / (n - 1)) ** 2,
    ),
    Right("unbiased", "scaled_optimiser", lambda x, u: (1 - 1 / len(x)) * optimised(x, u)),
    Right(
        "unbiased_variance",
        "library",
        lambda theta, n: stats.invgamma.var(n, scale=(n - 1) * theta),
    ),
    Right("fisher", "sum", lambda theta, n: sum([theta**-2] * n)),
    Right("ml_efficiency", "expanded", lambda n: (n * n - 3 * n + 2) / (n * n + 2 * n)),
    Right("unbiased_efficiency", "float32", lambda n: np.float32(1 - 2 / n)),
    Right(
        "posterior_density",
        "library",
        lambda theta, x, u, alpha, lam: stats.gamma.pdf(
            theta, alpha + len(x), scale=1 / (lam + total(x, u))
        ),
    ),
    Right("mmse", "quadrature", integrated_mean),
    Right("improper_mmse", "quadrature", lambda x, u, alpha: integrated_mean(x, u, alpha, 0)),
    Right("matching_alpha", "expanded", lambda c, n: c * n - n),
    Right(
        "survival",
        "quadrature",
        lambda t, theta, u: integrate.quad(
            lambda s: theta * u**theta / s ** (theta + 1), t, math.inf
        )[0],
    ),
    Right(
        "ml_efficiency",
        "gamma_function",
        lambda n: (
            1 / n / (1 + (n * n * math.gamma(n - 2) - 2 * n * math.gamma(n - 1)) / math.gamma(n))
        ),
    ),
]

NO_THRESHOLD = Text(
    "The threshold is missing: sizes count relative to u.",
    "Le seuil manque : les tailles comptent relativement à u.",
)
OTHER_TAIL = Text(
    "This is the probability of the complementary event.",
    "C'est la probabilité de l'événement contraire.",
)
RATE_AS_SCALE = Text(
    "A rate was used as a scale: one is the reciprocal of the other.",
    "Un taux a servi d'échelle : l'un est l'inverse de l'autre.",
)
NO_BIAS_TERM = Text(
    "This uses the variance alone. The estimator is biased, and its bias counts too.",
    "Seule la variance est prise en compte. L'estimateur est biaisé, et son biais compte aussi.",
)
BOUND_REACHED = Text(
    "This assumes that the estimator reaches the Cramér-Rao bound, which holds only in the limit.",
    "Cela suppose la borne de Cramér-Rao atteinte, ce qui n'est vrai qu'à la limite.",
)
MODE = Text(
    "This is the posterior's mode. Squared error is minimised by its mean.",
    "C'est le mode a posteriori. L'erreur quadratique est minimisée par la moyenne.",
)

WRONG = [
    Wrong("ml", "no_threshold", lambda x, u: len(x) / total(x, 1), NO_THRESHOLD),
    Wrong(
        "ml",
        "log_of_sum",
        lambda x, u: len(x) / math.log(sum(x / u)),
        Text(
            "The logarithm of a product is a sum of logarithms, not the logarithm of a sum.",
            "Le logarithme d'un produit est une somme de logarithmes, non celui d'une somme.",
        ),
    ),
    Wrong("survival", "other_tail", lambda t, theta, u: 1 - (u / t) ** theta, OTHER_TAIL),
    Wrong("survival", "no_threshold", lambda t, theta, u: t**-theta, NO_THRESHOLD),
    Wrong("log_ratio_cdf", "scale", lambda t, theta: 1 - math.exp(-t / theta), RATE_AS_SCALE),
    Wrong(
        "ml_cdf", "other_tail", lambda t, theta, n: stats.gamma.cdf(n * theta / t, n), OTHER_TAIL
    ),
    Wrong(
        "ml_cdf",
        "no_factor_n",
        lambda t, theta, n: stats.invgamma.cdf(t, n, scale=theta),
        Text(
            "This is the law of one over the sum of the Y. The estimator is a multiple of that.",
            "C'est la loi de l'inverse de la somme des Y. L'estimateur en est un multiple.",
        ),
    ),
    Wrong(
        "ml_bias",
        "unbiased",
        lambda theta, n: 0,
        Text(
            "The mean of a reciprocal is not the reciprocal of the mean.",
            "La moyenne d'un inverse n'est pas l'inverse de la moyenne.",
        ),
    ),
    Wrong(
        "ml_mse", "variance", lambda theta, n: (n * theta / (n - 1)) ** 2 / (n - 2), NO_BIAS_TERM
    ),
    Wrong("ml_mse", "bound", lambda theta, n: theta**2 / n, BOUND_REACHED),
    Wrong(
        "unbiased",
        "uncorrected",
        lambda x, u: len(x) / total(x, u),
        Text(
            "This is the ML estimate itself, which is too large on average.",
            "C'est l'estimation du maximum de vraisemblance elle-même, trop grande en moyenne.",
        ),
    ),
    Wrong("unbiased_variance", "bound", lambda theta, n: theta**2 / n, BOUND_REACHED),
    Wrong(
        "unbiased_variance",
        "factor_not_squared",
        lambda theta, n: n * theta**2 / ((n - 1) * (n - 2)),
        Text(
            "A factor comes out of a variance squared.", "Un facteur sort d'une variance au carré."
        ),
    ),
    Wrong(
        "fisher",
        "one_observation",
        lambda theta, n: 1 / theta**2,
        Text(
            "This is the information in one observation, not in the whole sample.",
            "C'est l'information d'une seule observation, non celle de tout l'échantillon.",
        ),
    ),
    Wrong("ml_efficiency", "efficient", lambda n: 1, BOUND_REACHED),
    Wrong("ml_efficiency", "variance", lambda n: (n - 1) ** 2 * (n - 2) / n**3, NO_BIAS_TERM),
    Wrong(
        "unbiased_efficiency",
        "upside_down",
        lambda n: n / (n - 2),
        Text(
            "The ratio is upside down: no unbiased estimator beats the bound.",
            "Le rapport est inversé : aucun estimateur sans biais ne bat la borne.",
        ),
    ),
    Wrong(
        "posterior_density",
        "sum_of_sizes",
        lambda theta, x, u, alpha, lam: stats.gamma.pdf(
            theta, alpha + len(x), scale=1 / (lam + sum(x))
        ),
        Text(
            "This is the update for exponential data. The sizes themselves are not exponential.",
            "C'est la mise à jour pour des données exponentielles, ce que les tailles ne sont pas.",
        ),
    ),
    Wrong(
        "posterior_density",
        "scale",
        lambda theta, x, u, alpha, lam: stats.gamma.pdf(
            theta, alpha + len(x), scale=lam + total(x, u)
        ),
        RATE_AS_SCALE,
    ),
    Wrong(
        "mmse", "mode", lambda x, u, alpha, lam: (alpha + len(x) - 1) / (lam + total(x, u)), MODE
    ),
    Wrong(
        "mmse",
        "scale",
        lambda x, u, alpha, lam: (alpha + len(x)) / (1 / lam + total(x, u)),
        RATE_AS_SCALE,
    ),
    Wrong("improper_mmse", "mode", lambda x, u, alpha: (alpha + len(x) - 1) / total(x, u), MODE),
    Wrong(
        "matching_alpha",
        "mode",
        lambda c, n: (c - 1) * n + 1,
        Text(
            "This matches the posterior's mode, not its mean.",
            "C'est le mode a posteriori qui est ainsi ajusté, et non la moyenne.",
        ),
    ),
    Wrong(
        "matching_alpha",
        "never_negative",
        lambda c, n: max(c - 1, 0) * n,
        Text(
            "An improper prior allows a negative α.", "Un a priori impropre autorise un α négatif."
        ),
    ),
    Wrong(
        "survival",
        "zero_at_threshold",
        lambda t, theta, u: (u / t) ** theta * (t > u),
        Text("Every size exceeds the threshold.", "Toutes les tailles dépassent le seuil."),
    ),
]
