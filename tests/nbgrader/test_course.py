"""`rectoverso course`, in a new folder and in a course that an instructor already has."""

import json

import pytest
from nbgrader_courses import EXERCISE, FILE, Notebook, rectoverso, write_course

from grader.outputs.nbgrader.assignment_record import record_path
from grader.outputs.nbgrader.configuration import EXPORTER, effective_configuration


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_call_changes_no_file_and_no_seed(course):
    notebook = Notebook(course / "source" / "ps1" / FILE)
    notebook.write("q1", "My own wording.")
    notebook.save(course / "source" / "ps1" / FILE)
    before = contents(course)
    assert "Kept:" in write_course(course, EXERCISE)
    assert contents(course) == before


def test_each_assignment_has_its_own_seed_that_only_the_instructor_reads(course):
    write_course(course, EXERCISE, assignment="Problem Set 2")
    paths = [record_path(course, name) for name in ("ps1", "Problem Set 2")]
    assert len({json.loads(path.read_text())["seed"] for path in paths}) == 2
    assert paths[1].stat().st_mode & 0o077 == 0


def test_a_course_remembers_its_language(tmp_path):
    write_course(tmp_path, EXERCISE, "--lang", "fr")
    write_course(tmp_path, EXERCISE, assignment="ps2")
    notebook = Notebook(tmp_path / "source" / "ps2" / FILE)
    assert "Indication 1" in notebook["q1"]["source"]
    assert 'lang="fr"' in notebook["q1-test"]["source"]
    assert effective_configuration(tmp_path).ClearSolutions.text_stub == "VOTRE RÉPONSE ICI"


def test_an_existing_configuration_is_obeyed_and_left_alone(tmp_path):
    theirs = (
        f"# c.Autograde.exporter_class = '{EXPORTER}'\n"
        "import os, course_plugin\n"
        "c.CourseDirectory.root = os.getcwd()\n"
        "c.CourseDirectory.source_directory = 'masters'\n"
        "c.ClearSolutions.begin_solution_delimeter = 'DEBUT'\n"
    )
    (tmp_path / "nbgrader_config.py").write_text(theirs)
    (tmp_path / "course_plugin.py").write_text("")
    (tmp_path / "nbgrader_config.json").write_text('{"Autograde": {"create_student": false}}')
    write_course(tmp_path, EXERCISE)
    assert (tmp_path / "nbgrader_config.py").read_text() == theirs
    autograde = effective_configuration(tmp_path).Autograde
    assert autograde == {"exporter_class": EXPORTER, "create_student": False}
    assert "### DEBUT" in Notebook(tmp_path / "masters" / "ps1" / FILE)["def-ml"]["source"]


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        ("c.Autograde.exporter_class = 'mine.Exporter'", "sets Autograde.exporter_class"),
        ("import not_installed", "does not load"),
        ("c.CourseDirectory.root = 'elsewhere'", "Give that folder instead"),
    ],
)
def test_a_configuration_that_would_defeat_ours_is_refused(tmp_path, theirs, cause):
    (tmp_path / "nbgrader_config.py").write_text(theirs)
    before = contents(tmp_path)
    done = rectoverso("course", tmp_path, EXERCISE, "--assignment", "ps1")
    assert done.exit_code == 2
    assert cause in done.output
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["", "..", "../out", "a+b", "ps[1]", "ps*", "ps1\n"])
def test_a_name_that_nbgrader_cannot_use_is_refused(tmp_path, name):
    done = rectoverso("course", tmp_path / "course", EXERCISE, "--assignment", name)
    assert done.exit_code == 2
    assert not contents(tmp_path)
