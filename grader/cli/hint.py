from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.cli.bilingual import subcommand
from grader.cli.options import bank_option, lang_option
from grader.cli.remembered import resume
from grader.language import Text
from grader.terminal import exercise_text


@subcommand(
    "hint",
    Text(
        "Show one hint from the verso.\n\n"
        "QUESTION is a number or a function's name. Hint 1 is the gentlest; each LEVEL tells "
        "more.",
        "Afficher une indication du verso.\n\n"
        "QUESTION est un numéro ou un nom de fonction. LEVEL est le rang de l'indication : "
        "chacune en dit plus que la précédente.",
    ),
)
@click.argument("exercise_id", metavar="ID")
@click.argument("question", required=False)
@click.argument("level", type=click.IntRange(min=1), default=1)
@lang_option
@bank_option
def command(
    exercise_id: str, question: str | None, level: int, lang: str | None, bank: Bank
) -> None:
    exercise = resume(Path(), lang, bank)[exercise_id]
    found = exercise_text.find_question(exercise, question)
    click.echo("\n".join(exercise_text.hint(exercise, found, level)))
