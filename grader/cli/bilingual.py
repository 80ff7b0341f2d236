"""Commands and options whose help is in English and French.

click translates its own words through the process's locale, and ships no French. Our language is
chosen by `--lang` or by the folder, so its headings are replaced here.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import click

from grader.errors import UnusableInputError
from grader.handouts.student_folder import read_settings
from grader.language import LANGUAGES, Text, speaking, tr

_F = TypeVar("_F", bound=Callable[..., Any])

_FRENCH = {
    "Commands": "Commandes",
    "COMMAND": "COMMANDE",
    "[ARGS]...": "[ARGUMENTS]...",
    "DIRECTORY": "DOSSIER",
    "FILE": "FICHIER",
    "FLOAT": "NOMBRE",
    "FLOAT RANGE": "NOMBRE",
    "INTEGER": "ENTIER",
    "INTEGER RANGE": "ENTIER",
    "PATH": "CHEMIN",
    "TEXT": "TEXTE",
}


def _translated(word: str) -> str:
    return tr(word, _FRENCH.get(word, word))


class Option(click.Option):
    def __init__(self, *names: Any, wording: Text, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.wording = wording

    def make_metavar(self, ctx: click.Context) -> str:
        return _translated(super().make_metavar(ctx))

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        record, extra = super().get_help_record(ctx), self.get_help_extra(ctx)
        notes = [extra["range"]] if "range" in extra else []
        if "default" in extra:
            notes.insert(0, tr("default: ", "par défaut : ") + extra["default"])
        if self.required:
            notes.append(tr("required", "obligatoire"))
        brackets = f"  [{tr('; ', ' ; ').join(notes)}]" if notes else ""
        return record and (record[0], f"{self.wording}{brackets}")


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        words = " ".join(map(_translated, args.split()))
        super().write_usage(prog, words, tr("Usage: ", "Usage : "))

    def write_heading(self, heading: str) -> None:
        super().write_heading(_translated(heading) + tr("", " "))


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    context_class = _Context

    def __init__(self, *arguments: Any, wording: Text, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.wording = wording

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if found := super().get_help_option(ctx):
            found.help = tr("Show this help.", "Afficher cette aide.")
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta.setdefault("typed", tuple(args))  # the group's come first, and are all of them
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx  # click's parser does not always say whose error it is
            ctx.close()  # which click omits here, so that the language of --lang would linger
            raise

    def get_help(self, ctx: click.Context) -> str:
        with speaking(asked_language(ctx)):
            return super().get_help(ctx)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.help = str(self.wording)
        super().format_help_text(ctx, formatter)

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(self.wording).split("\n")[0].split(". ")[0].rstrip(".") + "."


def asked_language(ctx: click.Context) -> str:
    """Read from the words as typed, since help and errors come before options have values."""
    words = [part for word in ctx.meta.get("typed", ()) for part in word.split("=", 1)]
    for name, value in reversed(list(pairwise(words))):
        if name == "--lang" and value in LANGUAGES:
            return str(value)
    with suppress(UnusableInputError):
        return read_settings(Path()).lang
    return LANGUAGES[0]


def subcommand(name: str, help: Text) -> Callable[[Callable[..., Any]], Command]:
    """In place of `click.command`. The first sentence of `help` goes in the list of commands."""
    return click.command(name, cls=Command, wording=help)


def option(*names: str, help: Text, **settings: Any) -> Callable[[_F], _F]:
    """In place of `click.option`."""
    return click.option(*names, cls=Option, wording=help, **settings)
