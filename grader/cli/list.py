import json
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.terminal import statements


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
@lang_option
@bank_option
def command(as_json: bool, lang: str | None, bank: Bank) -> None:
    """List the exercises, by chapter."""
    bank = resume(Path(), lang, bank)
    if as_json:
        click.echo(json.dumps(statements.index_rows(bank), indent=2))
    else:
        click.echo("\n".join(statements.index(bank)))
