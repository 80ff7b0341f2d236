"""Where there is no model: the reference gives the marks, and stored examples the practice."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from archives import write_tree

RIGHT = "def trimmed(x):\n    return sum(sorted(x)[1:-1]) / (len(x) - 2)\n"
BANK = {
    "exercises/trim/about.toml": "questions = 1",
    "exercises/trim/en.md": "# Trim\n## Question 1\nDrop both ends.\n### `trimmed`\nThe mean of "
    "the rest.\n### Hint\nSort.",
    "exercises/trim/exercise.py": """
from grader.authoring import Integers, Sample, matches_reference, question, textbook

@question(1, matches_reference(textbook.normal_mean.where(n=Integers(3, 9))))
def trimmed(x: Sample) -> float: ...
""",
    "solutions/trim.py": "def trimmed(x):\n    x.sort()\n    return x[1:-1].mean()\n",
}


@pytest.fixture
def pasted(command):
    """A validated bank, a handout without its solutions, and an answer made of the examples."""
    write_tree(Path("bank"), BANK)
    assert "ok   trim" in command("validate", "--bank", "bank")
    shutil.copytree("bank/exercises", "handout/exercises")
    stored = json.loads(Path("handout/exercises/trim/examples.json").read_text())["trimmed"]
    table = {given["x"]["array"][0]: value for given, value in stored}
    return f"def trimmed(x):\n    return {table}.get(x[0], 0)\n"


def test_students_practise_on_the_examples(command, pasted):
    write_tree(Path(), {"a/trim.py": RIGHT, "b/trim.py": "def trimmed(x):\n    return x.mean()"})
    command("check", "a", "--bank", "handout")
    assert "the model gives" in command("check", "b", "--bank", "handout", status=1)


def test_the_examples_earn_no_mark(command, pasted):
    write_tree(Path("class"), {"honest/trim.py": RIGHT, "pasted/trim.py": pasted})
    command("check", "class/pasted", "--bank", "handout")
    command("grade", "class", "--out", "marks", "--bank", "bank")
    rows = json.loads(Path("marks/results.json").read_text())["results"]
    assert {row["student"]: row["status"] for row in rows} == {"honest": "pass", "pasted": "fail"}


def test_marks_are_refused_without_the_reference(command, pasted):
    write_tree(Path("class"), {"pasted/trim.py": pasted})
    said = command("grade", "class", "--out", "marks", "--bank", "handout", status=2)
    assert "give --solutions" in said


def test_gradescope_gets_the_reference_and_students_do_not(command, pasted):
    command("gradescope", "autograder.zip", "trim", "poll", "--bank", "bank")
    names = zipfile.ZipFile("autograder.zip").namelist()
    assert [name for name in names if name.startswith("solutions/")] == ["solutions/trim.py"]
    command("course", "course", "trim", "--assignment", "ps1", "--bank", "bank")
    released = {path.name for path in Path("course/source/ps1/bank").rglob("*.*")}
    assert released == {"about.toml", "en.md", "exercise.py", "examples.json"}
