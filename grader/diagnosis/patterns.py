"""What holds between a function's answers and the right values, on every call that was made."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.arrays import Array
from grader.calls import Answer
from grader.checks.protocol import TOLERANCE
from grader.diagnosis.comparison import ENOUGH, Comparison, close, distinct
from grader.diagnosis.finding import Finding
from grader.language import Text, Words, tr

_OF_NUMBERS: list[tuple[Callable[[Array], Any], Text]] = [
    (np.negative, Text("the opposite of the right value", "l'opposé de la bonne valeur")),
    (np.reciprocal, Text("the reciprocal of the right value", "l'inverse de la bonne valeur")),
    (np.square, Text("the right value squared", "la bonne valeur au carré")),
    (np.sqrt, Text("the square root of the right value", "la racine carrée de la bonne valeur")),
    (lambda right: 1 - right, Text("1 minus the right value", "1 moins la bonne valeur")),
    (np.abs, Text("the right value without its sign", "la bonne valeur sans son signe")),
    (np.log, Text("the logarithm of the right value", "le logarithme de la bonne valeur")),
    (np.exp, Text("the exponential of the right value", "l'exponentielle de la bonne valeur")),
]
_OF_SQUARE_MATRICES: list[tuple[Callable[[Array], Any], Text]] = [
    (np.transpose, Text("the transpose of the right matrix", "la transposée de la bonne matrice")),
    (np.linalg.pinv, Text("the inverse of the right matrix", "l'inverse de la bonne matrice")),
]
_OF_VECTORS: list[tuple[Callable[[Array], Any], Text]] = [
    (np.flip, Text("the right entries in reverse order", "les bons éléments en ordre inverse")),
]
# By the sort of each wrong answer, and of its right value.
_EXISTENCE = {
    ("number", "none"): Text(
        "Its only error on these calls is to return a value where none exists. "
        "Which assumption does your derivation need?",
        "Sa seule erreur sur ces appels est de renvoyer une valeur là où il n'en existe pas. "
        "De quelle hypothèse votre calcul a-t-il besoin ?",
    ),
    ("none", "number"): Text(
        "It returns None where a value exists.", "Elle renvoie None là où une valeur existe."
    ),
    ("number", "infinite"): Text(
        "Its only error on these calls is to be finite where the right value is infinite.",
        "Sa seule erreur sur ces appels est d'être finie là où la bonne valeur est infinie.",
    ),
    ("infinite", "number"): Text(
        "It returns an infinity where the right value is finite.",
        "Elle renvoie un infini là où la bonne valeur est finie.",
    ),
}


def cause(compared: Comparison) -> Finding | None:
    """What is worth saying even beside a place in the code."""
    return _first(compared, _existence, _zeros, _rivals)


def symptom(compared: Comparison) -> Finding | None:
    """The first that holds; the most telling come first."""
    return _first(compared, _constancy, _relations, _rounding, _selections, _ends, _parts)


def approximation(compared: Comparison) -> Finding | None:
    return _first(compared, _nearness)


def _first(
    compared: Comparison, *rules: Callable[[Comparison], Iterator[Finding]]
) -> Finding | None:
    findings = (finding for rule in rules for finding in rule(compared))
    return next(findings, None) if compared.wrong else None


def _always(kind: str, what: Words) -> Finding:
    return Finding(
        kind, tr(f"On every call it returns {what}.", f"À chaque appel, elle renvoie {what}.")
    )


def _existence(compared: Comparison) -> Iterator[Finding]:
    def sort(value: Answer) -> str:
        return "none" if value is None else "number" if np.isfinite(value).all() else "infinite"

    sorts = {(sort(compared.answers[i]), sort(compared.values[i])) for i in compared.wrong}
    if len(sorts) == 1 and (text := _EXISTENCE.get(sorts.pop())):
        yield Finding("existence", str(text))


def _rivals(compared: Comparison) -> Iterator[Finding]:
    def matches(answer: Answer, rival: Any) -> bool:
        if answer is None or rival is None:
            return answer is rival
        return close(answer.squeeze(), np.squeeze(rival), 1e-7 * np.abs(rival).max() + 1e-10)

    if compared.is_numeric and distinct(compared.given) < ENOUGH:
        return
    for name in compared.truths[0].rivals:
        rivals = (truth.rivals.get(name, np.nan) for truth in compared.truths)
        if all(map(matches, compared.answers, rivals)):
            what = tr(f"{name}, which is not what is asked", f"{name}, ce qui n'est pas demandé")
            yield _always("another quantity", what)


def _constancy(compared: Comparison) -> Iterator[Finding]:
    if len(set(compared.given)) == 1 and compared.has_varied_values:
        text = tr(
            "It gives the same value on every call, whereas the right value depends on the inputs.",
            "Elle donne la même valeur à chaque appel, alors que la bonne dépend des entrées.",
        )
        yield Finding("constant answer", text)
    if (
        compared.is_numeric
        and distinct(compared.given) >= ENOUGH
        and not compared.has_varied_values
    ):
        text = tr(
            "Its answer changes from one of these calls to another, and the right value does not.",
            "Sa réponse change d'un de ces appels à l'autre, contrairement à la bonne valeur.",
        )
        yield Finding("needless variation", text)


def _ends(compared: Comparison) -> Iterator[Finding]:
    """Right values that stop at a bound, where the answers go on."""
    right, given = compared.right, compared.given
    if len(right) != len(compared.answers) or not compared.is_varied or len(compared.wrong) < 3:
        return
    right, given = right[compared.wrong], given[compared.wrong]
    below = np.isclose(right, compared.right.min(), 1e-4) & (given < right)
    above = np.isclose(right, compared.right.max(), 1e-4) & (given > right)
    if (below | above).all():
        text = tr(
            "On these calls it is wrong only by going past a bound at which the right value stops.",
            "Sur ces appels, elle ne fait que franchir une borne où la bonne valeur s'arrête.",
        )
        yield Finding("missing case", text)


def _zeros(compared: Comparison) -> Iterator[Finding]:
    is_plain = len(compared.wrong) >= 2 and distinct(compared.right) > 2  # no mere yes or no
    if is_plain and compared.has_varied_values and all(map(compared.is_zero, compared.wrong)):
        text = tr(
            "On these calls it is wrong only where the right value is 0. Which case does it miss?",
            "Sur ces appels, elle n'est fausse que là où la bonne valeur est 0. Quel cas manque ?",
        )
        yield Finding("missing case", text)


def _relations(compared: Comparison) -> Iterator[Finding]:
    if not compared.is_varied:
        return
    values = [value for _, value in compared.pairs]
    relations = (
        _OF_NUMBERS
        + _OF_VECTORS * all(value.ndim == 1 for value in values)
        + _OF_SQUARE_MATRICES * _are_square(values)
    )
    for relation, what in relations:
        if compared.follows(lambda right, _: relation(right)):  # noqa: B023
            yield _always("relation", what)
    # The amounts are kept back: with them, a guess could be completed into the formula.
    factor = _factor(compared.given, compared.right)
    if compared.follows(lambda right, _: factor * right):
        what = Text("the right value times a constant", "la bonne valeur fois une constante")
        yield _always("constant factor", what)
    offset = (compared.given - compared.right)[np.abs(compared.right).argmin()]
    if compared.follows(lambda right, _: offset + right):
        what = Text("the right value plus a constant", "la bonne valeur plus une constante")
        yield _always("constant offset", what)
    factors = [_factor(*pair) for pair in compared.pairs]
    sizes = [case.get("n") for case in compared.cases]
    by_size = dict(zip(sizes, factors, strict=True))
    if (
        None not in by_size
        and distinct(compared.right) >= len(by_size) + 2 * ENOUGH
        and compared.follows(lambda right, call: by_size[sizes[call]] * right)
    ):
        what = Text(
            "the right value times a factor that depends on n alone",
            "la bonne valeur fois un facteur qui ne dépend que de n",
        )
        yield _always("factor in n", what)
    uneven = sum(distinct(value) > 1 for value in values)
    if uneven >= ENOUGH and all(factors) and compared.follows(lambda v, call: factors[call] * v):
        what = Text(
            "entries in the right proportions, with a wrong common factor",
            "des éléments dans les bonnes proportions, avec un facteur commun faux",
        )
        yield _always("normalisation", what)


def _factor(given: Array, right: Array) -> float:
    if not right.any():
        return 1.0
    clearest = np.abs(right).argmax()
    return float(given.flat[clearest] / right.flat[clearest])


def _are_square(values: list[Array]) -> bool:
    return all(value.ndim == 2 and value.shape == value.T.shape for value in values)


def _rounding(compared: Comparison) -> Iterator[Finding]:
    if not compared.is_varied or len(compared.wrong) < ENOUGH:
        return
    given, gap = compared.given, np.abs(compared.given - compared.right).max()
    for decimals in range(7):
        step = 10.0**-decimals
        # A whole step is no rounding: it is a count that is off by one.
        is_near = gap < min(0.9999 * step, np.ptp(compared.right) / ENOUGH)
        if is_near and np.allclose(given, given.round(decimals), 1e-7, 0):
            text = tr(
                f"It is close but too coarse: its answers are all multiples of {step:g}. "
                "Look for rounding, an integer division or a grid.",
                f"Elle est proche mais trop grossière : ses réponses sont toutes multiples de "
                f"{step:g}. Cherchez un arrondi, une division entière ou une grille.",
            )
            yield Finding("too coarse", text)


def _selections(compared: Comparison) -> Iterator[Finding]:
    """Answers that pick things out, by a yes or by a list, and pick too many or too few."""
    given, right = compared.given, compared.right
    if {*given} == {*right} == {0, 1}:
        if (given <= right).all():
            text = tr(
                "Its only error on these calls is to say no where the answer is yes.",
                "Sa seule erreur sur ces appels est de dire non là où la réponse est oui.",
            )
            yield Finding("too strict or too lax", text)
        if (given >= right).all():
            text = tr(
                "Its only error on these calls is to say yes where the answer is no.",
                "Sa seule erreur sur ces appels est de dire oui là où la réponse est non.",
            )
            yield Finding("too strict or too lax", text)
    if all(_is_part(compared.answers[call], compared.values[call]) for call in compared.wrong):
        text = tr(
            "Every value that it lists is right, but it misses some.",
            "Chaque valeur qu'elle donne est juste, mais il en manque.",
        )
        yield Finding("incomplete list", text)


def _is_part(answer: Answer, value: Answer) -> bool:
    if answer is None or value is None or not 0 < answer.size < value.size:
        return False
    return all(
        any(close(one, right, TOLERANCE) for right in value.flat) for one in np.ravel(answer)
    )


def _parts(compared: Comparison) -> Iterator[Finding]:
    """Entries that are right on every call, which leaves the others to look at."""
    values = [value for _, value in compared.pairs]
    if not compared.is_varied:
        return
    if {value.shape for value in values} in ({(2,)}, {(3,)}, {(4,)}):
        entries = range(len(values[0]))
        wrong = [str(i + 1) for i in entries if not compared.is_right_in(lambda v: v[i])]  # noqa: B023
        if len(wrong) < len(entries):
            text = tr(
                f"Counting from 1, it is wrong only in position {', '.join(wrong)}.",
                f"En comptant depuis 1, elle n'est fausse qu'en position {', '.join(wrong)}.",
            )
            yield Finding("some entries", text)
    if _are_square(values) and compared.is_right_in(np.diag):
        text = tr(
            "Its diagonal is right on every call; the error lies off the diagonal.",
            "Sa diagonale est juste à chaque appel ; l'erreur est hors de la diagonale.",
        )
        yield Finding("some entries", text)


def _nearness(compared: Comparison) -> Iterator[Finding]:
    """Wrong on most calls, and seldom by much."""
    if not compared.is_varied or 2 * len(compared.wrong) < len(compared.answers):
        return
    pairs = (compared.pairs[call] for call in compared.wrong)
    errors = [np.abs(answer - value).max() / np.abs(value).max() for answer, value in pairs]
    if np.quantile(errors, 0.75) < 0.05:
        text = tr(
            "It is close, within 5% on most calls, but not exact. Look for an approximation, such "
            "as a grid or a small term left out, or for a quantity that is near the one asked for.",
            "Elle est proche, à 5 % près sur la plupart des appels, mais pas exacte. Cherchez une "
            "approximation, comme une grille ou un petit terme négligé, ou une quantité voisine de "
            "celle qui est demandée.",
        )
        yield Finding("approximation", text)
