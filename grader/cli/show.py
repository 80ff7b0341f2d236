from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import subcommand
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.language import Text
from grader.terminal import exercise_text


@subcommand(
    "show",
    Text("Show an exercise's statement: the recto.", "Afficher l'énoncé d'un exercice : le recto."),
)
@click.argument("exercise_id", metavar="ID")
@lang_option
@bank_option
def command(exercise_id: str, lang: str | None, bank: Bank) -> None:
    exercise = resume(Path(), lang, bank)[exercise_id]
    click.echo("\n".join(exercise_text.statement(exercise)))
