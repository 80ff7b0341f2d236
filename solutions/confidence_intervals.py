import numpy as np
from scipy.special import betaincinv, chdtri, comb, ndtri, stdtrit

from grader.authoring import Sample


def known_variance_margin(sigma2: float, n: int, alpha: float) -> float:
    return float(ndtri(1 - alpha / 2) * np.sqrt(sigma2 / n))


def mean_interval(x: Sample, alpha: float) -> tuple[float, float]:
    n, centre = len(x), x.mean()
    margin = stdtrit(n - 1, 1 - alpha / 2) * x.std(ddof=1) / np.sqrt(n)
    return centre - margin, centre + margin


def variance_interval(x: Sample, alpha: float) -> tuple[float, float]:
    n, squares = len(x), np.sum((x - x.mean()) ** 2)
    # chdtri(d, p) is the value that a chi-squared variable exceeds with probability p.
    return squares / chdtri(n - 1, alpha / 2), squares / chdtri(n - 1, 1 - alpha / 2)


def wald_coverage(theta: float, n: int, alpha: float) -> float:
    k = np.arange(n + 1)
    share = k / n
    holds = np.abs(share - theta) <= ndtri(1 - alpha / 2) * np.sqrt(share * (1 - share) / n)
    return float(np.sum(holds * comb(n, k) * theta**k * (1 - theta) ** (n - k)))


def proportion_interval(k: int, n: int, alpha: float) -> tuple[float, float]:
    low = betaincinv(k, n - k + 1, alpha / 2) if k > 0 else 0.0
    high = betaincinv(k + 1, n - k, 1 - alpha / 2) if k < n else 1.0
    return float(low), float(high)
