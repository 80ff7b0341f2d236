from math import cos, pi, sin

from scipy import integrate, stats

from grader.arrays import Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def gamma_information(n: int, alpha: float, beta: float) -> float:
    reciprocal = stats.invgamma(alpha, scale=beta)
    mean, variance = reciprocal.mean(), reciprocal.var()
    return float(n * mean + (alpha - 1) ** 2 * variance + ((alpha - 1) * mean - beta) ** 2)


def cosine_information(a: float) -> float:
    def integrand(theta: float) -> float:
        angle = pi * theta / (2 * a)
        return (pi / a**2 * sin(angle) * cos(angle)) ** 2 / (cos(angle) ** 2 / a)

    return integrate.quad(integrand, -a, a)[0]


def shrunk(x: Sample, sigma2: float, m: float, tau2: float) -> float:
    return float(m + tau2 / (tau2 + sigma2 / len(x)) * (x.mean() - m))


def least_risk(n: int, alpha: float, beta: float) -> float:
    return (alpha + n * alpha / beta) / (beta + n) ** 2


def efficient_if_any(x: Sample, alpha: float, beta: float) -> float | None:
    n = len(x)
    bound = 1 / (n * beta / (alpha - 1) + beta**2 / (alpha - 2))
    return None if least_risk(n, alpha, beta) > 1.001 * bound else (alpha + sum(x)) / (beta + n)


RIGHT = [
    Right(
        "normal_information",
        "one_fraction",
        lambda n, sigma2, tau2: (n * tau2 + sigma2) / (sigma2 * tau2),
    ),
    Right("poisson_information", "mean_square", gamma_information),
    Right(
        "uniform_cross_moment",
        "boundary_term",
        lambda c, b, n, sigma2, a: 1 + (((c - 1) * a + b) - ((1 - c) * a + b)) / (2 * a),
    ),
    Right(
        "exponential_cross_moment",
        "directly",
        lambda c, b, n, sigma2, lam: c - lam * ((c - 1) / lam + b),
    ),
    Right(
        "cosine_bound", "quadrature", lambda n, sigma2, a: 1 / (n / sigma2 + cosine_information(a))
    ),
    Right("poisson_min_mse", "mean_posterior_variance", least_risk),
    Right("normal_efficient", "shrinkage", shrunk),
    Right("poisson_efficient", "compared", efficient_if_any),
    Right("posterior_slope", "expanded", lambda theta, estimate, J: J * estimate - J * theta),
    Right(
        "posterior_density",
        "library",
        lambda theta, estimate, J: stats.norm.pdf(theta, estimate, J**-0.5),
    ),
    Right("uniform_boundary", "tuple", lambda c, b, a: ((1 - c + b / a) / 2, (c - 1 + b / a) / 2)),
]

NO_PRIOR_TERM = Text(
    "Only the data's information is counted. The prior has a score of its own.",
    "Seule l'information des données est comptée. L'a priori a lui aussi un score.",
)
NO_BOUNDARY_TERM = Text(
    "This assumes the boundary condition, which fails where the prior jumps.",
    "Cela suppose la condition au bord, qui est en défaut là où l'a priori saute.",
)
ERROR_REVERSED = Text(
    "The sign is reversed: the error here is the estimate minus θ.",
    "Le signe est inversé : l'erreur est ici l'estimation moins θ.",
)
NOT_A_VARIANCE = Text(
    "The information was used as a variance. More information means a narrower posterior.",
    "L'information a servi de variance. Plus elle est grande, plus l'a posteriori est étroit.",
)

WRONG = [
    Wrong("normal_information", "no_prior_term", lambda n, sigma2, tau2: n / sigma2, NO_PRIOR_TERM),
    Wrong(
        "normal_information",
        "prior_n_times",
        lambda n, sigma2, tau2: n * (1 / sigma2 + 1 / tau2),
        Text(
            "The prior enters once, not once for each observation.",
            "L'a priori intervient une fois, et non une fois par observation.",
        ),
    ),
    Wrong(
        "poisson_information",
        "no_prior_term",
        lambda n, alpha, beta: n * beta / (alpha - 1),
        NO_PRIOR_TERM,
    ),
    Wrong(
        "poisson_information",
        "at_prior_mean",
        lambda n, alpha, beta: n * beta / alpha + beta**2 / (alpha - 2),
        Text(
            "The Fisher information must be averaged over the prior, "
            "not taken at the prior's mean.",
            "L'information de Fisher se moyenne sur l'a priori ; elle ne se prend "
            "pas en sa moyenne.",
        ),
    ),
    Wrong(
        "uniform_cross_moment", "no_boundary_term", lambda c, b, n, sigma2, a: 1, NO_BOUNDARY_TERM
    ),
    Wrong("uniform_cross_moment", "sign", lambda c, b, n, sigma2, a: -c, ERROR_REVERSED),
    Wrong(
        "uniform_cross_moment",
        "absolute_value",
        lambda c, b, n, sigma2, a: abs(c),
        Text(
            "This is the mean of a product, not of a square: it can be negative.",
            "C'est la moyenne d'un produit, non d'un carré : elle peut être négative.",
        ),
    ),
    Wrong(
        "exponential_cross_moment",
        "no_boundary_term",
        lambda c, b, n, sigma2, lam: 1,
        NO_BOUNDARY_TERM,
    ),
    Wrong(
        "exponential_cross_moment", "sign", lambda c, b, n, sigma2, lam: lam * b - 1, ERROR_REVERSED
    ),
    Wrong(
        "exponential_cross_moment",
        "lower_end_added",
        lambda c, b, n, sigma2, lam: 1 + lam * b,
        Text(
            "The boundary term has the wrong sign: this jump is at the lower end of the support.",
            "Le terme de bord a le mauvais signe : ce saut est au bout inférieur du support.",
        ),
    ),
    Wrong(
        "cosine_bound",
        "mean_crb",
        lambda n, sigma2, a: sigma2 / n,
        Text(
            "This is the Cramér-Rao bound, "
            "which a biased estimator can beat. The prior informs too.",
            "C'est la borne de Cramér-Rao, "
            "qu'un estimateur biaisé peut battre. L'a priori informe aussi.",
        ),
    ),
    Wrong(
        "cosine_bound",
        "as_if_normal",
        lambda n, sigma2, a: 1 / (n / sigma2 + 1 / (a**2 * (1 / 3 - 2 / pi**2))),
        Text(
            "A prior's information is one over its variance only when it is normal.",
            "L'information d'un a priori n'est l'inverse de sa variance que s'il est normal.",
        ),
    ),
    Wrong(
        "poisson_min_mse",
        "bound",
        lambda n, alpha, beta: 1 / (n * beta / (alpha - 1) + beta**2 / (alpha - 2)),
        Text(
            "This is the van Trees bound. Nothing says that the best estimator reaches it.",
            "C'est la borne de van Trees. Rien ne dit que le meilleur estimateur l'atteigne.",
        ),
    ),
    Wrong(
        "normal_efficient",
        "sample_mean",
        lambda x, sigma2, m, tau2: x.mean(),
        Text(
            "The sample mean reaches the Cramér-Rao bound, but the van Trees bound is lower.",
            "La moyenne empirique atteint la borne de Cramér-Rao, "
            "mais celle de van Trees est plus basse.",
        ),
    ),
    Wrong(
        "normal_efficient",
        "none",
        lambda x, sigma2, m, tau2: None,
        Text(
            "Compare the posterior variance with the bound before you rule an "
            "efficient estimator out.",
            "Comparez la variance a posteriori à la borne avant d'exclure un estimateur efficace.",
        ),
    ),
    Wrong(
        "poisson_efficient",
        "mmse",
        lambda x, alpha, beta: (alpha + sum(x)) / (beta + len(x)),
        Text(
            "This estimator has the least risk of all, "
            "but that does not put its risk on the bound.",
            "Cet estimateur a le plus petit risque de tous, sans pour autant atteindre la borne.",
        ),
    ),
    Wrong(
        "posterior_slope",
        "sign",
        lambda theta, estimate, J: J * (theta - estimate),
        Text(
            "With this sign the estimate would be the least probable value, not the most.",
            "Avec ce signe, l'estimation serait la valeur la moins probable, "
            "et non la plus probable.",
        ),
    ),
    Wrong(
        "posterior_slope",
        "variance",
        lambda theta, estimate, J: (estimate - theta) / J,
        NOT_A_VARIANCE,
    ),
    Wrong(
        "posterior_density",
        "variance",
        lambda theta, estimate, J: stats.norm.pdf(theta, estimate, J**0.5),
        NOT_A_VARIANCE,
    ),
    Wrong(
        "uniform_boundary",
        "from_outside",
        lambda c, b, a: (0, 0),
        Text(
            "The density is 0 outside the interval, but the limits are taken from the inside.",
            "La densité est nulle hors de l'intervalle, mais les limites "
            "se prennent par l'intérieur.",
        ),
    ),
    Wrong(
        "uniform_boundary",
        "mean_for_bias",
        lambda c, b, a: ((b / a - c) / 2, (b / a + c) / 2),
        Text(
            "This uses the estimator's mean. The bias is that mean less θ.",
            "C'est l'espérance de l'estimateur qui a servi : il faut lui retrancher θ.",
        ),
    ),
]
