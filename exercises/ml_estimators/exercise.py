from grader.authoring import (
    ML,
    Between,
    Gaussian,
    Integers,
    Matrix,
    OneOf,
    Sample,
    Vector,
    distribution,
    information,
    matrices,
    maximum,
    question,
    risk,
    textbook,
)

any_coin = textbook.bernoulli.where(theta=OneOf(0.0, 1.0, *6 * [Between(0.02, 0.98)]))
any_counts = textbook.poisson.where(theta=OneOf(0.0, *7 * [Between(0.1, 12)]))
three_lifetimes_or_more = textbook.exponential_rate.where(n=Integers(3, 20))
linear = Gaussian(
    mean=lambda H, theta: H @ theta,
    covariance=lambda C: C,
    d=Integers(1, 4),
    spare=Integers(1, 5),
    n=lambda d, spare: d + spare,
    theta=lambda rng, d: rng.uniform(-12, 12, d),
    H=lambda rng, n, d: matrices.design(rng, n, d),
    noise=Between(0.1, 15),
    C=lambda rng, n, noise: noise * matrices.covariance(rng, n),
)


@question(1, maximum.likelihood(textbook.bernoulli))
def bernoulli_ml(x: Sample) -> float: ...


@question(1, risk.bias(any_coin, ML))
def bernoulli_bias(theta: float, n: int) -> float: ...


@question(1, risk.variance(any_coin, ML))
def bernoulli_variance(theta: float, n: int) -> float: ...


@question(1, information.limit_variance(textbook.bernoulli))
def bernoulli_limit_variance(theta: float) -> float: ...


@question(2, maximum.likelihood(textbook.poisson))
def poisson_ml(x: Sample) -> float: ...


@question(2, risk.bias(any_counts, ML))
def poisson_bias(theta: float, n: int) -> float: ...


@question(2, risk.variance(any_counts, ML))
def poisson_variance(theta: float, n: int) -> float: ...


@question(2, information.limit_variance(textbook.poisson))
def poisson_limit_variance(theta: float) -> float: ...


@question(3, maximum.likelihood(textbook.normal_mean))
def normal_mean_ml(x: Sample, sigma2: float) -> float: ...


@question(3, risk.bias(textbook.normal_mean, ML))
def normal_mean_bias(theta: float, n: int, sigma2: float) -> float: ...


@question(3, risk.variance(textbook.normal_mean, ML))
def normal_mean_variance(theta: float, n: int, sigma2: float) -> float: ...


@question(3, information.limit_variance(textbook.normal_mean))
def normal_mean_limit_variance(theta: float, sigma2: float) -> float: ...


@question(4, maximum.likelihood(textbook.normal_variance))
def normal_variance_ml(x: Sample, mu: float) -> float: ...


@question(4, risk.bias(textbook.normal_variance, ML))
def normal_variance_bias(theta: float, n: int, mu: float) -> float: ...


@question(4, risk.variance(textbook.normal_variance, ML))
def normal_variance_variance(theta: float, n: int, mu: float) -> float: ...


@question(4, information.limit_variance(textbook.normal_variance))
def normal_variance_limit_variance(theta: float, mu: float) -> float: ...


@question(5, maximum.likelihood(textbook.exponential_mean))
def exponential_mean_ml(x: Sample) -> float: ...


@question(5, risk.bias(textbook.exponential_mean, ML))
def exponential_mean_bias(theta: float, n: int) -> float: ...


@question(5, risk.variance(textbook.exponential_mean, ML))
def exponential_mean_variance(theta: float, n: int) -> float: ...


@question(5, information.limit_variance(textbook.exponential_mean))
def exponential_mean_limit_variance(theta: float) -> float: ...


@question(6, maximum.likelihood(textbook.exponential_rate))
def exponential_rate_ml(x: Sample) -> float: ...


@question(6, risk.bias(three_lifetimes_or_more, ML))
def exponential_rate_bias(theta: float, n: int) -> float: ...


@question(6, risk.variance(three_lifetimes_or_more, ML))
def exponential_rate_variance(theta: float, n: int) -> float: ...


@question(6, information.limit_variance(textbook.exponential_rate))
def exponential_rate_limit_variance(theta: float) -> float: ...


@question(7, maximum.likelihood(textbook.uniform))
def uniform_ml(x: Sample) -> float: ...


@question(7, risk.bias(textbook.uniform, ML))
def uniform_bias(theta: float, n: int) -> float: ...


@question(7, risk.variance(textbook.uniform, ML))
def uniform_variance(theta: float, n: int) -> float: ...


@question(
    7,
    distribution.limit_cdf(
        textbook.uniform, lambda ml, theta, n: n * (theta - ml), step=lambda n: 1 / n
    ),
)
def uniform_limit_cdf(t: float, theta: float) -> float: ...


@question(8, maximum.likelihood(linear))
def linear_ml(x: Sample, H: Matrix, C: Matrix) -> Vector: ...


@question(8, risk.variance(linear, ML))
def linear_covariance(H: Matrix, C: Matrix) -> Matrix: ...
