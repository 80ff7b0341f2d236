import signal
from collections.abc import Iterator, Sequence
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
from grader.files import replacing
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
@option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=Text(
        "Moodle's grading worksheet or Canvas's gradebook export, to fill for uploading.",
        "Le formulaire d'évaluation de Moodle ou l'export du carnet de notes de Canvas, à remplir.",
    ),
)
@option(
    "--column",
    metavar="NAME",
    help=Text(
        "The gradebook's column for the marks, where there are several.",
        "La colonne du carnet de notes à remplir, s'il y en a plusieurs.",
    ),
)
@option(
    "--written/--no-written",
    default=None,
    help=Text(
        "Count the written answers too, which you mark in adjustments.csv.",
        "Compter aussi les réponses rédigées, que vous notez dans adjustments.csv.",
    ),
)
@seed_option
@option(
    "--jobs",
    type=click.IntRange(min=1),
    help=Text(
        "Students at a time. Default: one a core.",
        "Nombre d'étudiants traités à la fois. Par défaut : un par cœur.",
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
@option(
    "--detailed",
    is_flag=True,
    help=Text(
        "Give right answers their measures and plots too. It takes about twice as long.",
        "Joindre aussi mesures et graphiques aux réponses justes. La durée double environ.",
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
    gradebook: Path | None,
    column: str | None,
    written: bool | None,
    seed: int | None,
    jobs: int | None,
    unconfined: bool,
    forget: bool,
    detailed: bool,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    from concurrent.futures import BrokenExecutor

    from grader.classroom.adjustments import read_adjustments
    from grader.classroom.exam import EXAM, is_whole_exam, open_exam
    from grader.classroom.grading import Settings, grade_class
    from grader.classroom.ledger import Ledger
    from grader.classroom.out_folder import KEPT_PLAN, claimed
    from grader.outputs.class_folder.upload import open_gradebook
    from grader.outputs.class_folder.writing import write_class_folder
    from grader.running.workers import ConfinementError
    from grader.terminal.progress_bar import track

    remembered = read_settings(out)
    click.get_current_context().with_resource(speaking(lang or remembered.lang))
    written = remembered.written if written is None else written
    # Forgetting --plan must not mark the class on the whole exercise, and fill the gradebook so.
    if not (plan or ids or forget) and (out / KEPT_PLAN).is_file():
        plan = out / KEPT_PLAN
        click.echo(tr("The plan of the last run applies.", "Le plan précédent s'applique."))
    if exam := open_exam(bank):
        bank, ids = bank.with_exercises([exam.any_problem]), ids or (() if plan else (EXAM,))
    assignment = chosen_assignment(bank, ids, plan, solutions, written) if ids or plan else None
    settings = Settings(
        bank,
        assignment,
        solutions,
        jobs,
        confined=not unconfined,
        replace=forget,
        written=written,
        detailed=detailed,
        exam=exam if exam and assignment and is_whole_exam(assignment) else None,
    )
    try:
        with _termination_as_interruption(), claimed(out, source):
            ledger = Ledger(out, seed)
            # A fault in the instructor's files is told now, not once the class is graded.
            to_fill = open_gradebook(out, gradebook, column, afresh=forget)
            read_adjustments(out)
            report = grade_class(source, ledger, settings, track)
            if plan and assignment:
                with replacing(out / KEPT_PLAN) as draft:
                    draft.write_bytes(assignment.to_toml().encode() if ids else plan.read_bytes())
            else:
                (out / KEPT_PLAN).unlink(missing_ok=True)
            if lang or written != remembered.written:
                write_settings(
                    out, replace(remembered, lang=lang or remembered.lang, written=written)
                )
            report, uploads = write_class_folder(out, report, ledger.seed, solutions, to_fill, jobs)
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
    _summarise(report, out, uploads)
    if to_fill and to_fill[0].platform == "moodle" and to_fill[0].table.delimiter == ";":
        click.echo(
            tr(
                "In Moodle's upload form, choose the semicolon as separator.",
                "Au dépôt dans Moodle, choisissez le point-virgule comme séparateur.",
            )
        )


@contextmanager
def _termination_as_interruption() -> Iterator[None]:
    """So that `kill` too removes the temporary copies of the submissions."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _summarise(report: "ClassReport", out: Path, uploads: Sequence[Path]) -> None:
    from grader.classroom.out_folder import (
        ADJUSTMENTS,
        CLASS_PAGE,
        FEEDBACK,
        GRADES,
        RESULTS,
        WRITTEN_PAGE,
    )

    def say(en: str, fr: str, value: object) -> None:
        click.echo(f"{tr(f'{en}:', f'{fr} :')} {value}")

    students = report.students
    say("Students", "Étudiants", len(students))
    for exercise_id in report.assignment.ids:
        count = sum(bool(student.files.get(exercise_id)) for student in students)
        say(
            f"  {exercise_id}",
            f"  {exercise_id}",
            tr(f"submitted by {count}", f"rendu par {count}"),
        )
    if report.absent:
        say("In the gradebook, with nothing handed in", "Inscrits sans rendu", len(report.absent))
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
    if names := ", ".join(student.name for student in students if student.fits):
        say("Answers that fit a classmate's problem", "Réponses au problème d'un autre", names)
    say("Class page", "Page de la classe", out / CLASS_PAGE)
    say("Feedback", "Corrections", out / FEEDBACK)
    say("Marks", "Notes", f"{out / GRADES}, {out / RESULTS}")
    if report.assignment.has_written:
        say("Written answers", "Réponses rédigées", out / WRITTEN_PAGE)
    if count := sum(mark.pending for one in students for mark in one.written):
        say(
            f"Still to mark in {out / ADJUSTMENTS}",
            f"Reste à noter dans {out / ADJUSTMENTS}",
            count,
        )
    for path in uploads:
        say("To upload", "À déposer", path)
    if uploads and (count := sum(student.score is None for student in students)):
        say("Students left without a mark in it", "Étudiants laissés sans note", count)
    changed = (f"{s.name}, {n.text}" for s in students for n in s.notes if n.kind == "changed")
    for warning in (*report.warnings, *changed):
        click.secho(warning, fg="yellow", err=True)
    if count := sum(r.pending for one in students for r in one.results):
        warning = tr(
            f"THE GRADER FAILED, so some marks are missing ({count}). See the class page.",
            f"LE CORRECTEUR A ÉCHOUÉ : il manque des notes ({count}). Voir la page de la classe.",
        )
        click.secho(warning, fg="magenta", bold=True, err=True)
