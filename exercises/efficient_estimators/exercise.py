from grader.authoring import Sample, information, question, textbook


@question(1, information.score(textbook.bernoulli))
def bernoulli_score(x: Sample, theta: float) -> float | None: ...


@question(1, information.fisher(textbook.bernoulli))
def bernoulli_fisher(theta: float, n: int) -> float | None: ...


@question(1, information.crb(textbook.bernoulli))
def bernoulli_crb(theta: float, n: int) -> float | None: ...


@question(1, information.efficient(textbook.bernoulli))
def bernoulli_efficient(x: Sample) -> float | None: ...


@question(2, information.score(textbook.poisson))
def poisson_score(x: Sample, theta: float) -> float | None: ...


@question(2, information.fisher(textbook.poisson))
def poisson_fisher(theta: float, n: int) -> float | None: ...


@question(2, information.crb(textbook.poisson))
def poisson_crb(theta: float, n: int) -> float | None: ...


@question(2, information.efficient(textbook.poisson))
def poisson_efficient(x: Sample) -> float | None: ...


@question(3, information.score(textbook.normal_mean))
def normal_mean_score(x: Sample, theta: float, sigma2: float) -> float | None: ...


@question(3, information.fisher(textbook.normal_mean))
def normal_mean_fisher(theta: float, n: int, sigma2: float) -> float | None: ...


@question(3, information.crb(textbook.normal_mean))
def normal_mean_crb(theta: float, n: int, sigma2: float) -> float | None: ...


@question(3, information.efficient(textbook.normal_mean))
def normal_mean_efficient(x: Sample, sigma2: float) -> float | None: ...


@question(4, information.score(textbook.normal_variance))
def normal_variance_score(x: Sample, theta: float, mu: float) -> float | None: ...


@question(4, information.fisher(textbook.normal_variance))
def normal_variance_fisher(theta: float, n: int, mu: float) -> float | None: ...


@question(4, information.crb(textbook.normal_variance))
def normal_variance_crb(theta: float, n: int, mu: float) -> float | None: ...


@question(4, information.efficient(textbook.normal_variance))
def normal_variance_efficient(x: Sample, mu: float) -> float | None: ...


@question(5, information.score(textbook.exponential_mean))
def exponential_mean_score(x: Sample, theta: float) -> float | None: ...


@question(5, information.fisher(textbook.exponential_mean))
def exponential_mean_fisher(theta: float, n: int) -> float | None: ...


@question(5, information.crb(textbook.exponential_mean))
def exponential_mean_crb(theta: float, n: int) -> float | None: ...


@question(5, information.efficient(textbook.exponential_mean))
def exponential_mean_efficient(x: Sample) -> float | None: ...


@question(6, information.score(textbook.exponential_rate))
def exponential_rate_score(x: Sample, theta: float) -> float | None: ...


@question(6, information.fisher(textbook.exponential_rate))
def exponential_rate_fisher(theta: float, n: int) -> float | None: ...


@question(6, information.crb(textbook.exponential_rate))
def exponential_rate_crb(theta: float, n: int) -> float | None: ...


@question(6, information.efficient(textbook.exponential_rate))
def exponential_rate_efficient(x: Sample) -> float | None: ...


@question(7, information.score(textbook.uniform))
def uniform_score(x: Sample, theta: float) -> float | None: ...


@question(7, information.fisher(textbook.uniform))
def uniform_fisher(theta: float, n: int) -> float | None: ...


@question(7, information.crb(textbook.uniform))
def uniform_crb(theta: float, n: int) -> float | None: ...


@question(7, information.efficient(textbook.uniform))
def uniform_efficient(x: Sample) -> float | None: ...
