import math
from collections.abc import Callable
from functools import partial
from itertools import permutations

import numpy as np
from numpy.random import Generator
from scipy import integrate, optimize, special

from grader.authoring import Matrix, Right, Text, Vector, Wrong

Rule = Callable[[float], float]


def capped(ratio: float) -> float:
    return min(1, ratio)


def barker(ratio: float) -> float:
    return ratio / (1 + ratio)


def looped(weights: Vector, q: Matrix, rule: Rule = capped, hastings: bool = True) -> Matrix:
    moves = np.zeros(q.shape)
    for i, j in permutations(range(len(q)), 2):
        if q[i, j]:
            moves[i, j] = q[i, j] * rule(weights[j] / weights[i] * (q[j, i] / q[i, j]) ** hastings)
    return np.asarray(moves + np.diag(1 - moves.sum(axis=1)))


def odds(x: float, y: float, power: float, rate: float = 1) -> float:
    return math.exp(min(power * math.log(y / x) + rate * (x - y), 50)) if y > 0 else 0.0


def walk(
    x: float, shape: float, rng: Generator, size: float = 2, extra: int = 0, rule: Rule = capped
) -> float:
    y = x + size * rng.normal()
    return y if rng.random() < rule(odds(x, y, shape - 1 + extra)) else x


def log_walk(x: float, shape: float, rng: Generator, size: float = 0.5, extra: int = 0) -> float:
    y = x * math.exp(size * rng.normal())
    return y if rng.random() < odds(x, y, shape + extra) else x


def independent(x: float, shape: float, rng: Generator, hastings: bool = True) -> float:
    y = rng.exponential(shape)
    return y if rng.random() < odds(x, y, shape - 1, 1 - hastings / shape) else x


def sliced(x: float, shape: float, rng: Generator) -> float:
    level, low = rng.random(), x - 10 * rng.random()
    high = low + 10
    while odds(x, y := rng.uniform(low, high), shape - 1) < level:
        low, high = (y, high) if y < x else (low, y)
    return y


def until_positive(x: float, shape: float, rng: Generator, size: float = 1) -> float:
    while (y := x + size * rng.normal()) <= 0:
        pass
    return y if rng.random() < odds(x, y, shape - 1) else x


def until_accepted(x: float, shape: float, rng: Generator, size: float = 2) -> float:
    while (y := walk(x, shape, rng, size)) == x:
        pass
    return y


def mean_square(shape: float, rate: float) -> float:
    def term(y: float) -> float:
        return float(y ** (2 * shape - 2) * math.exp((rate - 2) * y))

    return float(integrate.quad(term, 0, np.inf)[0] / rate / math.gamma(shape) ** 2)


RIGHT = [
    Right("metropolis_matrix", "loops", looped),
    Right("log_walk_acceptance", "powers", lambda x, y, shape: min(1, odds(x, y, shape))),
    Right("metropolis_step", "walk", walk),
    Right("metropolis_step", "barker", partial(walk, rule=barker)),
    Right("metropolis_step", "independence_sampler", independent),
    Right("metropolis_step", "exact_draw", lambda x, shape, rng: rng.gamma(shape)),
    Right("metropolis_step", "slice", sliced),
    Right(
        "metropolis_step",
        "one_in_five",
        lambda x, shape, rng: rng.gamma(shape) if rng.random() < 0.2 else x,
    ),
    Right(
        "metropolis_step",
        "not_reversible",
        lambda x, shape, rng: special.gammaincinv(
            shape, (special.gammainc(shape, x) + rng.uniform(0, 0.3)) % 1
        ),
    ),
    Right(
        "weight_variance",
        "quadrature",
        lambda shape, rate: mean_square(shape, rate) - 1 if rate < 2 else None,
    ),
    Right(
        "best_rate",
        "search",
        lambda shape: optimize.minimize_scalar(partial(mean_square, shape), bounds=(0.01, 1)).x,
    ),
]

HASTINGS = Text(
    "The proposal is not symmetric, so the ratio needs q(y, x)/q(x, y) too.",
    "La proposition n'est pas symétrique : le rapport doit aussi contenir q(y, x)/q(x, y).",
)
JACOBIAN = Text(
    "The walk is symmetric in log x, not in x. The ratio lacks the Jacobian.",
    "La marche est symétrique en log x, et non en x. Il manque le jacobien dans le rapport.",
)
REVERSED = Text(
    "The ratio is upside down: the proposed state belongs on top.",
    "Le rapport est inversé : l'état proposé doit figurer au numérateur.",
)
SELDOM = Text(
    "The law is preserved, but nearly every proposal is refused. Bring them closer to the target.",
    "La loi est préservée, mais presque tout est refusé. Rapprochez les propositions de la cible.",
)

WRONG = [
    Wrong("metropolis_matrix", "no_hastings", partial(looped, hastings=False), HASTINGS),
    Wrong("metropolis_matrix", "reversed", lambda weights, q: looped(1 / weights, q), REVERSED),
    Wrong(
        "metropolis_matrix",
        "barker",
        partial(looped, rule=barker),
        Text(
            "Barker's rule is reversible too, but it refuses more often than it must.",
            "La règle de Barker est réversible elle aussi, mais refuse plus que nécessaire.",
        ),
    ),
    Wrong(
        "metropolis_matrix",
        "refusals_lost",
        lambda weights, q: np.where(np.eye(len(q)), q, looped(weights, q)),
        Text(
            "A refused move stays where it is: its probability goes on the diagonal.",
            "Après un refus, la chaîne reste sur place : cette probabilité va sur la diagonale.",
        ),
    ),
    Wrong(
        "log_walk_acceptance",
        "no_jacobian",
        lambda x, y, shape: min(1, odds(x, y, shape - 1)),
        JACOBIAN,
    ),
    Wrong(
        "log_walk_acceptance", "reversed", lambda x, y, shape: min(1, odds(y, x, shape)), REVERSED
    ),
    Wrong(
        "log_walk_acceptance",
        "not_capped",
        lambda x, y, shape: odds(x, y, shape),
        Text("A probability is at most 1.", "Une probabilité vaut au plus 1."),
    ),
    Wrong("metropolis_step", "no_jacobian", partial(log_walk, extra=-1), JACOBIAN),
    Wrong("metropolis_step", "no_hastings", partial(independent, hastings=False), HASTINGS),
    Wrong("metropolis_step", "reversed", partial(walk, rule=lambda r: r and 1 / r), REVERSED),
    Wrong(
        "metropolis_step",
        "power_of_shape",
        partial(walk, size=1, extra=1),
        Text(
            "The gamma density has the power shape − 1, and a walk on x itself has no Jacobian.",
            "L'exposant de la densité gamma est shape − 1, et une marche en x est sans jacobien.",
        ),
    ),
    Wrong(
        "metropolis_step",
        "until_positive",
        until_positive,
        Text(
            "Redrawing a negative proposal makes it asymmetric. Refuse it, and stay at x.",
            "Tirer à nouveau si la proposition est négative rompt la symétrie. Restez en x.",
        ),
    ),
    Wrong(
        "metropolis_step",
        "until_accepted",
        until_accepted,
        Text(
            "A refusal is a step too: return x. Trying again changes the invariant law.",
            "Un refus compte pour un pas : renvoyez x. Recommencer change la loi invariante.",
        ),
    ),
    Wrong("metropolis_step", "huge_steps", partial(walk, size=20), SELDOM),
    Wrong(
        "metropolis_step",
        "does_nothing",
        lambda x, shape, rng: x,
        Text(
            "Standing still preserves every law, and explores none.",
            "Rester sur place conserve toutes les lois, et n'en explore aucune.",
        ),
    ),
    Wrong(
        "weight_variance",
        "mean_square",
        lambda shape, rate: mean_square(shape, rate) if rate < 2 else None,
        Text(
            "This is the mean of the squared weight. Subtract the square of its mean.",
            "C'est l'espérance du carré du poids. Retranchez-en le carré de son espérance.",
        ),
    ),
    Wrong(
        "weight_variance",
        "bounded_only",
        lambda shape, rate: mean_square(shape, rate) - 1 if rate < 1 else None,
        Text(
            "A weight can be unbounded and still have a finite variance.",
            "Un poids peut être non borné tout en ayant une variance finie.",
        ),
    ),
    Wrong(
        "best_rate",
        "mode",
        lambda shape: 1 / (shape - 1),
        Text(
            "This puts the proposal's mean at the target's mode. Minimise the variance instead.",
            "Cela place l'espérance de la proposition au mode de la cible. Minimisez la variance.",
        ),
    ),
    Wrong(
        "best_rate",
        "scale",
        lambda shape: shape,
        Text(
            "This is the proposal's mean. Its rate is the inverse.",
            "C'est l'espérance de la loi de proposition. Son taux en est l'inverse.",
        ),
    ),
]
