import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.bank.exercise import Exercise
from grader.cli.bilingual import option, subcommand
from grader.cli.options import FOLDER, lang_option, notebook_option
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.handouts.student_folder import SETTINGS, read_settings, write_settings, writing_in
from grader.invention.questions import LEVELS, TOPICS
from grader.language import Text, current_language, speaking, tr
from grader.terminal.console import command_line, hanging

if TYPE_CHECKING:
    from grader.invention.problems import Problem
    from grader.invention.solver import Solver

_DEFAULT_LEVEL = 2
_MOST = 2000  # problems in one call


@subcommand(
    "invent",
    Text(
        "Invent exercises on new models: to practise, or a different one for each student.",
        "Inventer des exercices sur de nouveaux modèles : pour s'entraîner, ou un par étudiant.",
    ),
)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@option(
    "--count",
    type=click.IntRange(1, _MOST),
    help=Text("How many. Default: one.", "Combien. Par défaut : un."),
)
@option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=Text(
        "Set an exam for this list of names, or this Moodle or Canvas gradebook.",
        "Composer un examen pour cette liste de noms, ou ce carnet de notes de Moodle ou Canvas.",
    ),
)
@option(
    "--topic",
    "topics",
    type=click.Choice(TOPICS),
    multiple=True,
    help=Text(
        "Ask about this alone; repeat for several.",
        "N'interroger que sur ce thème ; à répéter s'il y en a plusieurs.",
    ),
)
@option(
    "--level",
    type=click.IntRange(min(LEVELS), max(LEVELS)),
    help=Text("How hard. Default: 2.", "La difficulté. Par défaut : 2."),
)
@option(
    "--seed",
    type=click.IntRange(min=0),
    help=Text(
        "The same seed gives the same problems.", "Une même graine donne les mêmes problèmes."
    ),
)
@notebook_option
@lang_option
@option(
    "--solutions",
    type=FOLDER,
    help=Text(
        "The solutions folder of the repository, which solves them. Default: ./solutions.",
        "Le dossier des corrigés du dépôt, qui les résout. Par défaut : ./solutions.",
    ),
)
def command(
    folder: Path,
    count: int | None,
    roster: Path | None,
    topics: tuple[str, ...],
    level: int | None,
    seed: int | None,
    notebook: bool,
    lang: str | None,
    solutions: Path | None,
) -> None:
    from grader.invention.solver import load_solver, obstacle

    click.get_current_context().with_resource(speaking(lang or read_settings(folder).lang))
    if count and roster:
        raise UnusableInputError(
            tr("Give --count or --roster, not both.", "Donnez --count ou --roster, pas les deux.")
        )
    _require_own_bank(folder)
    unsolved = obstacle(solutions or Path("solutions"))
    if unsolved and solutions:
        raise UnusableInputError(f"{solutions}{tr(':', ' :')} {unsolved}")
    solver = None if unsolved else load_solver(solutions or Path("solutions"))
    order = _Order(folder, seed, level, [one for one in TOPICS if one in topics], solver, notebook)
    with writing_in(folder):
        if roster:
            _set_exam(order, roster)
        else:
            _set_practice(order, count or 1)
    if solver:
        secret = tr(
            f"Validated. The solutions are in {folder / 'solutions'}: keep them to yourself.",
            f"Validé. Les corrigés sont dans {folder / 'solutions'} : gardez-les pour vous.",
        )
        click.echo(f"\n{hanging('', secret)}")
    elif roster or Path("solutions").is_dir():
        bare = tr("Nothing was solved or validated. ", "Rien n'a été résolu ni validé. ")
        click.secho(f"\n{hanging('', bare + unsolved)}", fg="yellow", err=True)


@dataclass(frozen=True)
class _Order:
    folder: Path
    seed: int | None
    level: int | None
    topics: list[str]
    solver: "Solver | None"
    notebook: bool

    def written(self, problems: Iterable["Problem"], count: int) -> Iterator[Exercise]:
        from grader.invention.bank_writing import banked
        from grader.terminal.progress_bar import track

        exercises = islice(banked(problems, self.folder, self.solver, _left_out), count)
        return track(exercises, total=count, description=tr("Inventing", "Invention"))


def _set_practice(order: _Order, count: int) -> None:
    from grader.invention.bank_writing import write_stub
    from grader.invention.problems import practice_problems

    folder = order.folder
    seed = secrets.randbelow(10**6) if order.seed is None else order.seed
    problems = practice_problems(seed, order.topics, order.level or _DEFAULT_LEVEL)
    if order.seed is None:
        problems = (one for one in problems if not (folder / "exercises" / one.id).exists())
    (folder / "exercises").mkdir(exist_ok=True)
    write_settings(folder, replace(read_settings(folder), bank=".", lang=current_language()))
    exercises = order.written(problems, count)
    stubs = [write_stub(folder, one, notebook=order.notebook) for one in exercises]
    click.echo(
        tr(
            f"Problems in {folder}: {count}, from seed {seed}.",
            f"Problèmes dans {folder} : {count}, tirés de la graine {seed}.",
        )
    )
    advice = tr(f"Fill in {stubs[0]}, then run:", f"Complétez {stubs[0]}, puis lancez :")
    click.echo(f"\n{hanging('', advice)}\n  {command_line('check', stubs[0])}")


def _set_exam(order: _Order, roster: Path) -> None:
    from grader.classroom.exam import SEATS, read_seats, write_seats
    from grader.invention import exams
    from grader.invention.class_list import read_class_list
    from grader.invention.problems import exam_problems

    folder, seats = order.folder, read_seats(order.folder)
    waiting = exams.newcomers(read_class_list(roster), seats)
    if len(waiting) > _MOST:
        raise UnusableInputError(
            tr(f"{roster} has over {_MOST} students.", f"{roster} dépasse {_MOST} étudiants.")
        )
    earlier = exams.read_recipe(folder) if seats else None
    usual = earlier or exams.Recipe(secrets.randbits(53), _DEFAULT_LEVEL, [])
    seed = usual.seed if order.seed is None else order.seed
    recipe = exams.Recipe(seed, order.level or usual.level, order.topics or usual.topics)
    if seats and recipe != earlier:
        raise UnusableInputError(
            tr(
                f"{folder} holds an exam with another seed, level or topics. To add students, "
                "leave those options out. For a new exam, choose another folder.",
                f"{folder} contient un examen d'une autre graine, d'un autre niveau ou sur "
                "d'autres thèmes. Pour ajouter des étudiants, omettez ces options. Pour un nouvel "
                "examen, choisissez un autre dossier.",
            )
        )
    exams.write_recipe(folder, recipe)
    given = {seat.exercise for seat in seats}
    problems = (
        one for one in exam_problems(seed, recipe.topics, recipe.level) if one.id not in given
    )
    for student, exercise in zip(waiting, order.written(problems, len(waiting)), strict=True):
        handout = folder / exams.HANDOUTS / student.handout
        exams.write_handout(handout, exercise, notebook=order.notebook)
        seats.append(replace(student, exercise=exercise.id))
        write_seats(folder, seats)
    click.echo(
        tr(
            f"Students: {len(seats)}, of whom new: {len(waiting)}. {folder / SEATS} says who has "
            f"which problem.\nGive each their own folder of {folder / exams.HANDOUTS}. To mark:",
            f"Étudiants : {len(seats)}, dont nouveaux : {len(waiting)}. {folder / SEATS} indique "
            f"le problème de chacun.\nDonnez à chacun son dossier de {folder / exams.HANDOUTS}. "
            "Pour noter :",
        )
    )
    click.echo(f"  {command_line('grade', 'CLASS', '--out', 'marks', '--bank', folder)}")


def _require_own_bank(folder: Path) -> None:
    other = read_settings(folder).bank
    elsewhere = other and (folder / other).resolve() != folder.resolve()
    if elsewhere or (folder / "exercises").resolve() == EXERCISES:
        named = folder / SETTINGS if elsewhere else folder
        raise UnusableInputError(
            tr(
                f"{named} belongs to another bank. Invent in a folder of its own.",
                f"{named} appartient à une autre banque. Inventez dans un dossier à part.",
            )
        )


def _left_out(problem: "Problem", faults: list[str]) -> None:
    heading = tr(
        f"{problem.id} fails validation, and another takes its place:",
        f"{problem.id} échoue à la validation, et un autre le remplace :",
    )
    click.secho("\n  ".join([heading, *faults]), fg="yellow", err=True)
