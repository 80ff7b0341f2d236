from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.handouts.site import INDEX, write_site
from grader.language import tr
from grader.terminal.console import printable


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@lang_option
@bank_option
def command(folder: Path, lang: str | None, bank: Bank) -> None:
    """Write the bank as pages that need no network, to read or to print."""
    write_site(resume(Path(), lang, bank), folder)
    index = printable(str(folder / INDEX))
    click.echo(tr(f"Open {index} in a browser.", f"Ouvrez {index} dans un navigateur."))
