import numpy as np
from scipy import integrate, optimize, stats

from grader.authoring import Right, Sample, Text, Vector, Wrong


def from_library(theta: float, t: Sample, observed: Vector) -> float:
    law = stats.expon(scale=1 / theta)
    return float(np.where(observed == 1, law.logpdf(t), law.logsf(t)).sum())


def searched(t: Sample, observed: Vector) -> float:
    def cost(log_rate: float) -> float:
        return float(np.exp(log_rate) * t.sum() - observed.sum() * log_rate)

    found = optimize.minimize_scalar(cost, bounds=(-30, 20), options={"xatol": 1e-9})
    return float(np.exp(found.x))


def filled_in(t: Sample, observed: Vector) -> float:
    """EM: a censored unit has 1/θ left to live, on average."""
    rate = 1.0
    for _ in range(2000):
        rate = len(t) / (t.sum() + (1 - observed).sum() / rate)
    return rate if observed.any() else 0.0


RIGHT = [
    Right(
        "recorded_mean_bias",
        "survival_integral",
        lambda theta, c: integrate.quad(lambda u: np.exp(-theta * u), 0, c)[0] - 1 / theta,
    ),
    Right(
        "failures_mean",
        "truncated_law",
        lambda theta, c: stats.truncexpon.mean(theta * c, scale=1 / theta),
    ),
    Right("censored_log_likelihood", "library", from_library),
    Right("censored_ml", "search", searched),
    Right("censored_ml", "em", filled_in),
    Right(
        "censored_fisher",
        "expected_failures",
        lambda theta, n, c: stats.binom.mean(n, stats.expon.cdf(theta * c)) / theta**2,
    ),
    Right(
        "inspection_ml",
        "survivors",
        lambda observed, c: (
            np.log(len(observed) / sum(observed == 0)) / c if 0 in observed else None
        ),
    ),
    Right(
        "inspection_fisher",
        "chain_rule",
        lambda theta, n, c: n * (c * (q := np.exp(-theta * c))) ** 2 / (q * (1 - q)),
    ),
]

AS_FAILURES = Text(
    "A censored unit is counted as a failure, though it was still working.",
    "Une durée censurée est comptée comme une panne, alors que l'appareil fonctionnait encore.",
)
DROPPED = Text(
    "The censored units are left out, though the time that they lasted is information.",
    "Les durées censurées sont écartées, alors qu'elles apportent aussi de l'information.",
)

WRONG = [
    Wrong(
        "recorded_mean_bias",
        "mean",
        lambda theta, c: (1 - np.exp(-theta * c)) / theta,
        Text(
            "This is the mean of the recorded times. Subtract what they estimate.",
            "C'est l'espérance des durées relevées. Retranchez-en la quantité à estimer.",
        ),
    ),
    Wrong(
        "recorded_mean_bias",
        "no_atom",
        lambda theta, c: -np.exp(-theta * c) * (c + 1 / theta),
        Text(
            "A censored unit is recorded as c, not as 0.",
            "Une durée censurée est relevée comme valant c, et non 0.",
        ),
    ),
    Wrong(
        "failures_mean",
        "not_conditioned",
        lambda theta, c: 1 / theta - np.exp(-theta * c) * (c + 1 / theta),
        Text(
            "A conditional mean is divided by the probability of its condition.",
            "Il reste à diviser par la probabilité de l'événement par lequel on conditionne.",
        ),
    ),
    Wrong(
        "censored_log_likelihood",
        "all_failures",
        lambda theta, t, observed: len(t) * np.log(theta) - theta * t.sum(),
        AS_FAILURES,
    ),
    Wrong(
        "censored_log_likelihood",
        "failures_only",
        lambda theta, t, observed: observed @ (np.log(theta) - theta * t),
        DROPPED,
    ),
    Wrong("censored_ml", "all_failures", lambda t, observed: 1 / t.mean(), AS_FAILURES),
    Wrong(
        "censored_ml",
        "failures_only",
        lambda t, observed: observed.sum() / (observed @ t or 1),
        DROPPED,
    ),
    Wrong(
        "censored_ml",
        "flags_reversed",
        lambda t, observed: (1 - observed).sum() / t.sum(),
        Text(
            "The flag is 1 for a failure, and 0 for a censored unit.",
            "L'indicateur vaut 1 pour une panne, et 0 pour une durée censurée.",
        ),
    ),
    Wrong(
        "censored_ml",
        "one_failure_at_least",
        lambda t, observed: max(observed.sum(), 1) / t.sum(),
        Text(
            "With no failure, the likelihood falls as θ grows. Where is it highest?",
            "Sans aucune panne, la vraisemblance décroît avec θ. Où est-elle maximale ?",
        ),
    ),
    Wrong(
        "censored_ml",
        "longest_is_censored",
        lambda t, observed: (t < t.max()).sum() / t.sum(),
        Text(
            "The longest time need not be censored: read the flags.",
            "La plus longue durée n'est pas forcément censurée : lisez les indicateurs.",
        ),
    ),
    Wrong("censored_fisher", "uncensored", lambda theta, n, c: n / theta**2, AS_FAILURES),
    Wrong(
        "censored_fisher",
        "survivors",
        lambda theta, n, c: n * np.exp(-theta * c) / theta**2,
        Text(
            "This uses the probability of outlasting the test, in place of that of failing.",
            "La probabilité de survivre à l'essai a pris la place de celle de tomber en panne.",
        ),
    ),
    Wrong(
        "inspection_ml",
        "linear",
        lambda observed, c: None if observed.all() else observed.mean() / c,
        Text(
            "The probability of failing is close to θc only when θc is small.",
            "La probabilité de panne n'est proche de θc que si θc est petit.",
        ),
    ),
    Wrong(
        "inspection_ml",
        "none_without_failure",
        lambda observed, c: -np.log(1 - observed.mean()) / c if np.ptp(observed) else None,
        Text(
            "θ = 0 is allowed, so there is a maximum when no unit has failed.",
            "La valeur θ = 0 est permise : le maximum existe donc en l'absence de panne.",
        ),
    ),
    Wrong(
        "inspection_fisher",
        "about_p",
        lambda theta, n, c: n / (np.exp(-theta * c) * (1 - np.exp(-theta * c))),
        Text(
            "This is the information about the probability of failing, not about θ.",
            "C'est l'information sur la probabilité de panne, et non sur θ.",
        ),
    ),
]
