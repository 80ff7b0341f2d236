from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.bank.ids import id_fault
from grader.bank.solutions import Solutions
from grader.cli.bilingual import option, subcommand
from grader.cli.options import lang_option
from grader.display.rendering import render
from grader.errors import UnusableInputError
from grader.handouts.student_folder import write_new, writing_in
from grader.language import Text, current_language, tr
from grader.terminal.console import command_line


@subcommand(
    "new",
    Text(
        "Write a small complete exercise in your own bank, for you to change.",
        "Écrire dans votre banque un petit exercice complet, à adapter.",
    ),
)
@click.argument("exercise_id", metavar="ID")
@option(
    "--bank",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help=Text("Your own bank, which is created if need be.", "Votre banque, créée au besoin."),
)
@lang_option
def command(exercise_id: str, bank: Path, lang: str | None) -> None:
    if fault := id_fault(exercise_id):
        raise UnusableInputError(f"{exercise_id!r} cannot be an id: {fault}.")
    if exercise_id in Bank():
        raise UnusableInputError(f"{exercise_id} is a built-in exercise. Choose another id.")
    folder, solutions = bank / "exercises" / exercise_id, Solutions(bank / "solutions", exercise_id)
    own_files = ("about.toml", "exercise.py", f"{current_language()}.md")
    templates = {folder / name: name for name in own_files} | {
        solutions.reference_file: "reference.py",
        solutions.variants_file: "variants.py",
        solutions.worked_file(current_language()): f"worked.{current_language()}.md",
    }
    for path in (folder, *templates):
        if path.is_symlink() or path.exists():
            raise UnusableInputError(f"{path} exists already. Choose another id, or remove it.")
    for path, template in templates.items():
        with writing_in(path.parent):
            write_new(path, render(f"scaffold/{template}.j2"))
        click.echo(tr(f"Written: {path}", f"Écrit : {path}"))
    advice = tr(
        "Make it yours, and after each change run:", "Adaptez-le, et lancez à chaque fois :"
    )
    click.echo(f"\n{advice}\n  {command_line('validate', exercise_id, '--bank', bank)}")
