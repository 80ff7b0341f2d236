from math import exp, inf, log

from scipy import integrate, stats

from grader.arrays import Sample
from grader.bank.solutions import Right, Wrong
from grader.language import Text


def log_ratios(x: Sample, theta: float, t: float) -> Sample:
    return (log(theta) - theta * x) - (log(t) - t * x)


def integrated(theta: float, t: float) -> float:
    def integrand(x: float) -> float:
        return theta * exp(-theta * x) * (log(theta / t) + (t - theta) * x)

    return integrate.quad(integrand, 0, inf)[0]


def at_edges(theta: float, epsilon: float) -> list[float]:
    return [integrated(theta, t) for t in (theta - epsilon, theta + epsilon) if t > 0]


def tails(x: Sample, theta: float, epsilon: float, alpha: float, beta: float) -> list[float]:
    shape, scale = alpha + len(x), 1 / (beta + sum(x))
    below = stats.gamma.cdf(theta - epsilon, shape, scale=scale)
    return [float(below), float(stats.gamma.sf(theta + epsilon, shape, scale=scale))]


RIGHT = [
    Right("mean_log_ratio", "definition", lambda x, theta, t: log_ratios(x, theta, t).mean()),
    Right("log_ratio_limit", "quadrature", integrated),
    Right("gap", "both_sides", lambda theta, epsilon: min(at_edges(theta, epsilon))),
    Right(
        "log_odds_bound",
        "quotient",
        lambda n, far, near, p_far, p_near: log(p_far * exp(-n * far) / (p_near * exp(-n * near))),
    ),
    Right("far_mass", "library", lambda *given: sum(tails(*given))),
]

WRONG = [
    Wrong(
        "mean_log_ratio",
        "sum",
        lambda x, theta, t: log_ratios(x, theta, t).sum(),
        Text(
            "This is the sum of the log-ratios, not their mean.",
            "C'est la somme des log-rapports, non leur moyenne.",
        ),
    ),
    Wrong(
        "mean_log_ratio",
        "upside_down",
        lambda x, theta, t: log_ratios(x, t, theta).mean(),
        Text(
            "The ratio is upside down: the true density goes on top.",
            "Le rapport est inversé : la vraie densité va au numérateur.",
        ),
    ),
    Wrong(
        "log_ratio_limit",
        "reversed",
        lambda theta, t: integrated(t, theta),
        Text(
            "The divergence is not symmetric. "
            "The data follow the true rate, so the mean is under it.",
            "La divergence n'est pas symétrique. "
            "La moyenne se prend sous le vrai taux, celui des données.",
        ),
    ),
    Wrong(
        "gap",
        "steeper_side",
        lambda theta, epsilon: max(at_edges(theta, epsilon)),
        Text(
            "This is the steeper side of θ. The divergence is smaller on the other.",
            "C'est le côté le plus raide de θ. La divergence est plus petite de l'autre côté.",
        ),
    ),
    Wrong(
        "gap",
        "quadratic",
        lambda theta, epsilon: (epsilon / theta) ** 2 / 2,
        Text(
            "This is the quadratic approximation, which holds only as ε tends to 0.",
            "C'est l'approximation quadratique, valable seulement quand ε tend vers 0.",
        ),
    ),
    Wrong(
        "log_odds_bound",
        "no_masses",
        lambda n, far, near, p_far, p_near: -n * (far - near),
        Text(
            "The prior masses are missing. A tiny near set needs more data to win.",
            "Les masses a priori manquent. Un tout petit voisinage a besoin de plus de données.",
        ),
    ),
    Wrong(
        "log_odds_bound",
        "loose",
        lambda n, far, near, p_far, p_near: -log(p_near) - n * (far - near),
        Text(
            "This is a valid bound, but not the smallest: the far set's prior mass is known.",
            "C'est un majorant, mais pas le plus petit : "
            "la masse a priori des lointains est connue.",
        ),
    ),
    Wrong(
        "far_mass",
        "one_tail",
        lambda *given: tails(*given)[1],
        Text(
            "Only the rates that are too large are counted. Those that are too small are far too.",
            "Seuls les taux trop grands sont comptés. Les taux trop petits sont lointains aussi.",
        ),
    ),
    Wrong(
        "far_mass",
        "inside",
        lambda *given: 1 - sum(tails(*given)),
        Text(
            "This is the mass within ε of θ, the complementary event.",
            "C'est la masse à moins de ε de θ, l'événement contraire.",
        ),
    ),
    Wrong(
        "log_odds_bound",
        "never_positive",
        lambda n, far, near, p_far, p_near: min(0, log(p_far / p_near) - n * (far - near)),
        Text(
            "Odds can exceed 1: with few data, the prior may still favour the far set.",
            "Un rapport peut dépasser 1 : avec peu de données, l'a priori peut encore l'emporter.",
        ),
    ),
]
