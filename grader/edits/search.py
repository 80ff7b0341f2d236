"""Looking for the edits after which a function gives the right answers, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

import numpy as np

from grader.arrays import Array
from grader.calls import Answer, Search
from grader.edits.fitting import fitted
from grader.edits.omissions import forgotten_expressions, forgotten_operands, forgotten_steps
from grader.edits.program import Edit, Program, Site
from grader.edits.replacements import misreadings, removals, replacements
from grader.edits.tracing import origin

FAILED = np.array(np.nan)

# Where several edits would do, the sort that comes first here is the one that is named.
_LIKELIEST = """
    spread; divisor; location or scale; extra condition; extra entry; extra step; extra factor;
    extra term; function; strictness; off by one; product; transpose; upside down; sign;
    row or column; axis; brackets; order; exchanged; variable; value; rate or scale; power;
    fixed value; constant; too coarse; logic; comparison; condition; option; inverse; operator;
    square or root; reciprocal; minus; normalisation; centring; complement; reduction; range;
    logarithm; absolute value; bound; missing function; constant factor
"""
_RANK = {sort.strip(): rank for rank, sort in enumerate(_LIKELIEST.split(";"))}
# Slips that are found together in one expression.
_STACKING = {"factor", "term", "constant factor", "constant term", "square or root", "inverse"}
_STACKING |= {"sign", "off by one", "divisor", "transpose"}
# Where many answers are right, these reach one by accident more often than they mend a slip.
_FAR_FETCHED = {"reduction", "range", "centring", "missing function", "fixed value"}
_OVERHEAD = 9.0  # of trying an edit, in the units of `cost`
_PAIRED = 120  # the likeliest edits, of which every pair is tried
_FEWEST_FOR_PAIRS = 4  # sites: two edits of less code would write a new answer
_FEWEST_FOR_FITS = 5  # distinct right values
_MOST_GUESSED_PAIRS = 400


class _OutOfWorkError(Exception):
    pass


class Searcher:
    """`answer(i)` runs the program on the i-th call of the search, at about `cost`."""

    def __init__(
        self, program: Program, answer: Callable[[int], Answer], cost: float, search: Search
    ) -> None:
        self._program, self._run, self._search = program, answer, search
        self.cost, self.work = cost, 0.0

    def repairs(self) -> Iterator[Sequence[Edit]]:
        """Those that give every right value; with no such values, those worth judging."""
        found = self._matching() if self._search.right else self._distinct()
        with suppress(_OutOfWorkError):
            yield from (edits for _, edits in zip(range(self._search.most), found, strict=False))

    def origin(self) -> Edit | None:
        """Of a NaN or an infinity in the first answer, unless the right value is one too."""
        answer, right = self._run(0), self._search.right
        if answer is None or answer is FAILED or np.isfinite(answer).all():
            return None
        is_nan = bool(np.isnan(answer).any())
        if not is_nan and right and (value := right[0][0]) is not None and np.isinf(value).any():
            return None
        return origin(self._program, lambda: self._run(0), is_nan)

    def _answer(self, call: int) -> Answer:
        self.work += self.cost + _OVERHEAD
        if self.work > self._search.work:
            raise _OutOfWorkError
        answer = self._run(call)
        if self._search.any_order and answer is not None and answer is not FAILED:
            return np.sort(answer, axis=None)
        return answer

    def _small_edits(self) -> list[Edit]:
        rules = (removals, misreadings, replacements)
        edits = chain(*(rule(self._program) for rule in (*rules, forgotten_steps)))
        return sorted(edits, key=lambda edit: _RANK[edit.sort])

    def _distinct(self) -> Iterator[Sequence[Edit]]:
        calls = range(len(self._search.calls))
        original = [self._answer(call) for call in calls]
        seen = {_fingerprint(original)}
        small, operands = self._small_edits(), partial(forgotten_operands, self._program)
        edits = chain((one for one in small if one.sort not in _FAR_FETCHED), operands())
        if self._search.wrong:  # conditions on each answer leave an edit little room
            edits = chain(edits, (e for e in small if e.sort in _FAR_FETCHED), operands(True))
        for edit in edits:
            answers = self._usable_answers(edit)
            if answers and _fingerprint(answers) not in seen:
                seen.add(_fingerprint(answers))
                yield [edit]

    def _usable_answers(self, edit: Edit) -> list[Answer] | None:
        answers = []
        with self._program.edited([edit]):
            for call, size in enumerate(self._search.sizes):
                answers.append(one := self._answer(call))
                if one is not None and (np.isnan(one).any() or size not in (None, one.size)):
                    return None
        return answers

    def _matching(self) -> Iterator[Sequence[Edit]]:
        original, small = self._answer(0), self._small_edits()
        larger = chain(
            forgotten_operands(self._program),
            forgotten_operands(self._program, richer=True),
            forgotten_expressions(self._program),
        )
        # So many larger edits would fit a few yeses and noes by chance.
        values = [value for value, _ in self._search.right if value is not None]
        is_telling = any(((value != 0) & (value != 1)).any() for value in values)
        tried: list[tuple[Edit, Answer]] = []
        for edit in chain(small, larger if is_telling else ()):
            first, is_right = self._try([edit])
            if is_right:
                yield [self._with_other_places(edit, small)]
            if first is not FAILED:
                tried.append((edit, first))
        # A number that is solved for fits one value, whatever the code.
        if len({value.astype(np.float32).tobytes() for value in values}) >= _FEWEST_FOR_FITS:
            right = [value for value, _ in self._search.right]
            for edit in fitted(self._program, self._answer, right):
                if self._try([edit])[1]:
                    yield [edit]
        if not is_telling or len(self._program.observed) < _FEWEST_FOR_PAIRS:
            return
        # An edit that mends the first call alone may be one of two that each mend their own calls.
        value, slack = self._search.right[0]
        mending = [edit for edit, first in tried if is_close(first, value, slack)]
        moving = [edit for edit, first in tried if not are_same(first, original)][:_PAIRED]
        pairs = chain(
            _guessed_pairs(tried, original, value),
            ((one, other) for one in mending[:3] for other in small if other is not one),
            ((one, other) for at, other in enumerate(moving) for one in moving[:at]),
        )
        yield from (pair for pair in pairs if _go_together(*pair) and self._try(pair)[1])

    def _with_other_places(self, edit: Edit, small: Sequence[Edit]) -> Edit:
        """A sign, say, can be mended in several statements. Nothing tells which one is at fault."""
        marked = list(edit.marked)
        with suppress(_OutOfWorkError):
            for other in (one for one in small if one.sort == edit.sort and len(edit.marked) == 1):
                is_elsewhere = _line(other.marked[0]) not in map(_line, marked)
                if len(other.marked) == 1 and is_elsewhere and self._try([other])[1]:
                    marked += other.marked
        return edit._replace(marked=marked, has_choice=len(marked) > len(edit.marked))

    def _try(self, edits: Sequence[Edit]) -> tuple[Answer, bool]:
        """The first answer, and whether all are right."""
        right = self._search.right
        with self._program.edited(edits):
            first = self._answer(0)
            return first, is_close(first, *right[0]) and all(
                is_close(self._answer(call), *right[call]) for call in range(1, len(right))
            )


def _go_together(one: Edit, other: Edit) -> bool:
    """Two slips, and not one edit that makes room for the other to write something new."""
    sorts = {one.sort, other.sort}
    if any(_overlap(first, second) for first in one.marked for second in other.marked):
        return sorts <= _STACKING and ("term" not in sorts or len(sorts) == 1)
    takes_away = any(sort.startswith("extra") or sort == "variable" for sort in sorts)
    return not (takes_away and sorts & {"factor", "term"})


def _overlap(one: Site, other: Site) -> bool:
    starts = [(site.node.lineno, site.node.col_offset) for site in (one, other)]
    ends = [(site.node.end_lineno or 0, site.node.end_col_offset or 0) for site in (one, other)]
    return one.scope is other.scope and max(starts) < min(ends)


def _line(site: Site) -> tuple[object, int]:
    return site.scope, site.node.lineno


def _guessed_pairs(
    tried: Sequence[tuple[Edit, Answer]], original: Answer, right: Answer
) -> Iterator[tuple[Edit, Edit]]:
    """Two edits of separate factors multiply their effects, and two of separate terms add them.

    So the pairs worth trying, among a million, are found by sorting the effects of single edits.
    """
    if original is None or right is None or original.size != right.size or not right.size:
        return
    entry = np.abs(original.ravel() - right.ravel()).argmax()
    usable = [(e, a.flat[entry]) for e, a in tried if a is not None and a.size == right.size]
    values = np.array([original.flat[entry], right.flat[entry], *(one for _, one in usable)])
    pairs: set[tuple[int, int]] = set()
    for scaled in (np.log(np.abs(values)), values, 1 / values):
        wanted, effects = scaled[1] - scaled[0], scaled[2:] - scaled[0]
        # Of the edits that have one effect, the likeliest stands for all.
        kept = np.flatnonzero(np.isfinite(effects) & (effects != 0))
        sizes, firsts = np.unique(effects[kept].astype(np.float32), return_index=True)
        slack = 1e-5 * abs(wanted) + 1e-6
        for size, first in zip(wanted - sizes, kept[firsts], strict=True):
            at = np.searchsorted(sizes, size - slack)
            if at < len(sizes) and sizes[at] <= size + slack and first < kept[firsts[at]]:
                pairs.add((first, kept[firsts[at]]))
    for one, other in sorted(pairs, key=lambda pair: (sum(pair), pair))[:_MOST_GUESSED_PAIRS]:
        yield usable[one][0], usable[other][0]


def is_close(answer: Answer, value: Answer, slack: Array) -> bool:
    if answer is None or value is None:
        return answer is value
    if answer.size != value.size:
        return False
    if value.size == 1:
        return (one := answer.item()) == value.item() or abs(one - value.item()) <= slack.item()
    answer = answer.reshape(value.shape)
    return bool(((answer == value) | (np.abs(answer - value) <= slack)).all())


def are_same(one: Answer, other: Answer) -> bool:
    return _fingerprint([one]) == _fingerprint([other])


def _fingerprint(answers: Sequence[Answer]) -> tuple[bytes | None, ...]:
    return tuple(None if one is None else one.astype(np.float32).tobytes() for one in answers)
