import json
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import option, subcommand
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.language import Text
from grader.terminal import exercise_text


@subcommand("list", Text("List the exercises, by chapter.", "Lister les exercices, par chapitre."))
@option(
    "--json",
    "as_json",
    is_flag=True,
    help=Text("Print JSON, for scripts.", "Répondre en JSON, pour les scripts."),
)
@lang_option
@bank_option
def command(as_json: bool, lang: str | None, bank: Bank) -> None:
    bank = resume(Path(), lang, bank)
    if as_json:
        click.echo(json.dumps(exercise_text.index_rows(bank), indent=2))
    else:
        click.echo("\n".join(exercise_text.index(bank)))
