from importlib.util import find_spec
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import (
    bank_option,
    chosen_assignment,
    lang_option,
    plan_option,
    solutions_option,
)
from grader.cli.remembered import chosen_settings, resume
from grader.handouts.student_folder import write_settings, writing_in
from grader.language import Text
from grader.terminal.console import quoted

_LABELS = {
    "written": "Written:  ",
    "unchanged": "Unchanged:",
    "kept": "Kept:     ",
}


@subcommand(
    "course",
    Text(
        "Write an assignment into an nbgrader course. Existing files are kept.",
        "Ajouter un devoir à un cours nbgrader. Les fichiers existants sont conservés.",
    ),
)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@option(
    "--assignment",
    "name",
    required=True,
    help=Text("The assignment's name in nbgrader.", "Le nom du devoir dans nbgrader."),
)
@plan_option
@lang_option
@bank_option
@solutions_option
def command(
    folder: Path,
    ids: tuple[str, ...],
    name: str,
    plan: Path | None,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    from grader.outputs.nbgrader.assignment_record import record_path
    from grader.outputs.nbgrader.course import write_course

    settings = chosen_settings(folder, lang, bank)
    bank = resume(folder, lang, bank)
    source = click.get_current_context().get_parameter_source("solutions")
    remembered = folder / settings.bank / "solutions"
    if settings.bank and source is click.core.ParameterSource.DEFAULT and remembered.is_dir():
        solutions = remembered.resolve()
    assignment = chosen_assignment(bank, ids, plan, solutions)
    with writing_in(folder):
        outcomes = write_course(folder, name, assignment, solutions)
        write_settings(folder, settings)
    for outcome in outcomes:
        click.echo(f"{_LABELS[outcome.state]} {outcome.path}")
    if any(outcome.state == "kept" for outcome in outcomes):
        click.echo("A kept file differs from what this call would write. Delete it to get that.")
    if solutions is None:
        click.echo("No solutions were found: the notebooks have no model answers (--solutions).")
    click.echo(f"The secret seed is in {record_path(folder, name)}.")
    if find_spec("nbgrader") is None:
        click.echo('nbgrader is not installed. In the clone, run: pip install ".[nbgrader]"')
    click.echo(f"Next, in {folder}: nbgrader generate_assignment {quoted(name)}")
