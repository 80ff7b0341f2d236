"""Putting problems in a bank. Where they can be solved, each is validated first."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.audit.gaps import Effort
from grader.audit.validation import validate
from grader.bank.exercise import Exercise
from grader.bank.solutions import Solutions
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.handouts.notebooks import practice_notebook
from grader.handouts.stubs import stub_file
from grader.invention.exercise_files import exercise_files
from grader.invention.problems import Problem
from grader.invention.solver import Solver
from grader.language import tr

# One trial of every check, and no search for gaps, which lie in a kind of check and not in one of
# its models. `validate` does more.
_SEEDS, _NO_SEARCH = (0,), Effort(seeds=1, screens=1, calls=0)
_MOST_IN_A_ROW = 5


def banked(
    problems: Iterable[Problem],
    bank: Path,
    solver: Solver | None,
    refused: Callable[[Problem, list[str]], None],
) -> Iterator[Exercise]:
    """Each problem once it is written. One that fails validation goes to `refused` instead."""
    in_a_row = 0
    for problem in problems:
        files = bank_files(problem, solver)
        if solver and (faults := _faults(problem, files)):
            refused(problem, faults)
            if (in_a_row := in_a_row + 1) < _MOST_IN_A_ROW:
                continue
            raise UnusableInputError(
                tr(
                    "No problem passes validation. Is the solutions folder of this release?",
                    "Aucun problème ne passe la validation. Le dossier des corrigés est-il celui "
                    "de cette version ?",
                )
            )
        in_a_row = 0
        write_files(bank, files)
        yield Exercise(bank / "exercises" / problem.id)


def bank_files(problem: Problem, solver: Solver | None) -> dict[Path, str]:
    """By path inside the bank. exercise.py comes last, since it is what makes an exercise."""
    hidden = solver(problem, Solutions(Path("solutions"), problem.id)) if solver else {}
    public = sorted(exercise_files(problem).items(), key=lambda file: file[0] == "exercise.py")
    return hidden | {Path("exercises", problem.id, name): text for name, text in public}


def write_files(bank: Path, files: Mapping[Path, str]) -> None:
    """A file that is there already is kept, with any change that its owner made."""
    for path, text in files.items():
        if not (bank / path).exists():
            (bank / path).parent.mkdir(parents=True, exist_ok=True)
            write_whole(bank / path, text)


def write_stub(folder: Path, exercise: Exercise, *, notebook: bool) -> Path:
    suffix, stub = (".ipynb", practice_notebook) if notebook else (".py", stub_file)
    write_files(folder, {Path(exercise.id + suffix): stub(exercise)})
    return folder / (exercise.id + suffix)


def _faults(problem: Problem, files: Mapping[Path, str]) -> list[str]:
    with TemporaryDirectory(prefix="rectoverso-invent-") as folder:
        draft = Path(folder)
        write_files(draft, files)
        exercise = Exercise(draft / "exercises" / problem.id)
        audit = validate(exercise, draft / "solutions", _SEEDS, _NO_SEARCH)
    return [fault.replace(f"{draft}/", "") for fault in audit.faults]
