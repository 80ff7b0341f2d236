"""What sets the calls that are answered wrongly apart from the others."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.checks.protocol import Case
from grader.diagnosis.finding import Finding
from grader.language import Text, tr

_SIGNS = {"=": np.equal, "<": np.less, ">": np.greater, "≤": np.less_equal, "≥": np.greater_equal}
# Errors placed at random fall on a given set of calls less than once in so many.
_BY_CHANCE = 1000


def _cycles(matrix: Array) -> Array:
    """The eigenvalues of modulus 1 of a transition matrix; none for anything else."""
    if _is_square(matrix) and (matrix >= 0).all() and np.allclose(matrix.sum(axis=1), 1):
        values = np.linalg.eigvals(matrix)
        return np.asarray(values[np.abs(values) > 1 - 1e-9])
    return np.empty(0)


def _is_square(array: Array) -> bool:
    return array.ndim == 2 and array.shape == array.T.shape


_OF_ARRAYS: dict[Text, Callable[[Array], Any]] = {
    Text("has all its entries equal", "a tous ses éléments égaux"): lambda a: np.ptp(a) == 0,
    Text("has a periodic class", "a une classe périodique"): lambda a: any(
        np.abs(_cycles(a) - 1) > 1e-6
    ),
    Text("has several closed classes", "a plusieurs classes fermées"): lambda a: (
        sum(np.abs(_cycles(a) - 1) < 1e-6) > 1
    ),
    Text("has a negative entry", "a un élément négatif"): lambda a: (a < 0).any(),
    Text("holds a zero", "contient un zéro"): lambda a: not a.all() and a.max() > 1,
    Text("repeats a value", "répète une valeur"): lambda a: a.ndim == 1 and len({*a}) < len(a),
    Text("is not symmetric", "n'est pas symétrique"): lambda a: (
        _is_square(a) and not np.allclose(a, a.T)
    ),
    Text("is not diagonal", "n'est pas diagonale"): lambda a: (
        _is_square(a) and not np.allclose(a, np.diag(np.diag(a)))
    ),
}


def region(
    parameters: Sequence[str], cases: Sequence[Case], wrong: Sequence[int]
) -> Finding | None:
    is_wrong = np.isin(np.arange(len(cases)), wrong)
    if is_wrong.all() or not is_wrong.any():
        return None
    found = (*_of_numbers(parameters, cases, is_wrong), *_of_arrays(parameters, cases, is_wrong))
    return Finding("region", found[0]) if found else None


def _of_numbers(parameters: Sequence[str], cases: Sequence[Case], is_wrong: Any) -> Iterator[str]:
    """A simple condition that holds on the wrong calls and on no other, or the reverse."""
    numbers = {
        name: np.array([case[name] for case in cases], float)
        for name in dict.fromkeys((*parameters, "n"))
        if all(isinstance(case.get(name), Real) for case in cases)
    }
    for name in parameters if "n" not in numbers else ():
        if all(np.ndim(case[name]) == 1 for case in cases):
            numbers[f"len({name})"] = np.array([len(case[name]) for case in cases], float)
    # Calls that share their numbers are right or wrong together, and so count once.
    rows = set(zip(is_wrong, *numbers.values(), strict=True))
    ways = math.comb(len(rows), sum(row[0] for row in rows))
    ends: list[tuple[str, Any]] = [("0", 0), ("1", 1)]
    ends += [(name, values) for name, values in numbers.items() if name in parameters]
    conditions = {
        f"{name} {sign} {end}": holds(values, bound)
        for sign, holds in _SIGNS.items()
        for name, values in numbers.items()
        for end, bound in ends
        if name != end and (name in parameters or end not in numbers)
    }
    equalities = {words: holds for words, holds in conditions.items() if " = " in words}
    for name, values in numbers.items():
        conditions[tr(f"{name} is even", f"{name} est pair")] = values % 2 == 0
        conditions[tr(f"{name} is odd", f"{name} est impair")] = values % 2 == 1
    for words, holds in conditions.items() if ways >= _BY_CHANCE else ():
        if np.array_equal(holds, is_wrong):
            yield tr(
                f"Of these calls, the problem arises on those where {words}, and on no other.",
                f"Parmi ces appels, le problème se pose là où {words}, et pas ailleurs.",
            )
    for one, other in combinations(equalities, 2) if ways >= 10 * _BY_CHANCE else ():
        holds = equalities[one] | equalities[other]
        named = [words for words in (one, other) if equalities[words].any()]
        words = tr(" or ", " ou ").join(named)
        if np.array_equal(holds, is_wrong):
            yield tr(
                f"Of these calls, the problem arises on those where {words}, and on no other.",
                f"Parmi ces appels, le problème se pose là où {words}, et pas ailleurs.",
            )
        elif np.array_equal(holds, ~is_wrong):
            yield tr(
                f"Of these calls, it works only in the special case where {words}.",
                f"Parmi ces appels, elle ne convient qu'au cas particulier où {words}.",
            )


def _of_arrays(parameters: Sequence[str], cases: Sequence[Case], is_wrong: Any) -> Iterator[str]:
    """A trait of all the wrong calls, and of few others; the rarest first."""
    found = []
    for name in parameters:
        arrays = [case[name] for case in cases]
        if not all(isinstance(one, np.ndarray) and one.ndim and one.size for one in arrays):
            continue
        # A large array has more traits, so each size is counted apart.
        sizes = np.array([one.size for one in arrays])
        for trait, test in _OF_ARRAYS.items():
            if all(test(arrays[call].astype(float)) for call in np.flatnonzero(is_wrong)):
                has_it = np.array([bool(test(one.astype(float))) for one in arrays])
                chance = math.prod(
                    math.comb(sum(has_it[alike]), k := sum(is_wrong[alike]))
                    / math.comb(sum(alike), k)
                    for alike in (sizes == size for size in set(sizes))
                )
                if chance * _BY_CHANCE < 1 and 3 * sum(is_wrong) >= sum(has_it):
                    found.append((sum(has_it), f"{name} {trait}"))
    for _, words in sorted(found, key=lambda one: one[0]):
        yield tr(
            f"Of these calls, the problem arises only where {words}.",
            f"Parmi ces appels, le problème ne se pose que là où {words}.",
        )
