from grader.authoring import (
    Bayes,
    Between,
    Binomial,
    Integers,
    Text,
    Uniform,
    equals,
    posterior,
    question,
    textbook,
)

trials = textbook.bernoulli.where(n=Integers(0, 40), theta=Between(0.1, 0.9))
counted = trials.summarised(k=lambda x: x.sum(axis=1)).reaching(
    lambda k, n: (k == 0) & (n > 0), lambda k, n: (k == n) & (n > 0)
)
laplace = Bayes(counted, lambda: Uniform(0, 1))
count = laplace.where(k=lambda rng, n: int(rng.integers(n + 1))).through(
    successes=lambda theta, n: Binomial(n, theta)
)

COUNT = Text(
    "the probability of k successes, averaged over the prior",
    "la probabilité de k succès, moyennée sur l'a priori",
)
RUN = Text(
    "the probability of m more successes, averaged over the posterior",
    "la probabilité de m succès de plus, moyennée sur l'a posteriori",
)


@question(1, posterior.evidence(laplace))
def sequence_probability(k: int, n: int) -> float: ...


@question(1, equals(count, lambda law: law.bayes_mean(lambda successes, k: successes == k), COUNT))
def count_probability(k: int, n: int) -> float: ...


@question(2, posterior.density(laplace))
def posterior_density(theta: float, k: int, n: int) -> float: ...


@question(3, posterior.mean(laplace))
def next_success(k: int, n: int) -> float: ...


@question(
    4, posterior.expectation(laplace.where(m=Integers(1, 30)), lambda theta, m: theta**m, RUN)
)
def next_run(k: int, n: int, m: int) -> float: ...
