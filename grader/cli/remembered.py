"""What a student's folder supplies where the command line is silent."""

from dataclasses import replace
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.content import EXERCISES
from grader.handouts.student_folder import Settings, read_settings
from grader.language import speaking


def chosen_settings(folder: Path, lang: str | None, bank: Bank) -> Settings:
    """The folder's settings, under the options of this call."""
    settings = read_settings(folder)
    if own := click.get_current_context().meta.get("bank"):
        own, home = own.resolve(), folder.resolve()
        # A bank inside the folder travels with it.
        path = own.relative_to(home) if own.is_relative_to(home) else own
        settings = replace(settings, bank=path.as_posix(), no_builtin=EXERCISES not in bank.folders)
    return replace(settings, lang=lang or settings.lang)


def resume(folder: Path, lang: str | None, bank: Bank) -> Bank:
    """Speak the folder's language until the command ends, and give its bank."""
    settings = chosen_settings(folder, lang, bank)
    click.get_current_context().with_resource(speaking(settings.lang))
    return settings.open_bank(folder)
