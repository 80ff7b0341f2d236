"""Runs that are killed or fail, other databases, and names that nbgrader mistakes."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from nbgrader.converters import GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeFetchFeedback, ExchangeReleaseFeedback
from nbgrader_courses import FILE, autograde, generate, gradebook, marks, solved
from sqlalchemy import event
from sqlalchemy.engine import Engine
from traitlets.config import Config

from grader.outputs.nbgrader.database import shared_gradebook
from grader.outputs.nbgrader.marking_ahead import Ahead

SAVING = "\nright = ml_mse\ndef ml_mse(theta, n):\n  open('log', 'w')\n  return right(theta, n)"

KILL = """
import os, signal
from nbgrader.converters import Autograde
def kill(notebook, resources):
    if resources["nbgrader"]["notebook"] == "second":
        os.kill(os.getpid(), signal.SIGKILL)
    return notebook, resources
c.Autograde.sanitize_preprocessors = [*Autograde().sanitize_preprocessors, kill]
"""


def submit(course, student, file=FILE):
    return solved(course).save(course / "submitted" / student / "ps1" / file)


def total(course, student, assignment="ps1"):
    with gradebook(course) as book:
        return book.find_submission(assignment, student).score


@pytest.mark.parametrize("killed", ["a regrade", "a run of 81ccaac"])
def test_a_killed_run_resumes_to_the_right_total(course, killed):
    shutil.copytree(course / "source" / "ps1", course / "source" / "two")
    shutil.copy(course / "source" / "two" / FILE, course / "source" / "two" / "second.ipynb")
    generate(course, "two")
    folder = course / "submitted" / "a" / "two"
    if killed == "a regrade":
        shutil.copytree(course / "release" / "two", folder)
        autograde(course, "two")
    for name in (FILE, "second.ipynb"):
        solved(course).save(folder / name)
    if killed == "a regrade":
        settings = (course / "nbgrader_config.py").read_text()
        (course / "nbgrader_config.py").write_text(settings + KILL)
        command = [sys.executable, "-m", "nbgrader", "autograde", "two", "--force"]
        assert subprocess.run(command, cwd=course).returncode == -signal.SIGKILL
        (course / "nbgrader_config.py").write_text(settings)
    else:
        (course / "autograded" / "a" / "two").mkdir(parents=True)
        with gradebook(course) as book:
            book.add_student("a")
            book.add_submission("two", "a")
    assert autograde(course, "two", force=False)["success"]
    with gradebook(course) as book:
        assert total(course, "a", "two") == book.find_assignment("two").max_code_score
    assert "Removing existing" not in autograde(course, "two", force=False)["log"]


def test_a_fault_of_the_machine_is_graded_again_by_the_next_run(course, monkeypatch):
    work = solved(course)
    work.write("def-ml_mse", work["def-ml_mse"]["source"] + SAVING)
    work.save(course / "submitted" / "a" / "ps1" / FILE)
    with monkeypatch.context() as patch:
        full = SimpleNamespace(f_bavail=0, f_bfree=0, f_blocks=1, f_frsize=4096)
        patch.setattr("os.statvfs", lambda path: full)
        assert "is full. Make room" in autograde(course)["log"]
        patch.setattr("grader.running.workers._require_room", lambda: None)  # it fills up later
        patch.setattr("grader.running.canary.breach", lambda *_: "")
        patch.setattr("time.sleep", lambda seconds: None)
        assert not autograde(course, force=False)["success"]
    assert "q3-test" in marks(course, "a").to_review
    assert autograde(course, force=False)["success"]
    assert (marks(course, "a").cells["q3-test"], marks(course, "a").to_review) == (2, set())


@pytest.fixture
def repeatable_reads():
    """Make SQLite do as MySQL does: a transaction sees the database as it first found it."""

    def connect(connection, record):
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode = WAL")

    def begin(connection):
        connection.exec_driver_sql("BEGIN")

    event.listen(Engine, "connect", connect)
    event.listen(Engine, "begin", begin)
    yield
    event.remove(Engine, "connect", connect)
    event.remove(Engine, "begin", begin)


def test_a_database_with_repeatable_reads_and_a_name_like_a_pattern(course, repeatable_reads):
    for student in ("group2", "group[2]", "group[3]"):
        submit(course, student)
    outcome = autograde(course)
    assert outcome["success"], outcome
    assert total(course, "group[2]") == total(course, "group[3]") == total(course, "group2") > 0
    assert "group[2]/ps1: nbgrader's generate_feedback skips" in outcome["log"]


def test_the_feedback_of_a_renamed_notebook_is_fetched(course, tmp_path):
    stamp = "2020-01-01 00:00:00.000000 UTC"
    folder = submit(course, "a", "my work (1).ipynb").parent
    (folder / "timestamp.txt").write_text(stamp)
    (folder / "submission_secret.txt").write_text("secret")
    shutil.copytree(folder, tmp_path / "cache" / "course" / f"a+ps1+{stamp}")
    (tmp_path / "exchange" / "course").mkdir(parents=True)
    places = {name: str(tmp_path / name) for name in ("cache", "assignment_dir")}
    config = Config(Exchange=places | {"root": str(tmp_path / "exchange")})
    with (course / "nbgrader_config.py").open("a") as file:
        file.write(f"c.Exchange.root = {config.Exchange.root!r}\n")
    autograde(course)
    coursedir = CourseDirectory(root=str(course), course_id="course", assignment_id="ps1")
    for step in (GenerateFeedback, ExchangeReleaseFeedback, ExchangeFetchFeedback):
        step(coursedir=coursedir, config=config).start()
    fetched = tmp_path / "assignment_dir" / "ps1" / "feedback" / stamp / "my work (1).html"
    assert fetched.read_bytes() == next(course.glob("feedback/a/ps1/*.html")).read_bytes()


def test_a_submission_has_the_rows_that_nbgrader_would_give_it(course):
    def rows(book, student):
        book.add_student(student)
        submission = book.add_submission("ps1", student, timestamp="2020-01-01 00:00:00 +0100")
        [paper] = submission.notebooks
        grades = {(one.name, one.auto_score, one.needs_manual_grade) for one in paper.grades}
        return submission.timestamp, paper.flagged, grades, {one.name for one in paper.comments}

    with gradebook(course) as book:
        book.add_task_cell("task", Path(FILE).stem, "ps1", max_score=1, cell_type="markdown")
        theirs = rows(book, "a")
    with shared_gradebook(CourseDirectory(root=str(course))) as book:
        assert rows(book, "b") == theirs


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_work_done_ahead_survives_a_wrong_forecast_and_a_dead_job():
    def task(key, parent=os.getpid()):  # noqa: B008
        if key == 4 and os.getpid() != parent:
            os._exit(1)
        return -key

    with closing(Ahead(task, [1, 2, 3, 4, 5])) as ahead:
        assert [ahead.take(key) for key in (2, 9, 1, 4, 5)] == [-2, -9, -1, -4, -5]
