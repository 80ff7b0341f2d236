"""A bank: the built-in exercises, an instructor's own, or both."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from pathlib import Path

from grader.bank.exercise import Exercise
from grader.content import EXERCISES
from grader.errors import UnusableInputError, did_you_mean
from grader.language import tr


class Bank:
    """Exercises in reading order. A later folder's exercise replaces an earlier one of its id."""

    def __init__(self, folders: Sequence[Path] = (EXERCISES,)) -> None:
        self.folders = tuple(folders)
        self._exercises = {
            path.parent.name: Exercise(path.parent)
            for folder in folders
            for path in sorted(folder.glob("*/exercise.py"))
        }

    def __iter__(self) -> Iterator[Exercise]:
        return iter(sorted(self._exercises.values(), key=_reading_order))

    def __contains__(self, exercise_id: object) -> bool:
        return exercise_id in self._exercises

    def __getitem__(self, exercise_id: str) -> Exercise:
        if exercise_id not in self:
            unknown = tr(
                f"There is no exercise {exercise_id!r}.",
                f"L'exercice {exercise_id!r} n'existe pas.",
            )
            raise UnusableInputError(unknown + did_you_mean(exercise_id, self._exercises))
        return self._exercises[exercise_id]

    def only(self, ids: Sequence[str]) -> "Bank":
        part = copy(self)
        part._exercises = {exercise_id: self[exercise_id] for exercise_id in ids}
        return part

    def with_exercises(self, exercises: Iterable[Exercise]) -> "Bank":
        """These take the place of the exercises of the same ids."""
        other = copy(self)
        other._exercises = self._exercises | {exercise.id: exercise for exercise in exercises}
        return other

    def select(self, ids: Sequence[str]) -> list[Exercise]:
        """The named exercises, or all of them if none is named."""
        return [self[exercise_id] for exercise_id in dict.fromkeys(ids)] or list(self)


def open_bank(own: Path | None = None, *, alone: bool = False) -> Bank:
    """The built-in bank, with the exercises of `own/exercises` beside it or in its place."""
    if own is None:
        return Bank()
    folder = own.resolve() / "exercises"
    if not folder.is_dir():
        raise UnusableInputError(
            tr(
                f"{own} is not a bank: it has no exercises folder.",
                f"{own} n'est pas une banque : il n'y a pas de dossier exercises.",
            )
        )
    return Bank([folder] if alone else [EXERCISES, folder])


def _reading_order(exercise: Exercise) -> tuple[int, str, int, int, str]:
    about = exercise.about
    rank = 0 if about.source else 1 if about.is_original else 2
    return rank, about.source or "", about.chapter or 0, about.page or 0, exercise.id
