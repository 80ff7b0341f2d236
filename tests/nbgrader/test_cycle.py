"""A term in nbgrader's own commands, from the source notebook to the exported marks."""

import csv
import json

from nbgrader_courses import (
    EXERCISE,
    FILE,
    SOLUTIONS,
    Notebook,
    gradebook,
    nbgrader,
    solved,
    write_course,
)

from grader.outputs.nbgrader.assignment_record import record_path

PLAN = f"[{EXERCISE}]\nquestions = [1, 3, 'written_6']\npoints = {{ 3 = 3, written_6 = 2 }}\n"


def test_the_whole_cycle(tmp_path):
    course, exchange, home = (tmp_path / name for name in ("stats101", "exchange", "home"))
    exchange.mkdir()
    home.mkdir()
    (tmp_path / "plan.toml").write_text(PLAN)
    write_course(course, "--plan", tmp_path / "plan.toml", "--solutions", SOLUTIONS)
    shared = f"c.Exchange.root = {str(exchange)!r}\n"
    with (course / "nbgrader_config.py").open("a") as file:
        file.write(shared)
    (home / "nbgrader_config.py").write_text(f"{shared}c.CourseDirectory.course_id = 'stats101'\n")

    nbgrader(course, "generate_assignment", "ps1")
    nbgrader(course, "release_assignment", "ps1")
    nbgrader(home, "fetch_assignment", "ps1")
    assert [path.name for path in (home / "ps1").iterdir()] == [FILE]

    work, model = Notebook(home / "ps1" / FILE), solved(course)
    for name in ("def-ml", "def-ml_bias"):
        work.write(name, model[name]["source"])
    work.write("def-ml_mse", "def ml_mse(theta, n):\n    return theta**2 / n")
    work.write("written_6", "Neither is efficient.")
    work.save(home / "ps1" / FILE)
    advice = nbgrader(home, "validate", f"ps1/{FILE}")
    assert "VALIDATION FAILED ON 1 CELL" in advice
    for words in ("ml_bias, pass", "ml_mse, fail", "Example: ml_mse("):
        assert words in advice

    nbgrader(home, "submit", "ps1")
    nbgrader(course, "collect", "ps1")
    nbgrader(course, "autograde", "ps1")
    with gradebook(course) as book:
        (submission,) = book.assignment_submissions("ps1")
        assert (submission.score, submission.needs_manual_grade) == (2.5, True)
        student = submission.student.id
        grade = book.find_grade(f"{EXERCISE}-written_6", EXERCISE, "ps1", student)
        grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.db.commit()
    nbgrader(course, "generate_feedback", "ps1")
    nbgrader(course, "export")

    with (course / "grades.csv").open() as file:
        (row,) = csv.DictReader(file)
    assert (row["score"], row["max_score"]) == ("4.0", "6.0")
    page = (course / "feedback" / student / "ps1" / f"{EXERCISE}.html").read_text(encoding="utf-8")
    assert "Score: 4.0 / 6.0" in page
    assert "ml_mse(theta=" in page
    seed = str(json.loads(record_path(course, "ps1").read_text())["seed"]).encode()
    for folder in (home, exchange, course / "feedback", course / "autograded", course / "source"):
        assert not any(seed in path.read_bytes() for path in folder.rglob("*") if path.is_file())
