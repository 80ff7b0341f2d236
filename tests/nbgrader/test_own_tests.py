"""An instructor's own notebooks and tests run in a real kernel, kept from the course's secrets."""

import json
import shutil
import sys

import pytest
from nbgrader_courses import FILE, SOLUTIONS, Notebook, autograde, generate, marks, solved

from grader.handouts.notebooks import new_cell, new_notebook
from grader.outputs.nbgrader.graded_question import GradedQuestion
from grader.outputs.nbgrader.own_tests import split_test
from grader.outputs.nbgrader.source import nbgrader_metadata

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

HIDDEN = "\n### BEGIN HIDDEN TESTS\nassert {}\n### END HIDDEN TESTS"
ALLOWED = {
    "data": "assert open('data.txt').read() == 'given'",
    "opened": "assert open('../../../shared/table.txt').read() == 'shared'",
    "write": "open('mine.txt', 'w').write('1'); shutil.copy('mine.txt', tempfile.mkdtemp())",
    "shell": "lines = !cat data.txt\nassert lines == ['given']",
    "pool": "with multiprocessing.Pool(1) as pool: assert pool.map(abs, [-1]) == [1]",
    "program": "open('p', 'w').write('#!/bin/sh'); assert not os.system('chmod +x p && ./p')",
    "package": "from grader.bank.catalogue import Bank; assert Bank()['poll']",
    "mode": "os.chmod('../../../gradebook.db', 0o666)",
}
REFUSED = {
    "source": f"open('../../../source/ps1/{FILE}')",
    "seed": "open('../../../rectoverso/ps1.json')",
    "solutions": f"open({str(next(SOLUTIONS.glob('*.py')))!r})",
    "history": "open('../../../../.git/HEAD')",
    "classmate": "open('../../../submitted/a/own/own.ipynb')",
    "gradebook": "open('../../../gradebook.db', 'r+')",
    "truncate": "os.truncate('../../../gradebook.db', 0)",
    "remove": "os.remove('../../../gradebook.db')",
    "settings": "open('../../../nbgrader_config.py', 'a')",
    "link": "os.symlink('../../../gradebook.db', 'later.ipynb')",
    "child": "subprocess.run(['cat', '../../../rectoverso/ps1.json'], check=True)",
    "grader": "open(f'/proc/{os.getppid()}/environ').read()",
}


def test_an_own_notebook_works_but_reaches_no_secret(course):
    """In an assignment with nothing of ours, under the configuration that 81ccaac wrote."""
    cells = [new_cell("code", "import multiprocessing, os, shutil, subprocess, tempfile")]
    for name, code in (ALLOWED | REFUSED).items():
        cells.append(new_cell("code", f"{code}\npass", nbgrader=nbgrader_metadata(name, points=1)))
    for path, text in {
        "source/own/own.ipynb": json.dumps(new_notebook(cells)),
        "source/own/data.txt": "given",
        "shared/table.txt": "shared",
        "../.git/HEAD": "history",
        "nbgrader_config.json": '{"RectoversoExporter": {"kernel_readable": ["shared"]}}',
    }.items():
        (course / path).parent.mkdir(exist_ok=True)
        (course / path).write_text(text)
    generate(course, "own")
    shutil.copytree(course / "release" / "own", course / "submitted" / "a" / "own")
    mode = (course / "gradebook.db").stat().st_mode
    outcome = autograde(course, "own")
    assert outcome["success"], outcome
    result = marks(course, "a", "own", "own.ipynb")
    assert result.cells == dict.fromkeys(ALLOWED, 1) | dict.fromkeys(REFUSED, 0)
    errors = {result.notebook[name]["outputs"][-1]["ename"] for name in REFUSED}
    assert errors == {"PermissionError", "CalledProcessError"}
    assert (course / "gradebook.db").stat().st_mode == mode
    assert result.to_review == set(REFUSED)
    assert "a/own/own: The kernel was refused a file" in outcome["log"]


def test_tests_added_to_our_notebook_count_beside_ours(course):
    notebook = Notebook(course / "source" / "ps1" / FILE)
    notebook["q1-test"]["source"] += HIDDEN.format("ml.__name__ == 'other'")
    notebook["q3-test"]["source"] += HIDDEN.format("callable(ml_bias)")
    notebook.add("q1-test", "assert callable(ml)", **nbgrader_metadata("mine", points=4))
    notebook.save(course / "source" / "exam" / FILE)
    generate(course, "exam")
    work = solved(course, "exam")
    work.write("def-ml_mse", "")
    work.save(course / "submitted" / "a" / "exam" / FILE)
    work.add("def-ml", "import os; os._exit(1)")
    work.save(course / "submitted" / "dies" / "exam" / FILE)
    assert autograde(course, "exam")["success"]
    result = marks(course, "a", "exam")
    assert [result.cells[name] for name in ("q1-test", "q3-test", "mine")] == [0, 1, 4]
    assert result.notebook["q1-test"]["outputs"][-1]["ename"] == "AssertionError"
    assert not result.to_review
    result = marks(course, "dies", "exam")
    assert [result.cells[name] for name in ("q1-test", "q3-test", "mine")] == [1, 1, None]
    assert result.to_review == {"q1-test", "q3-test", "mine"}


@pytest.mark.parametrize("added", ["assert f(1)", "%time f(1)", "if f(1):\n    !ls", ""])
def test_our_question_is_found_whatever_is_around_it(added):
    question = GradedQuestion("poll", {"f": 1.0})
    for source in (f"{added}\n{question.source()}", f"{question.source()}\n{added}"):
        found, rest = split_test(source)
        assert (found, rest.strip()) == (question, added)
