import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from grader.cli import grade
from grader.cli.bilingual import option, subcommand
from grader.cli.options import lang_option
from grader.language import Text

_NBGRADER = "nbgrader>=0.9.6,<0.10"


@subcommand(
    "container",
    Text(
        "Run grade or nbgrader in a Linux container, to confine code on macOS and Windows.\n\n"
        "For example: rectoverso container grade class.zip --out marks",
        "Lancer grade ou nbgrader dans un conteneur Linux, pour confiner le code sous macOS et "
        "Windows.\n\nPar exemple : rectoverso container grade classe.zip --out notes",
    ),
)
@option(
    "--with",
    "packages",
    metavar="PACKAGE",
    multiple=True,
    help=Text(
        "Install this package too; repeat for several.",
        "Installer aussi ce paquet ; à répéter s'il y en a plusieurs.",
    ),
)
@lang_option
@click.argument("program", type=click.Choice(["grade", "nbgrader"]))
@click.argument("words", metavar="[ARGS]...", nargs=-1, type=click.UNPROCESSED)
def command(packages: Sequence[str], lang: str | None, program: str, words: Sequence[str]) -> None:
    from grader.outputs import container

    if program == "nbgrader":
        status = container.run([program, *words], [*_course_folders()], [_NBGRADER, *packages])
        raise click.exceptions.Exit(status)
    # Mistakes and --help are answered here, without an engine.
    with grade.command.make_context("rectoverso container grade", list(words)) as context:
        typed = grade.command.make_parser(context).parse_args(list(words))[0]
    paths = {
        word: Path(word)
        for parameter in grade.command.params
        if isinstance(parameter.type, click.Path)
        and isinstance(word := typed.get(str(parameter.name)), str)
    }

    def translated(word: str) -> str:
        name, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
        if value not in paths:
            return word
        path = paths[value]
        if path.resolve().is_relative_to(Path().resolve()):
            return f"{name}{equals}{path.resolve().relative_to(Path().resolve()).as_posix()}"
        return f"{name}{equals}{container.inside(path.resolve())}"

    spoken = ["--lang", lang] if lang else []
    inner = ["grader", program, *spoken, *map(translated, words)]
    raise click.exceptions.Exit(container.run(inner, paths.values(), packages))


def _course_folders() -> Iterator[Path]:
    """The banks and solutions that the course in the present folder names."""
    for path in Path("rectoverso").glob("*.json"):
        with suppress(OSError, ValueError, KeyError):  # autograding reports a damaged record
            record = json.loads(path.read_text(encoding="utf-8-sig"))
            folders = map(Path, (*record["banks"].values(), *record["solutions"].values()))
            yield from filter(Path.is_dir, folders)


command.allow_interspersed_args = False  # the options after the program are its own
