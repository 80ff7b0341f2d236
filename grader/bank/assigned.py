"""An exercise as an assignment sets it, for whatever shows or checks an exercise."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from grader.bank.assignment import Assignment, Selection
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.bank.wording import Question, Wording
from grader.errors import UnusableInputError
from grader.language import tr

if TYPE_CHECKING:
    from grader.checks.protocol import Check

_OPENING, _CLOSING = "# /// rectoverso", "# ///"
_PLAN_COMMENT = re.compile(rf"(?m)^{_OPENING}\s*\n((?:#.*\n)+?){_CLOSING}\s*$")


@dataclass(frozen=True)
class AssignedExercise(Exercise):
    selection: Selection

    @property
    def whole(self) -> Exercise:
        return self.selection.exercise

    @cached_property
    def functions(self) -> tuple[Function, ...]:
        return self.selection.functions

    @cached_property
    def checks(self) -> dict[str, "Check"]:
        return self.whole.checks

    def wording(self) -> Wording:
        whole = self.whole.wording()
        left_out = {*Selection.whole(self.whole).questions} - {*self.selection.questions}
        questions = (self._narrowed(one) for one in whole.questions if one.number not in left_out)
        introduction = f"{whole.introduction}\n\n{self._closed_form_rule()}".strip()
        return replace(whole, introduction=introduction, questions=tuple(questions))

    def _narrowed(self, question: Question) -> Question:
        names = {function.name for function in self.functions}
        written = any(one.question == question.number for one in self.selection.written)
        return replace(
            question,
            docstrings={name: text for name, text in question.docstrings.items() if name in names},
            written=question.written if written else None,
            hints=question.hints if self.selection.hints else (),
        )

    def _closed_form_rule(self) -> str:
        if not any(function.closed_form for function in self.functions):
            return ""
        rule = tr(
            "**This assignment asks for closed forms.** Special functions and the distributions "
            "of `scipy.stats` are allowed; a general-purpose optimiser, root finder or quadrature "
            "is not.",
            "**Ce devoir demande des formules explicites.** Les fonctions spéciales et les lois de "
            "`scipy.stats` sont permises, mais pas l'optimisation, la recherche de zéros ni "
            "l'intégration numériques.",
        )
        if free := ", ".join(f"`{one.name}`" for one in self.functions if not one.closed_form):
            return rule + tr(
                f" Any method will do for {free}.", f" La méthode est libre pour {free}."
            )
        return rule


def as_assigned(selection: Selection) -> Exercise:
    if isinstance(selection.exercise, AssignedExercise):
        return selection.exercise
    if selection == Selection.whole(selection.exercise):
        return selection.exercise
    return AssignedExercise(selection.exercise.folder, selection)


def assigned_bank(bank: Bank, assignment: Assignment) -> Bank:
    return bank.with_exercises(map(as_assigned, assignment))


def plan_of(exercises: Iterable[Exercise]) -> str:
    """Empty if all of them are as the bank has them."""
    selections = tuple(
        one.selection if isinstance(one, AssignedExercise) else Selection.whole(one)
        for one in exercises
    )
    planned = any(isinstance(one, AssignedExercise) for one in exercises)
    return Assignment(selections).to_toml() if planned else ""


def plan_comment(exercise: Exercise) -> str:
    """Lines for a stub, by which `check` knows the plan wherever the file goes."""
    if not isinstance(exercise, AssignedExercise):
        return ""
    lines = plan_of([exercise]).splitlines()
    return "\n".join([_OPENING, *(f"# {line}".rstrip() for line in lines), _CLOSING])


def under_plan_comment(exercise: Exercise, code: str, bank: Bank) -> Exercise:
    """For practice alone: marks never depend on what a student can edit."""
    found = _PLAN_COMMENT.search(code)
    if isinstance(exercise, AssignedExercise) or not found:
        return exercise
    try:
        assignment = Assignment.from_toml(bank, re.sub(r"(?m)^#", "", found[1]))
    except UnusableInputError as error:
        restore = tr(
            f"Restore the lines under '{_OPENING}' as they were given.",
            f"Rétablissez les lignes d'origine sous « {_OPENING} ».",
        )
        raise UnusableInputError(f"{restore} {error}") from error
    return assigned_bank(bank, assignment)[exercise.id]
