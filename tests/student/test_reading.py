import json
import subprocess
import sys

import pytest

from grader.bank.catalogue import Bank
from grader.display.chapters import contents


def test_list_gives_the_contract_json(run):
    rows = {row["id"]: row for row in json.loads(run("list", "--json").stdout)}
    assert rows.keys() == {exercise.id for exercise in Bank()}
    assert rows["pareto_review"].keys() == {"id", "title", "page", "functions"}
    assert rows["pareto_review"]["page"] == 155
    assert "ml_mse" in rows["pareto_review"]["functions"]


def test_list_puts_an_own_bank_after_the_built_in_one(run, bank):
    output = run("list", "--bank", bank).stdout
    assert output.index("pareto_review") < output.index("toy_first")


def test_every_chapter_of_the_bank_has_a_title():
    assert all(chapter.title for part in contents(Bank()) for chapter in part.chapters)


def test_show_gives_the_recto_and_no_hint(run, bank):
    output = run("show", "toy_first", "--bank", bank).stdout
    for text in ("Toy θ", "X₁, …, Xₙ", "centre(x: Sample) -> float", "Say why it is biased."):
        assert text in output
    assert "Add them up" not in output


@pytest.mark.parametrize("question", [[], ["1"], ["Q1"], ["centre"]])
def test_a_hint_comes_alone_with_the_command_for_the_next(run, work, monkeypatch, question):
    monkeypatch.chdir(work)
    first = run("hint", "toy_first", *question).stdout
    assert "Add them up." in first
    assert "Then divide." not in first
    second = run(*first.split("rectoverso")[1].split()).stdout
    assert "Then divide." in second
    assert "last hint" in second


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "toy_frist"], "Did you mean toy_first?"),
        (["hint", "toy_first", "center"], "Did you mean centre?"),
        (["hint", "toy_first", "7"], "it has 1, 2"),
        (["hint", "toy_first", "1", "3"], "no hint 3"),
        (["hint", "toy_first", "2"], "no hint 1"),
    ],
)
def test_a_mistyped_call_is_told_the_repair(run, bank, arguments, message):
    assert message in run(*arguments, "--bank", bank, status=2).stderr


def test_reading_and_starting_import_no_numerics(tmp_path):
    script = """
import sys
from grader.cli import main
for call in ("list", "show pareto_review", "hint pareto_review", "start . pareto_review"):
    main(call.split(), standalone_mode=False)
assert not {"numpy", "scipy"} & sys.modules.keys()
"""
    # A Western code page, as on a Windows pipe, has no Greek letters.
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.stdout.reconfigure(encoding='cp1252'){script}",
    ]
    assert "θ" in subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
