"""Which exercise a file answers, or which notebook of an nbgrader assignment."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePath

from grader.bank.catalogue import Bank
from grader.errors import UnusableInputError
from grader.language import tr
from grader.running.submission import Submission

# The names of the functions that each exercise or notebook asks for.
Asked = Mapping[str, Collection[str]]

_PLANNED = re.compile(r'(?m)^# /// rectoverso\s+# \["?([^"\]\n]+)')


class AskedByBank(Mapping[str, Collection[str]]):
    """It opens an exercise only when that is needed."""

    def __init__(self, bank: Bank) -> None:
        self._bank = bank

    def __getitem__(self, exercise_id: str) -> Collection[str]:
        if exercise_id not in self._bank:
            raise KeyError(exercise_id)
        return [function.name for function in self._bank[exercise_id].functions]

    def __iter__(self) -> Iterator[str]:
        return (exercise.id for exercise in self._bank)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def match(submission: Submission, asked: Asked) -> str | None:
    """By file name, else by content. A name that the content plainly belies does not count."""
    path = PurePath(submission.name)
    named = path.stem if path.stem in asked else None
    if named and submission.attempted.intersection(asked[named]):
        return named
    answered = {one: names for one in asked if (names := submission.attempted & set(asked[one]))}
    hinted = [one for one in asked if _words(one) in _words(path.stem)]
    hinted = [one for one in hinted if not any(one in other for other in hinted if other != one)]
    if not answered:
        # A stub that asks only for written answers has no function to be known by.
        stated = [one for cell in submission.cells for one in _PLANNED.findall(cell.source)]
        hinted = hinted or [one for one in stated if one in asked]
        return named or (hinted[0] if len(hinted) == 1 else None)
    candidates = [one for one in hinted if one in answered] or list(answered)
    best = max(candidates, key=lambda one: len(answered[one]))
    # A helper function or two may bear another exercise's names by chance.
    rivals = [
        one
        for one in candidates
        if answered[one] == answered[best]
        or 2 * len(answered[one] - answered[best]) >= len(answered[best])
    ]
    if len(rivals) == 1:
        return best
    ids = ", ".join(rivals)
    raise UnusableInputError(
        tr(
            f"{path.name} could answer several exercises: {ids}. Keep one exercise a file, and "
            f"name the file after it, as in {best}{path.suffix}.",
            f"{path.name} peut répondre à plusieurs exercices : {ids}. Gardez un exercice par "
            f"fichier, et donnez-lui son nom, par exemple {best}{path.suffix}.",
        )
    )


def _words(name: str) -> str:
    """'Pareto-Review (2)' gives ' pareto review 2 ', in which whole words can be sought."""
    return " ".join(["", *re.findall(r"[^\W_]+", name.lower()), ""])
