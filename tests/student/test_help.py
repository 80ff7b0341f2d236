"""Help and complaints about the command line, in both languages."""

import re

import click
import pytest

from grader.cli import bilingual, main
from grader.language import current_language

CONTEXT = click.Context(main)
COMMANDS = [main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)]
ENGLISH = r"(?i)\b(the|and|of|with|is|error|default|required|integer|directory|commands)\b"


@pytest.mark.parametrize("command", [main, *COMMANDS], ids=lambda command: command.name)
def test_no_help_lacks_its_french(run, command):
    options = [one for one in command.params if isinstance(one, click.Option)]
    assert isinstance(command, bilingual.Command), "use grader.cli.bilingual.subcommand"
    assert [one.name for one in options if not isinstance(one, bilingual.Option)] == []
    assert all(one.wording.fr not in ("", one.wording.en) for one in [command, *options])
    name = [] if command is main else [command.name]
    french = run(*name, "--help", "--lang", "fr").output
    assert french == run("--lang=fr", *name, "--help").output != run(*name, "--help").output
    assert re.findall(ENGLISH, re.sub(r"--[\w-]+", "", french)) == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("chek", "La commande chek n'existe pas. Vouliez-vous dire check ?"),
        ("", "Il manque la commande."),
        ("check --sead 1", "L'option --sead n'existe pas. Vouliez-vous dire --seed ?"),
        ("check --seed", "L'option --seed attend une valeur."),
        ("check --json=1", "L'option --json ne prend pas de valeur."),
        ("check --seed -1", "« -1 » ne convient pas : l'option --seed attend un entier ≥ 0."),
        ("list --bank absent", "l'option --bank attend un dossier existant"),
        ("list --no-builtin", "--no-builtin s'emploie avec --bank."),
        ("list a b", "Arguments en trop : a b."),
        ("show", "Il manque l'argument ID."),
        ("hint poll 1 x", "« x » ne convient pas : l'argument LEVEL attend un entier ≥ 1."),
        ("new mine", "Il manque l'option --bank."),
    ],
)
def test_a_faulty_command_line_is_explained_in_french(run, typed, said):
    output = run("--lang", "fr", *typed.split(), status=2).output
    assert said in output
    assert current_language() == "en"
    assert re.findall(ENGLISH, output) == []


def test_a_french_folder_gets_french_help_unless_english_is_asked_for(run):
    run("start", ".", "poll", "--lang", "fr")
    assert "Afficher cette aide" in run("check", "--help").output
    assert "attend en ou fr" in run("check", "--lang", "de", status=2).output
    assert "Show this help" in run("check", "--help", "--lang", "en").output
    assert "Usage:" in run("show", "--lang", "en", status=2).output


def test_the_language_may_come_before_the_command(run):
    assert run("--lang", "fr", "show", "poll").output == run("show", "poll", "--lang", "fr").output
