import pytest
from archives import write_tree

from grader.bank.catalogue import Bank
from grader.classroom.grading import Settings, grade_class
from grader.classroom.ledger import Ledger

EXERCISES = {
    "first": ["shared", "a", "b"],
    "second": ["shared", "c", "d"],
    "third": ["e", "f", "g"],
}


def defining(*names, decorator=""):
    return "".join(f"{decorator}def {name}(x: float) -> float: return x\n" for name in names)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("attribution")
    for name, functions in EXERCISES.items():
        code = "from grader.authoring import question\nfrom grader.authoring import *\n"
        code += "same = equals(Inputs(x=1.0), lambda x: x, 'x')\n"
        code += defining(*functions, decorator="@question(1, same)\n")
        files = {"exercise.py": code, "en.md": "# Title", "about.toml": "questions = 1"}
        write_tree(folder / "bank" / name, files)
    files = {
        "a/work.py": defining("shared", "a"),
        "a/scratch.py": defining("e"),
        "b/work.py": defining("shared"),
        **{f"c/{number}.py": defining("a") + f"# {number}" for number in range(11)},
    }
    settings = Settings(Bank([folder / "bank"]), None, None, jobs=1, confined=False)
    source = write_tree(folder / "class", files)
    return grade_class(source, Ledger(folder / "out"), settings, lambda items, **_: items)


def test_a_scratch_file_adds_no_exercise_and_is_named(report):
    assert report.assignment.ids == ["first"]
    assert [note.text for note in report.students[0].notes] == [
        "scratch.py: third is not part of this assignment."
    ]


def test_a_file_that_fits_two_exercises_answers_the_one_being_graded(report):
    assert report.students[1].files == {"first": ("work.py",)}
    assert not report.students[1].notes


def test_files_past_the_limit_are_named(report):
    note = report.students[2].notes[0]
    assert note.needs_a_look
    assert "Not graded: 9.py" in note.text
