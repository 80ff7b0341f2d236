import csv
import json
import shutil
from itertools import islice
from pathlib import Path

import pytest
from archives import zipped

from grader.classroom.exam import read_seats
from grader.content import EXERCISES
from grader.errors import UnusableInputError
from grader.invention.class_list import read_class_list
from grader.invention.families import centred_normal, exponential, half_normal
from grader.invention.formulas import log
from grader.invention.models import Model
from grader.invention.parametrisations import PARAMETRISATIONS
from grader.invention.problems import exam_problems
from grader.invention.symbols import X
from grader.invention.transformations import TRANSFORMATIONS

SET = ("invent", "exam", "--topic", "likelihood", "--topic", "information", "--roster")
SOLVED = ("--seed", 1, "--solutions", EXERCISES.parent / "solutions")
GRADE = ("--out", "marks", "--bank", "exam", "--jobs", 1)
WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed
Participant 17,Ann Doe,Submitted,,20.00,Yes
Participant 5,Ann Doe,Submitted,,20.00,Yes
Participant 8,Zoé Roy,No submission,,20.00,Yes
"""


def solution(seat):
    return Path(f"exam/solutions/{seat.exercise}.py").read_text()


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_gradebook_to_its_marks(run):
    Path("sheet.csv").write_text(WORKSHEET, encoding="utf-8")
    run(*SET, "sheet.csv", *SOLVED)
    first, second, _ = read_seats(Path("exam"))
    handed = {p.name for p in Path("exam/handouts", first.handout).rglob("invented_*")}
    assert handed == {first.exercise, f"{first.exercise}.py"}

    # The namesake hands in the first student's file, under its name.
    files = {
        f"Ann Doe_{n}_assignsubmission_file/{first.exercise}.py": solution(first) for n in (17, 5)
    }
    Path("class.zip").write_bytes(zipped(files))
    output = run("grade", "class.zip", *GRADE, "--gradebook", "sheet.csv").output
    assert "classmate's problem: Ann Doe_5\n" in output
    rows = json.loads(Path("marks/results.json").read_bytes())["results"]
    assert {(row["student"], row["exercise"]) for row in rows} == {
        ("Ann Doe_17", first.exercise),
        ("Ann Doe_5", second.exercise),
    }
    full, copied, absent = (row["Grade"] for row in table("marks/upload/sheet.csv"))
    assert (full, absent) == ("20", "") and float(copied) < 4
    assert "Right for the problem of Ann Doe" in Path("marks/index.html").read_text("utf-8")
    assert not any("Right for" in p.read_text("utf-8") for p in Path("marks/feedback").iterdir())

    with Path("marks/adjustments.csv").open("a") as file:
        file.write(f"Ann Doe_5,{second.exercise}.ml,4,\nAnn Doe_5,exam.score,3,\n")
    assert "classmate's problem" in run("grade", "class.zip", *GRADE).output
    marks = table("marks/grades.csv")[1]
    assert (marks["exam.ml"], marks["exam.score"]) == ("4", "3")


def test_students_are_found_by_name_or_get_no_mark(run):
    Path("names.txt").write_text("Zoé Roy\nDoe, Ann\n", encoding="utf-8")
    run(*SET, "names.txt", *SOLVED)
    before = read_seats(Path("exam"))
    Path("names.txt").write_text("Bo Li\nZoé Roy\nDoe, Ann\n", encoding="utf-8")
    run(*SET, "names.txt", "--level", 3, status=2)
    run(*SET, "names.txt", *SOLVED[2:])
    zoe, ann, bo = read_seats(Path("exam"))
    assert [zoe, ann] == before

    shutil.copytree(Path("exam/handouts", zoe.handout), Path("class", zoe.handout))
    for path, seat in {
        f"{zoe.handout}/{zoe.exercise}.py": zoe,
        "ann_doe/homework.py": ann,
        f"s1234/{bo.exercise}.py": bo,
        f"stranger/{ann.exercise}.py": ann,
    }.items():
        Path("class", path).parent.mkdir(exist_ok=True)
        Path("class", path).write_text(solution(seat))
    run("grade", "class", *GRADE)
    assert {row["student"]: (row["score"], row["notes"]) for row in table("marks/grades.csv")} == {
        zoe.handout: ("9", ""),
        "ann_doe": ("9", ""),
        "s1234": ("9", "ambiguous"),
        "stranger": ("grader_error", "ambiguous"),
    }


def test_a_handout_comes_back_whole(run):
    Path("names.txt").write_text("Ann\nBo\n")
    run(*SET, "names.txt", *SOLVED)
    ann, _ = read_seats(Path("exam"))
    shutil.copytree("exam/handouts", "class")
    Path("class", ann.handout, f"{ann.exercise}.py").write_text(solution(ann))
    assert "exercise.py" not in run("grade", "class", *GRADE).output
    marks = [(row["score"], row["notes"]) for row in table("marks/grades.csv")]
    assert marks == [("9", ""), ("0", "nothing ran")]
    assert "exercise.py" not in Path("marks/index.html").read_text("utf-8")


def test_one_statistic_in_two_spellings_is_one_shape():
    rate = PARAMETRISATIONS["positive"][0][0]
    below = next(one for row in TRANSFORMATIONS["positive"] for one in row if one.y == log(4 / X))
    around = next(one for row in TRANSFORMATIONS["real"] for one in row if one.y == log(X / 4))
    shape = Model(half_normal(), below, rate).shape_of_data
    assert shape == Model(centred_normal(), around, rate).shape_of_data
    assert shape != Model(exponential(), below, rate).shape_of_data


def test_an_exam_has_no_free_point_and_no_twins():
    for level in (1, 2):
        problems = list(islice(exam_problems(0, (), level), 12))
        assert problems[0].asks("efficient") == (level == 1)
        assert len({(one.model.transformation.y, one.model.space.low) for one in problems}) == 12


@pytest.mark.parametrize(
    "text",
    [
        "Ann Doe\nZoé Roy",
        "\ufeffName\r\n\r\n Ann Doe \r\nZoé Roy\r\n",
        "Nom;Prénom;Groupe\nDoe;Ann;1\nRoy;Zoé;2\n",
        'email,Student\na@b,"Ann Doe"\nc@d,Zoé Roy\n',
    ],
)
def test_a_list_of_names_in_any_usual_form(text, tmp_path):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8", newline="")
    assert [one.student for one in read_class_list(tmp_path / "list.csv")] == ["Ann Doe", "Zoé Roy"]


@pytest.mark.parametrize(("text", "cause"), [("\n", "no student"), ("Zoé\nAnn\nzoe", "1 and 3")])
def test_a_list_that_cannot_be_used(text, cause, tmp_path):
    (tmp_path / "list.txt").write_text(text, encoding="utf-8")
    with pytest.raises(UnusableInputError, match=cause):
        read_class_list(tmp_path / "list.txt")
