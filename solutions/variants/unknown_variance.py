from typing import Any

import numpy as np
from scipy import optimize, special, stats

from grader.authoring import Right, Sample, Text, Vector, Wrong


def one_by_one(x: Sample, m: float, kappa: float, a: float, b: float) -> tuple[float, ...]:
    for value in x:
        a, b = a + 0.5, b + kappa * (value - m) ** 2 / (2 * kappa + 2)
        m, kappa = m + (value - m) / (kappa + 1), kappa + 1
    return m, kappa, a, b


def student(t: Any, x: Sample, *prior: float, noise: int = 0, lost: int = 0) -> Any:
    m, kappa, a, b = one_by_one(x, *prior)
    scale = np.sqrt(b * (noise + 1 / kappa) / a)
    return stats.t.pdf((t - m) / scale, 2 * a - lost) / scale


def log_evidence(x: Sample, *prior: float) -> float:
    """But for a term that depends on the prior alone."""
    _, kappa, a, b = one_by_one(x, *prior)
    return float(special.gammaln(a) - a * np.log(b) - np.log(kappa * (2 * np.pi) ** len(x)) / 2)


def around_mean(quantile: float, x: Sample, *prior: float) -> Vector:
    m, kappa, a, b = one_by_one(x, *prior)
    return np.asarray(m + np.array([-1, 1]) * quantile * np.sqrt(b / (a * kappa)))


def by_chi_square(x: Sample, alpha: float, *prior: float) -> Vector:
    _, _, a, b = one_by_one(x, *prior)
    return np.asarray(2 * b / stats.chi2.isf([alpha / 2, 1 - alpha / 2], 2 * a))


def narrowest(x: Sample, alpha: float, *prior: float, power: float = 1) -> Vector:
    _, _, a, b = one_by_one(x, *prior)

    def ends(left: float) -> Vector:
        return np.asarray(b / special.gammainccinv(a, [left, left + 1 - alpha]))

    best = optimize.minimize_scalar(
        lambda left: np.ptp(ends(left) ** power), bounds=(0, alpha), options={"xatol": 1e-12}
    )
    return ends(best.x)


def plug_in(t: float, x: Sample, *prior: float) -> Any:
    m, _, a, b = one_by_one(x, *prior)
    return stats.norm.pdf(t, m, np.sqrt(b / (a - 1)))


def scale_over(shift: float, x: Sample, *prior: float) -> float:
    _, _, a, b = one_by_one(x, *prior)
    return b / (a + shift)


RIGHT = [
    Right("mean_mmse", "one_by_one", lambda x, m, kappa: one_by_one(x, m, kappa, 2, 1)[0]),
    Right("variance_mmse", "one_by_one", lambda *given: scale_over(-1, *given)),
    Right("mean_density", "standardised", student),
    Right(
        "predictive_density",
        "ratio_of_evidences",
        lambda t, x, *prior: np.exp(
            log_evidence(np.append(x, t), *prior) - log_evidence(x, *prior)
        ),
    ),
    Right(
        "mean_credible",
        "half_width",
        lambda x, alpha, m, kappa, a, b: around_mean(
            stats.t.isf(alpha / 2, 2 * a + len(x)), x, m, kappa, a, b
        ),
    ),
    Right("variance_credible", "chi_square", by_chi_square),
    Right("variance_hpd", "least_length", narrowest),
]

FREEDOM = Text(
    "The degrees of freedom are twice the posterior shape. None is lost to the mean.",
    "Le nombre de degrés de liberté est le double du paramètre de forme a posteriori.",
)
WHOLE_ALPHA = Text(
    "Each tail has probability α/2, not α.", "Chaque queue a pour probabilité α/2, et non α."
)

WRONG = [
    Wrong(
        "mean_mmse",
        "one_observation",
        lambda x, m, kappa: (kappa * m + x.mean()) / (kappa + 1),
        Text(
            "The sample mean is given the weight of a single observation.",
            "La moyenne empirique reçoit le poids d'une seule observation.",
        ),
    ),
    Wrong(
        "mean_mmse",
        "kappa_as_variance",
        lambda x, m, kappa: one_by_one(x, m, 1 / kappa, 2, 1)[0],
        Text(
            "κ divides the prior variance: the larger it is, the more the prior weighs.",
            "κ divise la variance a priori : plus il est grand, plus la loi a priori pèse.",
        ),
    ),
    Wrong(
        "variance_mmse",
        "no_conflict",
        lambda x, m, kappa, a, b: scale_over(-1, x, x.mean(), kappa, a, b),
        Text(
            "The gap between the sample mean and m is evidence about σ² too.",
            "L'écart entre la moyenne empirique et m renseigne lui aussi sur σ².",
        ),
    ),
    Wrong(
        "variance_mmse",
        "inverse_of_mean",
        lambda *given: scale_over(0, *given),
        Text(
            "This is the inverse of the mean of 1/σ², which is not the mean of σ².",
            "C'est l'inverse de l'espérance de 1/σ², qui n'est pas l'espérance de σ².",
        ),
    ),
    Wrong(
        "variance_mmse",
        "mode",
        lambda *given: scale_over(1, *given),
        Text("This is the mode, not the mean.", "C'est le mode, et non l'espérance."),
    ),
    Wrong("mean_density", "one_degree_lost", lambda *given: student(*given, lost=1), FREEDOM),
    Wrong(
        "mean_density",
        "predictive",
        lambda *given: student(*given, noise=1),
        Text(
            "This is the law of a new observation, which is wider than that of μ.",
            "C'est la loi d'une nouvelle observation, plus dispersée que celle de μ.",
        ),
    ),
    Wrong(
        "predictive_density",
        "plug_in",
        plug_in,
        Text(
            "Putting estimates into the normal density ignores their uncertainty.",
            "Remplacer les paramètres par leurs estimations néglige l'incertitude sur ceux-ci.",
        ),
    ),
    Wrong(
        "predictive_density",
        "law_of_mu",
        student,
        Text(
            "This is the law of μ. A new observation adds its own noise.",
            "C'est la loi de μ. Une nouvelle observation y ajoute son propre bruit.",
        ),
    ),
    Wrong(
        "predictive_density",
        "one_degree_lost",
        lambda *given: student(*given, noise=1, lost=1),
        FREEDOM,
    ),
    Wrong(
        "mean_credible",
        "normal_quantile",
        lambda x, alpha, *prior: around_mean(stats.norm.isf(alpha / 2), x, *prior),
        Text(
            "With σ² unknown, the quantile is Student's, not the normal one.",
            "Comme σ² est inconnue, il faut un quantile de Student, et non de la loi normale.",
        ),
    ),
    Wrong(
        "mean_credible",
        "whole_alpha",
        lambda x, alpha, m, kappa, a, b: around_mean(
            stats.t.isf(alpha, 2 * a + len(x)), x, m, kappa, a, b
        ),
        WHOLE_ALPHA,
    ),
    Wrong(
        "variance_credible",
        "whole_alpha",
        lambda x, alpha, *prior: by_chi_square(x, 2 * alpha, *prior),
        WHOLE_ALPHA,
    ),
    Wrong(
        "variance_credible",
        "precision",
        lambda *given: 1 / by_chi_square(*given)[::-1],
        Text(
            "These are quantiles of the gamma law of 1/σ². Invert them.",
            "Ce sont des quantiles de la loi gamma de 1/σ². Il reste à les inverser.",
        ),
    ),
    Wrong(
        "variance_hpd",
        "equal_tails",
        by_chi_square,
        Text(
            "The posterior is skewed, so equal tails do not give the shortest interval.",
            "La loi est dissymétrique : l'intervalle à queues égales n'est pas le plus court.",
        ),
    ),
    Wrong(
        "variance_hpd",
        "of_precision",
        lambda *given: narrowest(*given, power=-1),
        Text(
            "This is shortest for 1/σ². An HPD interval does not survive a change of variable.",
            "C'est le plus court pour 1/σ². Un changement de variable ne conserve pas un HPD.",
        ),
    ),
]
