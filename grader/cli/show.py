from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.terminal import statements


@click.command("show")
@click.argument("exercise_id", metavar="ID")
@lang_option
@bank_option
def command(exercise_id: str, lang: str | None, bank: Bank) -> None:
    """Show an exercise's statement: the recto."""
    exercise = resume(Path(), lang, bank)[exercise_id]
    click.echo("\n".join(statements.statement(exercise)))
