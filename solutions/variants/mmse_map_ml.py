import statistics

import numpy as np
from scipy import integrate, optimize, stats

from grader.arrays import Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def weighted(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float:
    weight = len(x) * prior_var / (len(x) * prior_var + sigma2)
    return float(weight * x.mean() + (1 - weight) * prior_mean)


def optimised_mode(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> object:
    return optimize.minimize_scalar(
        lambda theta: sum((x - theta) ** 2) / sigma2 + (theta - prior_mean) ** 2 / prior_var
    ).x


def integrated_rate(x: Sample, alpha: float, beta: float) -> float:
    def moment(order: int) -> float:
        power, rate = alpha + len(x) - 1 + order, beta + sum(x)
        return integrate.quad(lambda s: s**power * np.exp(-s), 0, np.inf)[0] / rate**order

    return moment(1) / moment(0)


def beta_mode(x: Sample, alpha: float, beta: float) -> float | None:
    up, down = alpha - 1 + sum(x), beta - 1 + sum(1 - x)
    return up / (up + down) if up >= 0 and down >= 0 else None


def gridded_mean(x: Sample, sigma2: float, bound: float) -> object:
    grid = bound * (np.arange(2000) - 999.5) / 1000
    return np.average(grid, weights=np.exp(-len(x) * (grid - x.mean()) ** 2 / (2 * sigma2)))


def squares(x: Sample, mu: float) -> float:
    return float((x - mu) @ (x - mu))


RIGHT = [
    Right("normal_mean_mmse", "weighted_average", weighted),
    Right("normal_mean_map", "optimiser", optimised_mode),
    Right("normal_mean_ml", "statistics_module", lambda x, sigma2: statistics.fmean(x)),
    Right("normal_mean_limit_variance", "float32", lambda theta, sigma2: np.float32(sigma2)),
    Right(
        "normal_variance_mmse",
        "library",
        lambda x, mu, alpha, beta: stats.invgamma.mean(
            alpha + len(x) / 2, scale=beta + squares(x, mu) / 2
        ),
    ),
    Right(
        "normal_variance_map",
        "halves",
        lambda x, mu, alpha, beta: (beta + squares(x, mu) / 2) / (alpha + len(x) / 2 + 1),
    ),
    Right("normal_variance_ml", "dot_product", lambda x, mu: squares(x, mu) / len(x)),
    Right(
        "normal_variance_limit_variance",
        "chi_squared",
        lambda theta, mu: stats.chi2.var(1, scale=theta),
    ),
    Right(
        "exponential_rate_mmse",
        "library",
        lambda x, alpha, beta: stats.gamma.mean(alpha + len(x), scale=1 / (beta + sum(x))),
    ),
    Right(
        "exponential_rate_map",
        "root_finder",
        lambda x, alpha, beta: optimize.brentq(
            lambda t: (alpha - 1 + len(x)) / t - beta - sum(x), 1e-6, 1e6
        ),
    ),
    Right("exponential_rate_ml", "totals", lambda x: len(x) / sum(x)),
    Right("exponential_rate_limit_variance", "inverse_information", lambda theta: 1 / theta**-2),
    Right(
        "exponential_mean_mmse",
        "library",
        lambda x, alpha, beta: stats.invgamma.mean(alpha + len(x), scale=beta + sum(x)),
    ),
    Right(
        "exponential_mean_map",
        "from_the_mean",
        lambda x, alpha, beta: (beta / len(x) + x.mean()) / (1 + (alpha + 1) / len(x)),
    ),
    Right("exponential_mean_ml", "totals", lambda x: sum(x) / len(x)),
    Right("exponential_mean_limit_variance", "library", lambda theta: stats.expon.var(scale=theta)),
    Right(
        "bernoulli_mmse",
        "library",
        lambda x, alpha, beta: stats.beta.mean(alpha + sum(x), beta + sum(1 - x)),
    ),
    Right("bernoulli_map", "exponents", beta_mode),
    Right("bernoulli_ml", "count", lambda x: np.count_nonzero(x) / len(x)),
    Right("bernoulli_limit_variance", "library", lambda theta: stats.bernoulli.var(theta)),
    Right(
        "poisson_mmse",
        "weighted_average",
        lambda x, alpha, beta: np.average([alpha / beta, x.mean()], weights=[beta, len(x)]),
    ),
    Right(
        "poisson_map",
        "by_cases",
        lambda x, alpha, beta: (
            (sum(x) + alpha - 1) / (len(x) + beta) if x.any() or alpha >= 1 else None
        ),
    ),
    Right("poisson_ml", "statistics_module", lambda x: statistics.mean(x)),
    Right("poisson_limit_variance", "library", lambda theta: stats.poisson.var(theta)),
    Right("bounded_mean_mmse", "grid", gridded_mean),
    Right(
        "bounded_mean_map",
        "optimiser",
        lambda x, sigma2, bound: (
            optimize.minimize_scalar(lambda t: sum((x - t) ** 2), bounds=(-bound, bound)).x
        ),
    ),
    Right("bounded_mean_ml", "totals", lambda x, sigma2: sum(x) / len(x)),
    Right(
        "bounded_mean_limit_variance", "one_element_array", lambda theta, sigma2: np.array([sigma2])
    ),
    Right(
        "normal_mean_gap",
        "large_n",
        lambda theta, sigma2, m, tau2: 1e9 * sigma2 * (m - theta) / (1e9 * tau2 + sigma2),
    ),
    Right(
        "bounded_mean_worst_excess",
        "distance",
        lambda theta, bound: abs(theta - np.clip(theta, -bound, bound)),
    ),
    Right("exponential_rate_mmse", "quadrature", integrated_rate),
]

NO_PRIOR = Text(
    "This is the ML estimate: the prior has no say in it.",
    "C'est l'estimation ML : l'a priori n'y a pas son mot à dire.",
)
MODE = Text(
    "This is the posterior's mode, not its mean.",
    "C'est le mode de l'a posteriori, non sa moyenne.",
)
MEAN = Text(
    "This is the posterior's mean, not its mode.",
    "C'est la moyenne de l'a posteriori, non son mode.",
)
SCALE = Text(
    "The prior's beta is a rate, and was used as a scale.",
    "Le beta de l'a priori est un taux, et a servi d'échelle.",
)
TOTAL = Text(
    "This is the total, which grows with n. It cannot settle on θ.",
    "C'est le total, qui croît avec n. Il ne peut pas se fixer sur θ.",
)
MEDIAN = Text(
    "The median minimises absolute errors. This likelihood involves squares.",
    "La médiane minimise les écarts absolus. Ici, ce sont des carrés.",
)
INFORMATION = Text(
    "This is the information of one observation, which varies inversely.",
    "C'est l'information d'une observation, qui varie en sens inverse.",
)
DEVIATION = Text(
    "This is a standard deviation, not a variance.", "C'est un écart type, non une variance."
)
RATE_FOR_MEAN = Text(
    "The mean and the rate of the exponential law are swapped.",
    "La moyenne et le taux de la loi exponentielle sont échangés.",
)
POLE = Text(
    "The usual formula for the mode fails when the density has a pole at an end.",
    "La formule usuelle du mode tombe quand la densité a un pôle à une extrémité.",
)

WRONG = [
    Wrong(
        "normal_mean_mmse", "no_prior", lambda x, sigma2, prior_mean, prior_var: x.mean(), NO_PRIOR
    ),
    Wrong(
        "normal_mean_mmse",
        "one_observation",
        lambda x, sigma2, prior_mean, prior_var: weighted(
            x.mean(keepdims=True), sigma2, prior_mean, prior_var
        ),
        Text(
            "The sample mean is given the weight of a single observation.",
            "La moyenne empirique reçoit le poids d'une seule observation.",
        ),
    ),
    Wrong(
        "normal_mean_map",
        "centred_prior",
        lambda x, sigma2, prior_mean, prior_var: weighted(x, sigma2, 0, prior_var),
        Text(
            "This shrinks towards 0 instead of towards the prior's mean.",
            "Cela tire vers 0 et non vers la moyenne a priori.",
        ),
    ),
    Wrong("normal_mean_ml", "median", lambda x, sigma2: np.median(x), MEDIAN),
    Wrong("normal_mean_limit_variance", "deviation", lambda theta, sigma2: sigma2**0.5, DEVIATION),
    Wrong(
        "normal_variance_mmse",
        "whole_powers",
        lambda x, mu, alpha, beta: (beta + squares(x, mu) / 2) / (alpha + len(x) - 1),
        Text(
            "A normal density holds the square root of the variance, not the variance.",
            "Une densité normale contient la racine de la variance, non la variance.",
        ),
    ),
    Wrong(
        "normal_variance_map",
        "estimated_mean",
        lambda x, mu, alpha, beta: (2 * beta + squares(x, x.mean())) / (2 * alpha + len(x) + 2),
        Text(
            "The data are centred on their own mean, although the true mean is known.",
            "Les données sont centrées sur leur propre moyenne, alors que la vraie est connue.",
        ),
    ),
    Wrong(
        "normal_variance_ml",
        "bessel",
        lambda x, mu: np.divide(squares(x, mu), len(x) - 1),
        Text(
            "Bessel's correction has no place in maximising a likelihood.",
            "La correction de Bessel n'a pas sa place dans la maximisation d'une vraisemblance.",
        ),
    ),
    Wrong(
        "normal_variance_limit_variance",
        "raw_moment",
        lambda theta, mu: 3 * theta**2,
        Text(
            "A variance is a second moment minus the squared mean.",
            "Une variance est un moment d'ordre 2 diminué du carré de la moyenne.",
        ),
    ),
    Wrong(
        "exponential_rate_mmse",
        "scale",
        lambda x, alpha, beta: (alpha + len(x)) / (1 / beta + sum(x)),
        SCALE,
    ),
    Wrong(
        "exponential_rate_map",
        "mean",
        lambda x, alpha, beta: (alpha + len(x)) / (beta + sum(x)),
        MEAN,
    ),
    Wrong("exponential_rate_ml", "mean", lambda x: x.mean(), RATE_FOR_MEAN),
    Wrong("exponential_rate_limit_variance", "information", lambda theta: theta**-2, INFORMATION),
    Wrong(
        "exponential_mean_mmse",
        "mode",
        lambda x, alpha, beta: (beta + sum(x)) / (alpha + len(x) + 1),
        MODE,
    ),
    Wrong(
        "exponential_mean_map",
        "inverted_mode",
        lambda x, alpha, beta: (beta + sum(x)) / (alpha + len(x) - 1),
        Text(
            "This inverts the rate's mode, but a change of variable moves a mode.",
            "C'est l'inverse du mode du taux, or un changement de variable déplace un mode.",
        ),
    ),
    Wrong("exponential_mean_ml", "rate", lambda x: 1 / x.mean(), RATE_FOR_MEAN),
    Wrong("exponential_mean_limit_variance", "deviation", lambda theta: theta, DEVIATION),
    Wrong(
        "bernoulli_mmse",
        "swapped",
        lambda x, alpha, beta: (beta + sum(x)) / (alpha + beta + len(x)),
        Text(
            "The prior's two parameters are swapped.",
            "Les deux paramètres de l'a priori sont échangés.",
        ),
    ),
    Wrong(
        "bernoulli_map",
        "no_pole",
        lambda x, alpha, beta: (alpha + sum(x) - 1) / (alpha + beta + len(x) - 2),
        POLE,
    ),
    Wrong("bernoulli_ml", "total", lambda x: sum(x), TOTAL),
    Wrong(
        "bernoulli_limit_variance",
        "information",
        lambda theta: 1 / (theta * (1 - theta)),
        INFORMATION,
    ),
    Wrong(
        "poisson_mmse",
        "swapped",
        lambda x, alpha, beta: (alpha + len(x)) / (beta + sum(x)),
        Text(
            "The total count and the sample size have swapped roles.",
            "Le comptage total et la taille de l'échantillon ont échangé leurs rôles.",
        ),
    ),
    Wrong(
        "poisson_mmse",
        "scale",
        lambda x, alpha, beta: (alpha + sum(x)) / (1 / beta + len(x)),
        SCALE,
    ),
    Wrong(
        "poisson_mmse", "mode", lambda x, alpha, beta: (alpha + sum(x) - 1) / (beta + len(x)), MODE
    ),
    Wrong(
        "poisson_map",
        "no_pole",
        lambda x, alpha, beta: (alpha + sum(x) - 1) / (beta + len(x)),
        POLE,
    ),
    Wrong("poisson_ml", "total", lambda x: sum(x), TOTAL),
    Wrong("poisson_limit_variance", "information", lambda theta: 1 / theta, INFORMATION),
    Wrong(
        "bounded_mean_mmse", "mode", lambda x, sigma2, bound: np.clip(x.mean(), -bound, bound), MODE
    ),
    Wrong("bounded_mean_map", "no_prior", lambda x, sigma2, bound: x.mean(), NO_PRIOR),
    Wrong(
        "bounded_mean_map",
        "one_side",
        lambda x, sigma2, bound: min(x.mean(), bound),
        Text(
            "The prior's interval has two ends, and only one is respected.",
            "L'intervalle de l'a priori a deux bornes, et une seule est respectée.",
        ),
    ),
    Wrong("bounded_mean_ml", "median", lambda x, sigma2: np.median(x), MEDIAN),
    Wrong(
        "bounded_mean_limit_variance", "information", lambda theta, sigma2: 1 / sigma2, INFORMATION
    ),
    Wrong(
        "bernoulli_map",
        "no_mode_at_one",
        lambda x, alpha, beta: (
            None
            if alpha + x.sum() < 1 or beta + (1 - x).sum() <= 1
            else (alpha + x.sum() - 1) / (alpha + beta + len(x) - 2)
        ),
        Text(
            "An exponent of 0 makes no pole: the density is bounded, with its mode at an end.",
            "Un exposant nul ne crée pas de pôle : la densité est bornée, de mode à un bout.",
        ),
    ),
    Wrong(
        "normal_mean_gap",
        "unscaled",
        lambda theta, sigma2, m, tau2: 0,
        Text(
            "The difference tends to 0, but only as fast as 1/n.",
            "La différence tend vers 0, mais seulement à la vitesse 1/n.",
        ),
    ),
    Wrong(
        "normal_mean_gap",
        "sign",
        lambda theta, sigma2, m, tau2: sigma2 * (theta - m) / tau2,
        Text(
            "The prior pulls the estimate towards its own mean, not away from it.",
            "L'a priori attire l'estimation vers sa propre moyenne, au lieu de l'en éloigner.",
        ),
    ),
    Wrong(
        "bounded_mean_worst_excess",
        "never_worse",
        lambda theta, bound: 0,
        Text(
            "The MAP is safe only if the prior is right. Try a θ outside the interval.",
            "Le MAP n'est sans risque que si l'a priori dit vrai. Essayez "
            "un θ hors de l'intervalle.",
        ),
    ),
    Wrong(
        "bounded_mean_worst_excess",
        "one_side",
        lambda theta, bound: max(theta - bound, 0),
        Text(
            "The true θ may also lie below the interval.",
            "La vraie valeur de θ peut aussi être en dessous de l'intervalle.",
        ),
    ),
    Wrong(
        "exponential_rate_map",
        "pole_of_the_prior",
        lambda x, alpha, beta: None if alpha < 1 else (alpha + len(x) - 1) / (beta + sum(x)),
        Text(
            "The prior may have a pole at 0, but one observation removes it.",
            "L'a priori peut avoir un pôle en 0, mais une observation suffit à le supprimer.",
        ),
    ),
]
