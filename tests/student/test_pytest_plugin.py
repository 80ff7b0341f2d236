import subprocess
import sys


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_each_function_is_a_test_beside_the_students_own(work, answer):
    answer("toy_first.py", centre="x.mean()", extent="x.max()")
    (work / "test_mine.py").write_text("def test_mine(): pass")
    (work / "broken.ipynb").write_text("{")
    result = run_pytest(work, "--rectoverso-seed", "4")
    assert result.returncode == 1
    for text in (
        "toy_first.py::centre PASSED",
        "toy_first.py::extent FAILED",
        "toy_second.py::breadth TODO",
        "broken.ipynb::read FAILED",
        "It is off.",
        "seed 4",
        "2 failed, 2 passed, 2 todo",
    ):
        assert text in result.stdout


def test_a_named_file_is_not_imported_and_an_unwritten_function_fails_the_run(work, answer):
    answer("toy_first.py", "1 / 0", centre="x.mean()")
    result = run_pytest(work.parent, "work/toy_first.py")
    assert result.returncode == 1
    assert "1 passed, 1 todo in" in result.stdout


def test_a_grader_py_of_someones_own_breaks_nothing(work, answer, tmp_path_factory):
    theirs = tmp_path_factory.mktemp("theirs")
    (theirs / "test_it.py").write_text("import grader\ndef test_it(): assert grader.mine")
    for folder in (theirs, work):
        (folder / "grader.py").write_text("mine = True")
    assert "1 passed in" in run_pytest(theirs).stdout
    answer("toy_first.py", centre="x.mean()")
    assert "toy_first.py::centre PASSED" in run_pytest(work).stdout
