"""The `rectoverso` command. Each subcommand is the `command` of a module, imported when called."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Any

import click

from grader.cli.bilingual import Command, Option, asked_language, option
from grader.cli.french_errors import in_french
from grader.errors import UnusableInputError, did_you_mean
from grader.language import LANGUAGES, Text, speaking, tr
from grader.terminal.console import printable

_COMMANDS = (
    "list",
    "show",
    "hint",
    "start",
    "check",
    "site",
    "grade",
    "course",
    "gradescope",
    "container",
    "new",
    "invent",
    "validate",
)


class _Refusal(click.ClickException):
    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        # No "Error:", which would be English in a French message.
        click.echo(f"rectoverso: {printable(self.message)}", file, err=True)


@contextmanager
def _refusing(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except UnusableInputError as error:
        raise _Refusal(str(error)) from error
    except click.UsageError as error:
        if asked_language(ctx) == "en" or isinstance(error, click.exceptions.NoArgsIsHelpError):
            raise
        typed, name = [*ctx.meta["typed"]], ctx.invoked_subcommand
        inner = error.ctx or ctx
        with speaking("fr"):
            message = in_french(error, inner, typed[typed.index(name) + 1 :] if name else typed)
        raise _Refusal(f"{message}\nAide : {inner.command_path} --help --lang fr") from error


class _LazyGroup(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS]  # `list` is the name of a module here

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:  # the shell is completing a word
                return None
            with speaking(asked_language(ctx)):
                unknown = tr(
                    f"No such command: {cmd_name}.", f"La commande {cmd_name} n'existe pas."
                )
                raise _Refusal(unknown + did_you_mean(cmd_name, _COMMANDS))
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not carry θ
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        with _refusing(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _refusing(ctx):
            return super().invoke(ctx)


@click.group(
    cls=_LazyGroup,
    wording=Text(
        "Autograded exercises in statistical estimation.\n\n"
        "En français : rectoverso --help --lang fr",
        "Exercices d'estimation statistique à correction automatique.",
    ),
)
@option("--lang", type=click.Choice(LANGUAGES), help=Text("The language.", "La langue."))
@click.version_option(
    package_name="rectoverso", cls=Option, wording=Text("Show the version.", "Afficher la version.")
)
@click.pass_context
def main(ctx: click.Context, lang: str | None) -> None:
    ctx.default_map = {name: {"lang": lang} for name in _COMMANDS} if lang else None
