"""The `rectoverso` command. Each subcommand is the `command` of a module, imported when called."""

import io
import sys
from importlib import import_module
from typing import IO, Any

import click

from grader.errors import UnusableInputError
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
    "new",
    "validate",
)


class _Refusal(click.ClickException):
    exit_code = 2

    def show(self, file: IO[Any] | None = None) -> None:
        # No "Error:", which would be English in a French message.
        click.echo(f"rectoverso: {printable(self.message)}", file, err=True)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UnusableInputError as error:
            raise _Refusal(str(error)) from error


@click.group(cls=_LazyGroup)
@click.version_option(package_name="rectoverso")
def main() -> None:
    """Autograded exercises in statistical estimation."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe could not carry θ
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
