import numpy as np

from grader.authoring import (
    IID,
    REALS,
    Array,
    Bayes,
    Beta,
    Between,
    DataLaw,
    Density,
    Estimate,
    Gamma,
    Integers,
    InverseGamma,
    Normal,
    OneOf,
    Sample,
    Text,
    Truth,
    Uniform,
    equals,
    information,
    limit,
    maximum,
    posterior,
    question,
    textbook,
)

# Below 1 a density has a pole, and at 1 its mode can lie at the edge.
SHAPES = OneOf(Between(0.3, 0.95), 1.0, Between(1.05, 12), Between(1.05, 12))
SCALES = Between(0.1, 12)
# A default quadrature over a half-line misses a peak that is narrow, low or far out.
MILD = {"n": Integers(1, 8), "theta": Between(0.4, 5), "beta": Between(0.2, 5)}

normal_mean = Bayes(
    textbook.normal_mean,
    lambda prior_mean, prior_var: Normal(prior_mean, variance=prior_var),
    prior_var=SCALES,
    surprise=Between(-4, 4),  # in prior standard deviations
    prior_mean=lambda theta, prior_var, surprise: round(theta - surprise * prior_var**0.5, 2),
)
mild_normal_mean = normal_mean.where(
    n=Integers(1, 10), theta=Between(-4, 4), sigma2=Between(0.4, 15), prior_var=Between(0.3, 12)
)
normal_variance = Bayes(
    textbook.normal_variance,
    lambda alpha, beta: InverseGamma(alpha, scale=beta),
    alpha=Between(1.05, 12),
    beta=SCALES,
)
exponential_rate = Bayes(
    textbook.exponential_rate,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=Between(0.3, 12),
    beta=SCALES,
)
exponential_mean = Bayes(
    textbook.exponential_mean,
    lambda alpha, beta: InverseGamma(alpha, scale=beta),
    alpha=Between(1.05, 12),
    beta=SCALES,
)
bernoulli = Bayes(
    textbook.bernoulli.where(n=Integers(2, 20)), Beta, alpha=SHAPES, beta=SHAPES
).reaching(
    lambda x, alpha: (alpha < 1) & ~x.any(axis=1),
    lambda x, alpha: (alpha == 1) & ~x.any(axis=1),
    lambda x, beta: (beta < 1) & x.all(axis=1),
    lambda x, beta: (beta == 1) & x.all(axis=1),
)
poisson = Bayes(
    textbook.poisson,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=SHAPES,
    beta=SCALES,
).reaching(
    lambda x, alpha: (alpha < 1) & ~x.any(axis=1),
    lambda x, alpha: (alpha == 1) & ~x.any(axis=1),
)
# The sample mean stays near enough to the interval for a plain difference of normal cdfs.
near_the_interval = IID(
    lambda theta, sigma2: Normal(theta, variance=sigma2),
    n=Integers(1, 12),
    bound=Between(0.3, 12),
    errors=Between(0.7, 6),  # standard errors in the bound
    sigma2=lambda n, bound, errors: float(f"{n * (bound / errors) ** 2:.4g}"),
    place=Between(-1, 1),
    theta=lambda place, bound, errors: place * bound * (1 + 2 / errors),
)
bounded_mean = Bayes(near_the_interval, lambda bound: Uniform(-bound, bound)).reaching(
    lambda x, bound: x.mean(axis=1) > 1.2 * bound,
    lambda x, bound: x.mean(axis=1) < -1.2 * bound,
    lambda x, bound: abs(x.mean(axis=1)) < 0.8 * bound,
)

inside_or_out = bounded_mean.where(
    place=OneOf(-1.0, 1.0, *6 * [Between(-3, 3)]),
    theta=lambda bound, place: round(place * bound, 4),
)


def scaled_gap(law: DataLaw, theta: float, sigma2: float, prior_var: float) -> Estimate:
    """The sample mean tends to θ, so take it there: the gap is then the posterior mean of t − θ."""

    def at(step: float) -> float:
        prior, noise = law.model.prior(law.setting), Normal(0, step * sigma2)
        gaps = Density(lambda d: prior.logpdf(theta + d) + noise.logpdf(d), REALS, np.zeros((1, 1)))
        return float(gaps.expect(lambda gap: gap)[0] / step)

    return limit(at, prior_var / sigma2 * np.array([4e-3, 2e-3, 1e-3]))


def worst_excess(law: DataLaw, theta: float, bound: float) -> Truth:
    """The sample means and the candidate modes are the same points, so that the search is exact."""
    points: Array = np.append(bound * np.linspace(-4, 4, 33), theta)
    likelihoods = Normal(points, 1).logpdf(points[:, None])
    heights = law.model.prior(law.setting).logpdf(points) + likelihoods
    modes = points[heights.argmax(axis=1)]
    return Truth((np.abs(modes - theta) - np.abs(points - theta)).max(), spread=bound / 10)


GAP = Text(
    "the limit of n times the MMSE estimate less the ML estimate",
    "la limite de n fois l'écart entre l'estimation MMSE et l'estimation ML",
)
EXCESS = Text(
    "the most by which the MAP's error can exceed the ML estimate's",
    "le plus grand excès possible de l'erreur du MAP sur celle du ML",
)


@question(1, posterior.mean(mild_normal_mean))
def normal_mean_mmse(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(1, posterior.mode(normal_mean))
def normal_mean_map(
    x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float | None: ...


@question(1, maximum.likelihood(textbook.normal_mean))
def normal_mean_ml(x: Sample, sigma2: float) -> float: ...


@question(1, information.limit_variance(textbook.normal_mean))
def normal_mean_limit_variance(theta: float, sigma2: float) -> float: ...


@question(1, equals(normal_mean, scaled_gap, GAP), points=0)
def normal_mean_gap(theta: float, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(2, posterior.mean(normal_variance.where(**MILD, alpha=Between(1.05, 6))))
def normal_variance_mmse(x: Sample, mu: float, alpha: float, beta: float) -> float: ...


@question(2, posterior.mode(normal_variance))
def normal_variance_map(x: Sample, mu: float, alpha: float, beta: float) -> float | None: ...


@question(2, maximum.likelihood(textbook.normal_variance))
def normal_variance_ml(x: Sample, mu: float) -> float: ...


@question(2, information.limit_variance(textbook.normal_variance))
def normal_variance_limit_variance(theta: float, mu: float) -> float: ...


@question(3, posterior.mean(exponential_rate.where(**MILD, alpha=Between(0.3, 6))))
def exponential_rate_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(3, posterior.mode(exponential_rate))
def exponential_rate_map(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(3, maximum.likelihood(textbook.exponential_rate))
def exponential_rate_ml(x: Sample) -> float: ...


@question(3, information.limit_variance(textbook.exponential_rate))
def exponential_rate_limit_variance(theta: float) -> float: ...


@question(4, posterior.mean(exponential_mean.where(**MILD, alpha=Between(1.05, 6))))
def exponential_mean_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(4, posterior.mode(exponential_mean))
def exponential_mean_map(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(4, maximum.likelihood(textbook.exponential_mean))
def exponential_mean_ml(x: Sample) -> float: ...


@question(4, information.limit_variance(textbook.exponential_mean))
def exponential_mean_limit_variance(theta: float) -> float: ...


@question(5, posterior.mean(bernoulli))
def bernoulli_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(5, posterior.mode(bernoulli))
def bernoulli_map(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(5, maximum.likelihood(textbook.bernoulli))
def bernoulli_ml(x: Sample) -> float: ...


@question(5, information.limit_variance(textbook.bernoulli))
def bernoulli_limit_variance(theta: float) -> float: ...


@question(6, posterior.mean(poisson.where(**MILD)))
def poisson_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(6, posterior.mode(poisson))
def poisson_map(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(6, maximum.likelihood(textbook.poisson))
def poisson_ml(x: Sample) -> float: ...


@question(6, information.limit_variance(textbook.poisson))
def poisson_limit_variance(theta: float) -> float: ...


@question(7, posterior.mean(bounded_mean))
def bounded_mean_mmse(x: Sample, sigma2: float, bound: float) -> float: ...


@question(7, posterior.mode(bounded_mean))
def bounded_mean_map(x: Sample, sigma2: float, bound: float) -> float | None: ...


@question(7, maximum.likelihood(textbook.normal_mean))
def bounded_mean_ml(x: Sample, sigma2: float) -> float: ...


@question(7, information.limit_variance(textbook.normal_mean))
def bounded_mean_limit_variance(theta: float, sigma2: float) -> float: ...


@question(7, equals(inside_or_out, worst_excess, EXCESS, settings=24), points=0)
def bounded_mean_worst_excess(theta: float, bound: float) -> float: ...
