from grader.authoring import (
    Bayes,
    Beta,
    Between,
    Gamma,
    Integers,
    InverseGamma,
    Normal,
    OneOf,
    Sample,
    Uniform,
    information,
    maximum,
    posterior,
    question,
    textbook,
)

# Below 1 a density has a pole, and at 1 its mode can lie at the edge.
SHAPES = OneOf(0.5, 0.8, 1.0, 1.6, 2.5, 4.2)
AWAY_FROM_POLES = {"alpha": Between(1.3, 6), "beta": Between(0.4, 5)}

normal_mean = Bayes(
    textbook.normal_mean,
    lambda prior_mean, prior_var: Normal(prior_mean, variance=prior_var),
    prior_mean=Between(-3, 3),
    prior_var=Between(0.3, 4),
)
normal_variance = Bayes(
    textbook.normal_variance, lambda alpha, beta: InverseGamma(alpha, scale=beta), **AWAY_FROM_POLES
)
exponential_rate = Bayes(
    textbook.exponential_rate, lambda alpha, beta: Gamma(alpha, rate=beta), **AWAY_FROM_POLES
)
exponential_mean = Bayes(
    textbook.exponential_mean,
    lambda alpha, beta: InverseGamma(alpha, scale=beta),
    **AWAY_FROM_POLES,
)
bernoulli = Bayes(textbook.bernoulli, Beta, alpha=SHAPES, beta=SHAPES).reaching(
    lambda x, alpha: (alpha < 1) & ~x.any(axis=1),
    lambda x, alpha: (alpha == 1) & ~x.any(axis=1),
    lambda x, beta: (beta < 1) & x.all(axis=1),
    lambda x, beta: (beta == 1) & x.all(axis=1),
)
poisson = Bayes(
    textbook.poisson,
    lambda alpha, beta: Gamma(alpha, rate=beta),
    alpha=SHAPES,
    beta=Between(0.4, 5),
).reaching(
    lambda x, alpha: (alpha < 1) & ~x.any(axis=1),
    lambda x, alpha: (alpha == 1) & ~x.any(axis=1),
)
# The sample mean stays near enough to the interval for a plain difference of normal cdfs.
bounded_mean = Bayes(
    textbook.normal_mean.where(n=Integers(2, 6), theta=Between(-1.6, 1.6), sigma2=Between(3, 6)),
    lambda bound: Uniform(-bound, bound),
    bound=Between(1, 1.8),
).reaching(
    lambda x, bound: x.mean(axis=1) > 1.2 * bound,
    lambda x, bound: x.mean(axis=1) < -1.2 * bound,
    lambda x, bound: abs(x.mean(axis=1)) < 0.8 * bound,
)


@question(1, posterior.mean(normal_mean))
def normal_mean_mmse(x: Sample, sigma2: float, prior_mean: float, prior_var: float) -> float: ...


@question(1, posterior.mode(normal_mean))
def normal_mean_map(
    x: Sample, sigma2: float, prior_mean: float, prior_var: float
) -> float | None: ...


@question(1, maximum.likelihood(textbook.normal_mean))
def normal_mean_ml(x: Sample, sigma2: float) -> float: ...


@question(1, information.limit_variance(textbook.normal_mean))
def normal_mean_limit_variance(theta: float, sigma2: float) -> float: ...


@question(2, posterior.mean(normal_variance))
def normal_variance_mmse(x: Sample, mu: float, alpha: float, beta: float) -> float: ...


@question(2, posterior.mode(normal_variance))
def normal_variance_map(x: Sample, mu: float, alpha: float, beta: float) -> float | None: ...


@question(2, maximum.likelihood(textbook.normal_variance))
def normal_variance_ml(x: Sample, mu: float) -> float: ...


@question(2, information.limit_variance(textbook.normal_variance))
def normal_variance_limit_variance(theta: float, mu: float) -> float: ...


@question(3, posterior.mean(exponential_rate))
def exponential_rate_mmse(x: Sample, alpha: float, beta: float) -> float: ...


@question(3, posterior.mode(exponential_rate))
def exponential_rate_map(x: Sample, alpha: float, beta: float) -> float | None: ...


@question(3, maximum.likelihood(textbook.exponential_rate))
def exponential_rate_ml(x: Sample) -> float: ...


@question(3, information.limit_variance(textbook.exponential_rate))
def exponential_rate_limit_variance(theta: float) -> float: ...


@question(4, posterior.mean(exponential_mean))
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


@question(6, posterior.mean(poisson))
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
