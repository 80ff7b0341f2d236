"""Which functions an assignment may require in closed form."""

import re
from dataclasses import replace
from pathlib import Path

from grader.bank.assignment import Assignment, Selection
from grader.bank.exercise import Exercise
from grader.bank.solutions import Solutions
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.language import tr

# Only saves time: a reference that names none of these has no solver to run.
_MAY_SOLVE = re.compile(rb"optimize|integrate|trapezoid|\bfit\(|\bexpect\(|mpmath|nsolve")


def attainable(assignment: Assignment, solutions: Path | None) -> Assignment:
    """No closed form is required where the reference itself has none."""
    return replace(assignment, selections=tuple(_attainable(one, solutions) for one in assignment))


def solved_numerically(exercise: Exercise, hidden: Solutions) -> set[str]:
    """The functions whose reference is seen to rely on a solver."""
    if not _MAY_SOLVE.search(hidden.reference_file.read_bytes()):
        return set()
    # Imported late: `start` and `site` seldom need the numerics.
    from grader.results.examination import Examination
    from grader.running.live import LiveFunctions

    free = [replace(function, closed_form=False) for function in exercise.functions]
    judged = Examination(exercise, 0, free).judge_all(LiveFunctions(hidden.reference), "")
    return {result.function for result, _ in judged if result.solver}


def _attainable(selection: Selection, solutions: Path | None) -> Selection:
    exercise = selection.exercise
    known = exercise.about.numerical is not None or exercise.folder.parent == EXERCISES
    if known or not any(function.closed_form for function in selection.functions):
        return selection
    if solutions and (hidden := Solutions(solutions, exercise.id)).reference_file.is_file():
        free = solved_numerically(exercise, hidden)
        functions = (
            replace(one, closed_form=False) if one.name in free else one
            for one in selection.functions
        )
        return replace(selection, functions=tuple(functions))
    if selection.closed_by_default:
        about = exercise.folder / "about.toml"
        raise UnusableInputError(
            tr(
                f"Which functions of {exercise.id} have no closed form? Give --solutions, or list "
                f"them in {about}: 'numerical = []' if there is none.",
                f"Quelles fonctions de {exercise.id} n'ont pas de formule explicite ? Donnez "
                f"--solutions, ou listez-les dans {about} : 'numerical = []' s'il n'y en a pas.",
            )
        )
    return selection
