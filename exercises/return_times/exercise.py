import numpy as np

from grader.authoring import Integers, Matrix, OneOf, Vector, chains, question

irreducible = chains.some_chains(
    chains.mixing, chains.mixing, chains.periodic, size=Integers(3, 4), i=Integers(0, 2)
)
with_transients = chains.some_chains(
    chains.reducible,
    chains.reducible,
    chains.closed_cycle,
    chains.transient_cycle,
    size=Integers(5, 7),
    transient=OneOf(True, True, False),
    i=lambda P, make, transient: (
        int(P.diagonal().argmin()) if make is chains.closed_cycle else state_that_is(P, transient)
    ),
)


def state_that_is(P: Matrix, transient: bool) -> int:
    """Among the transient states or among the others, the one that is most often entered."""
    return int(np.argmax(P.sum(axis=0) * ((np.diag(chains.time_shares(P)) < 1e-9) == transient)))


@question(1, chains.first_return(irreducible.where(n=Integers(1, 5))))
def return_probability(P: Matrix, i: int, n: int) -> float: ...


@question(2, chains.return_time(irreducible))
def mean_return_time(P: Matrix, i: int) -> float: ...


@question(3, chains.excursion_visits(irreducible))
def excursion_visits(P: Matrix, i: int) -> Vector: ...


@question(4, chains.visits(with_transients))
def mean_visits(P: Matrix, i: int) -> float: ...
