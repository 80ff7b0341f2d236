from pathlib import Path

import click

from grader.bank.assigned import as_assigned
from grader.bank.catalogue import Bank
from grader.cli.bilingual import subcommand
from grader.cli.options import (
    bank_option,
    chosen_assignment,
    lang_option,
    notebook_option,
    plan_option,
    solutions_option,
)
from grader.cli.remembered import chosen_settings, resume
from grader.handouts.notebooks import practice_notebook
from grader.handouts.stubs import stub_file
from grader.handouts.student_folder import remember_plan, write_new, write_settings, writing_in
from grader.language import Text, tr
from grader.terminal.console import command_line, hanging


@subcommand(
    "start",
    Text(
        "Write the stubs of some exercises, or of all. Existing files are kept.",
        "Écrire les fichiers à compléter de certains exercices, ou de tous. Les fichiers "
        "existants sont conservés.",
    ),
)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("ids", metavar="[ID]...", nargs=-1)
@notebook_option
@plan_option
@lang_option
@bank_option
@solutions_option
def command(
    folder: Path,
    ids: tuple[str, ...],
    notebook: bool,
    plan: Path | None,
    lang: str | None,
    bank: Bank,
    solutions: Path | None,
) -> None:
    offered = resume(folder, lang, bank)
    assignment = chosen_assignment(offered, ids, plan, solutions) if plan else None
    exercises = list(map(as_assigned, assignment)) if assignment else offered.select(ids)
    suffix, stub = (".ipynb", practice_notebook) if notebook else (".py", stub_file)
    stubs = {folder / f"{exercise.id}{suffix}": stub(exercise) for exercise in exercises}
    with writing_in(folder):
        write_settings(folder, chosen_settings(folder, lang, bank))
        if assignment:
            remember_plan(folder, assignment, offered)
        written = [path for path, text in stubs.items() if write_new(path, text)]
    kept = [path for path in stubs if path not in written]
    for label, paths in (
        (tr("Written: ", "Écrit : "), written),
        (tr("Already there, and kept: ", "Déjà là, et conservé : "), kept),
    ):
        if paths:
            click.echo(hanging(label, ", ".join(path.name for path in paths)))
    for first in (written or kept)[:1]:
        advice = tr(f"Fill in {first}, then run:", f"Complétez {first}, puis lancez :")
        click.echo(f"\n{hanging('', advice)}\n  {command_line('check', folder)}")
