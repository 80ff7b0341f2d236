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
from grader.language import Text, speaking

if TYPE_CHECKING:
    from grader.classroom.reports import ClassReport


@subcommand(
    "grade",
    Text(
        "Grade a folder of student folders, or a Moodle or Canvas zip.",
        "Noter une classe : un dossier par étudiant, ou un zip de Moodle ou de Canvas.",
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
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    from concurrent.futures import BrokenExecutor

    from grader.classroom.grading import Settings, grade_class
    from grader.classroom.ledger import Ledger
    from grader.outputs.class_folder.writing import refuse_to_overwrite, write_class_folder
    from grader.running.workers import ConfinementError
    from grader.terminal.progress_bar import track

    if out.resolve() == source.resolve():
        raise UnusableInputError("--out must not be the class's own folder.")
    remembered = read_settings(out)
    click.get_current_context().with_resource(speaking(lang or remembered.lang))
    assignment = (
        chosen_assignment(bank, ids, plan, solutions, written=False) if ids or plan else None
    )
    settings = Settings(bank, assignment, solutions, jobs, confined=not unconfined)
    try:
        refuse_to_overwrite(out)
        ledger = Ledger(out, seed)
        report = grade_class(source, ledger, settings, track)
        write_class_folder(out, report, ledger.seed)
        if lang:
            write_settings(out, replace(remembered, lang=lang))
    except ConfinementError as error:
        raise UnusableInputError(
            f"{error} If you trust the code with your files and solutions, add --unconfined."
        ) from error
    except (OSError, BrokenExecutor) as error:
        raise UnusableInputError(f"{error}. Once mended, the same command resumes.") from error
    except KeyboardInterrupt:
        click.echo("Interrupted. The same command resumes.", err=True)
        raise SystemExit(130) from None
    _summarise(report, out)


def _summarise(report: "ClassReport", out: Path) -> None:
    from grader.outputs.class_folder.writing import CLASS_PAGE, FEEDBACK, GRADES, RESULTS

    students = report.students
    click.echo(f"Students: {len(students)}")
    for exercise_id in students[0].files:
        count = sum(bool(student.files[exercise_id]) for student in students)
        click.echo(f"  {exercise_id}: submitted by {count}")
    if report.reused:
        click.echo(f"Unchanged files whose marks were kept: {report.reused}")
    for remark in report.remarks:
        click.echo("".join(c if c.isprintable() else "?" for c in remark))
    click.echo(f"Submissions that need a look: {sum(one.needs_a_look for one in students)}")
    click.echo(f"Class page: {out / CLASS_PAGE}")
    click.echo(f"Feedback:   {out / FEEDBACK}")
    click.echo(f"Marks:      {out / GRADES}, {out / RESULTS}")
    if count := sum(r.status == "grader_error" for one in students for r in one.results):
        warning = f"THE GRADER FAILED, so some marks are missing ({count}). See the class page."
        click.secho(warning, fg="magenta", bold=True, err=True)
