import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import (
    bank_option,
    chosen_assignment,
    lang_option,
    plan_option,
    seed_option,
    solutions_option,
)
from grader.errors import UnusableInputError
from grader.handouts.student_folder import read_settings, write_settings
from grader.language import Text, speaking, tr

if TYPE_CHECKING:
    from grader.classroom.reports import ClassReport


@subcommand(
    "grade",
    Text(
        "Grade a folder of student folders, or a Moodle, Canvas, Blackboard or Brightspace zip.",
        "Noter une classe : un dossier par étudiant, ou un zip de Moodle, Canvas, Blackboard ou "
        "Brightspace.",
    ),
)
@click.argument("source", metavar="CLASS", type=click.Path(exists=True, path_type=Path))
@option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help=Text(
        "Where to write. A second run into it keeps the seed, and resumes.",
        "Où écrire. Une nouvelle exécution y conserve la graine et reprend la correction.",
    ),
)
@option(
    "--exercise",
    "ids",
    metavar="ID",
    multiple=True,
    help=Text(
        "Grade this exercise; repeat for several. Default: all that anyone submitted.",
        "Noter cet exercice ; à répéter s'il y en a plusieurs. Par défaut : tous ceux qui "
        "ont été rendus.",
    ),
)
@plan_option
@seed_option
@option(
    "--jobs",
    type=click.IntRange(min=1),
    help=Text(
        "Files at a time. Default: one a core.",
        "Nombre de fichiers traités à la fois. Par défaut : un par cœur.",
    ),
)
@option(
    "--unconfined",
    is_flag=True,
    help=Text(
        "Let submitted code use your files and network.",
        "Laisser le code rendu accéder à vos fichiers et au réseau.",
    ),
)
@option(
    "--replace",
    "forget",
    is_flag=True,
    help=Text(
        "Drop the earlier marks and pages in --out that this run does not give again.",
        "Abandonner les anciennes notes et pages de --out que cette correction ne redonne pas.",
    ),
)
@lang_option
@bank_option
@solutions_option
def command(
    source: Path,
    out: Path,
    ids: tuple[str, ...],
    plan: Path | None,
    seed: int | None,
    jobs: int | None,
    unconfined: bool,
    forget: bool,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    from concurrent.futures import BrokenExecutor

    from grader.classroom.grading import Settings, grade_class
    from grader.classroom.ledger import Ledger
    from grader.classroom.out_folder import claimed
    from grader.outputs.class_folder.writing import write_class_folder
    from grader.running.workers import ConfinementError
    from grader.terminal.progress_bar import track

    remembered = read_settings(out)
    click.get_current_context().with_resource(speaking(lang or remembered.lang))
    assignment = (
        chosen_assignment(bank, ids, plan, solutions, written=False) if ids or plan else None
    )
    settings = Settings(bank, assignment, solutions, jobs, confined=not unconfined, replace=forget)
    try:
        with _termination_as_interruption(), claimed(out, source):
            ledger = Ledger(out, seed)
            report = grade_class(source, ledger, settings, track)
            write_class_folder(out, report, ledger.seed)
            if lang:
                write_settings(out, replace(remembered, lang=lang))
    except ConfinementError as error:
        remedy = tr(
            "If you trust the code with your files and solutions, add --unconfined.",
            "Si vous confiez vos fichiers et vos corrigés à ce code, ajoutez --unconfined.",
        )
        raise UnusableInputError(f"{error} {remedy}") from error
    except (OSError, BrokenExecutor) as error:
        remedy = tr(
            "Once mended, the same command resumes.",
            "Une fois le problème réglé, la même commande reprend la correction.",
        )
        raise UnusableInputError(f"{error}. {remedy}") from error
    except KeyboardInterrupt:
        notice = tr(
            "Interrupted. The same command resumes.",
            "Interrompu. La même commande reprend la correction.",
        )
        click.echo(notice, err=True)
        raise SystemExit(130) from None
    _summarise(report, out)


@contextmanager
def _termination_as_interruption() -> Iterator[None]:
    """So that `kill` too removes the temporary copies of the submissions."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _summarise(report: "ClassReport", out: Path) -> None:
    from grader.classroom.out_folder import CLASS_PAGE, FEEDBACK, GRADES, RESULTS

    def say(en: str, fr: str, value: object) -> None:
        click.echo(f"{tr(f'{en}:', f'{fr} :')} {value}")

    students = report.students
    say("Students", "Étudiants", len(students))
    for exercise_id in students[0].files:
        count = sum(bool(student.files[exercise_id]) for student in students)
        say(
            f"  {exercise_id}",
            f"  {exercise_id}",
            tr(f"submitted by {count}", f"rendu par {count}"),
        )
    if report.kept:
        say("Students kept from earlier runs", "Étudiants déjà notés et conservés", report.kept)
    if report.reused:
        say(
            "Unchanged files whose marks were kept", "Fichiers inchangés, déjà notés", report.reused
        )
    for remark in report.remarks:
        click.echo(remark)
    flagged = sum(student.needs_a_look for student in students)
    say("Submissions that need a look", "Rendus à examiner", flagged)
    say("Class page", "Page de la classe", out / CLASS_PAGE)
    say("Feedback", "Corrections", out / FEEDBACK)
    say("Marks", "Notes", f"{out / GRADES}, {out / RESULTS}")
    if count := sum(r.status == "grader_error" for one in students for r in one.results):
        warning = tr(
            f"THE GRADER FAILED, so some marks are missing ({count}). See the class page.",
            f"LE CORRECTEUR A ÉCHOUÉ : il manque des notes ({count}). Voir la page de la classe.",
        )
        click.secho(warning, fg="magenta", bold=True, err=True)
