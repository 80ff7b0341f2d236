from typing import Any

import numpy as np
from scipy.special import digamma, polygamma

from grader.authoring import Right, Sample, Text, Wrong


def newton(x: Sample) -> Any:
    gap = np.log(x.mean()) - np.log(x).mean()
    a = 1 / (2 * gap)
    for _ in range(30):
        a -= (np.log(a) - digamma(a) - gap) / (1 / a - polygamma(1, a))
    return np.array([a, a / x.mean()])


def information(a: float, b: float, n: int, sign: int = -1) -> Any:
    return [[n * polygamma(1, a), sign * n / b], [sign * n / b, n * a / b**2]]


def double_angles(
    amplitude: float, phase: float, omega: float, sigma2: float, n: int, start: int = 0
) -> Any:
    total = np.exp(2j * (omega * np.arange(start, start + n) + phase)).sum()
    cross = -amplitude * total.imag
    return np.array([[n + total.real, cross], [cross, amplitude**2 * (n - total.real)]]) / (
        2 * sigma2
    )


def phasor(amplitude: float, omega: float, phase: float, mirrored: bool = True) -> Any:
    start, step = amplitude * np.exp(1j * phase), np.angle(np.exp(1j * omega))
    return abs(start), abs(step), np.angle(start) * (np.sign(step) if mirrored else 1)


RIGHT = [
    Right("normal_ml", "moments", lambda x: [np.mean(x), np.mean(x**2) - np.mean(x) ** 2]),
    Right("normal_fisher", "lists", lambda sigma2, n: [[n / sigma2, 0], [0, n / sigma2**2 / 2]]),
    Right("ml_variance_bias", "from_the_mean", lambda sigma2, n: (n - 1) * sigma2 / n - sigma2),
    Right(
        "sample_variance_variance",
        "chi_squared",
        lambda sigma2, n: (sigma2 / (n - 1)) ** 2 * 2 * (n - 1),
    ),
    Right("gamma_ml", "newton", newton),
    Right("gamma_fisher", "lists", information),
    Right("rate_bound", "inverse", lambda a, b, n: np.linalg.inv(information(a, b, n))[1, 1]),
    Right("sinusoid_fisher", "double_angles", double_angles),
    Right("usual_parameters", "phasor", phasor),
]

WRONG = [
    Wrong(
        "normal_ml",
        "bessel",
        lambda x: (x.mean(), x.var(ddof=1)),
        Text(
            "The divisor n − 1 removes the bias, but does not maximise the likelihood.",
            "Le diviseur n − 1 supprime le biais, mais ne maximise pas la vraisemblance.",
        ),
    ),
    Wrong(
        "normal_ml",
        "deviation",
        lambda x: (x.mean(), x.std()),
        Text(
            "The second parameter is the variance, not the standard deviation.",
            "Le second paramètre est la variance, et non l'écart type.",
        ),
    ),
    Wrong(
        "normal_fisher",
        "deviation",
        lambda sigma2, n: np.diag([n, 2 * n]) / sigma2,
        Text(
            "This is the information on (μ, σ). Differentiate with respect to σ² itself.",
            "C'est l'information sur (μ, σ). Dérivez par rapport à σ² lui-même.",
        ),
    ),
    Wrong(
        "ml_variance_bias",
        "sign",
        lambda sigma2, n: sigma2 / n,
        Text(
            "The bias is the mean less the target, and this estimator is too small on average.",
            "Le biais est l'espérance moins la cible, et cet estimateur est trop petit en moyenne.",
        ),
    ),
    Wrong(
        "sample_variance_variance",
        "bound",
        lambda sigma2, n: 2 * sigma2**2 / n,
        Text(
            "This is the Cramér-Rao bound. Estimating the mean costs a degree of freedom.",
            "C'est la borne de Cramér-Rao. Estimer l'espérance coûte un degré de liberté.",
        ),
    ),
    Wrong(
        "sample_variance_variance",
        "ml",
        lambda sigma2, n: 2 * sigma2**2 * (n - 1) / n**2,
        Text(
            "This is the variance of the estimator whose divisor is n.",
            "C'est la variance de l'estimateur dont le diviseur est n.",
        ),
    ),
    Wrong(
        "gamma_ml",
        "moments",
        lambda x: (x.mean() ** 2 / x.var(), x.mean() / x.var()),
        Text(
            "This matches two moments. The likelihood involves the mean of the logarithms.",
            "Cela égale deux moments. La vraisemblance fait intervenir la moyenne des logarithmes.",
        ),
    ),
    Wrong(
        "gamma_ml",
        "scale",
        lambda x: newton(x) ** [1, -1],
        Text(
            "b is a rate, the reciprocal of the scale.",
            "b est un taux, l'inverse du paramètre d'échelle.",
        ),
    ),
    Wrong(
        "gamma_fisher",
        "sign",
        lambda a, b, n: information(a, b, n, 1),
        Text(
            "The information is minus the Hessian, off the diagonal too.",
            "L'information est l'opposé de la hessienne, hors de la diagonale aussi.",
        ),
    ),
    Wrong(
        "rate_bound",
        "known_shape",
        lambda a, b, n: b**2 / (n * a),
        Text(
            "This takes the shape as known. Invert the whole matrix, then read its diagonal.",
            "Cela suppose la forme connue. Inversez toute la matrice, puis lisez sa diagonale.",
        ),
    ),
    Wrong(
        "sinusoid_fisher",
        "large_n",
        lambda amplitude, phase, omega, sigma2, n: np.diag([1, amplitude**2]) * n / (2 * sigma2),
        Text(
            "This is the approximation for large n. The oscillating sums do not vanish exactly.",
            "C'est l'approximation pour n grand. "
            "Les sommes oscillantes ne sont pas exactement nulles.",
        ),
    ),
    Wrong(
        "sinusoid_fisher",
        "from_one",
        lambda amplitude, phase, omega, sigma2, n: double_angles(
            amplitude, phase, omega, sigma2, n, 1
        ),
        Text("Time runs from 0 to n − 1.", "Le temps va de 0 à n − 1."),
    ),
    Wrong(
        "usual_parameters",
        "same_phase",
        lambda amplitude, omega, phase: phasor(amplitude, omega, phase, False),
        Text(
            "The cosine is even in its whole argument: reversing ω reverses the phase too.",
            "Le cosinus est pair en tout son argument : "
            "changer le signe de ω change celui de la phase.",
        ),
    ),
]
