"""Files as people save them, and the exercise that each answers."""

import json
import os

import pytest

from grader.bank.catalogue import Bank
from grader.errors import UnusableInputError
from grader.running.limits import LARGEST_FILE
from grader.running.matching import AskedByBank, match
from grader.running.submission import Submission, read_submission

SOURCE = "# Élève\ndef f(x):\n    return x.mean()\n"


def notebook(*cells):
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"name": "conda-env-x"}}})


def cell(source, kind="code", **nbgrader):
    return {"cell_type": kind, "source": source, "id": "same", "metadata": {"nbgrader": nbgrader}}


@pytest.fixture
def outcome(tmp_path, workers, calls):
    def outcome(name, data):
        path = tmp_path / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        with workers.load(read_submission(path)) as callee:
            return callee.call("f", calls)

    return outcome


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(outcome, encoding, newline):
    text = SOURCE.replace("\n", newline)
    assert outcome("devoir [1] é.py", text.encode(encoding)) == [2, 6]
    assert outcome("作业.ipynb", notebook(cell(text)).encode(encoding)) == [2, 6]


def test_a_name_in_a_legacy_encoding_gets_a_message_that_names_the_cause(outcome):
    failure = outcome("a.py", "def f(x):\n    é = 1\n    return é".encode("cp1252"))
    assert failure.reason.startswith("Line 2")
    assert "UTF-8" in failure.reason


def test_a_notebook_renamed_to_py_is_still_a_notebook(outcome):
    assert outcome("a.py", notebook(cell(SOURCE))) == [2, 6]


def test_test_cells_are_skipped_and_copied_cells_cost_nothing(outcome):
    answer = cell(SOURCE.splitlines(keepends=True), grade=True, solution=True, grade_id="q")
    test = cell("f = None", grade=True, solution=False)
    assert outcome("a.ipynb", notebook(answer, answer, test, None, {"source": 3})) == [2, 6]


def test_cells_are_numbered_as_the_student_sees_them(outcome):
    cells = cell("# Title", "markdown"), cell(""), cell("def f(x):\n  return 1 +")
    assert outcome("a.ipynb", notebook(*cells)).reason.startswith("Cell 3, line 2, `return 1 +`")


def test_a_retyped_cell_is_run_if_nbgrader_knows_it_and_else_reported(outcome):
    assert outcome("a.ipynb", notebook(cell(SOURCE, "raw", cell_type="code"))) == [2, 6]
    failure = outcome("a.ipynb", notebook(cell(SOURCE, "markdown")))
    assert "cell 1, which is not a code cell" in failure.reason


def test_an_empty_file_has_everything_to_do(outcome):
    assert outcome("a.py", "").status == "todo"


def test_thousands_of_magics_in_a_function_cost_that_function(outcome):
    assert outcome("a.py", "def g():\n" + " %time y = 1\n" * 19_000 + SOURCE) == [2, 6]


def test_pasted_output_does_not_hide_the_functions(outcome):
    assert outcome("a.py", "it printed 1 2 3\n" * 5000 + SOURCE) == [2, 6]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.ipynb", "", "empty, damaged"),
        ("a.ipynb", notebook(cell(SOURCE))[:-9], "damaged"),
        ("a.ipynb", "<html>", "not a notebook"),
        ("a.ipynb", '{"cells": 1}', "not a notebook"),
        ("a.ipynb", "[" * 10**5, "not a notebook"),
        ("a.py", "x = 1\n" * 30_000, "exceeds 20000 lines"),
        ("a.py", "x;" * 30_000, "or statements"),
        ("a.py", "def a b\n" * 1000, "syntax errors"),
    ],
    ids=range(8),
)
def test_an_unusable_file_is_refused_with_its_cause(outcome, name, text, words):
    with pytest.raises(UnusableInputError, match=f"{name} cannot be read: .*{words}"):
        outcome(name, text)


def test_what_is_not_a_file_of_reasonable_size_is_refused(tmp_path):
    huge = tmp_path / "huge.py"
    huge.touch()
    os.truncate(huge, LARGEST_FILE + 1)
    for path, words in [(huge, "larger"), (tmp_path, "not a file"), (tmp_path / "no", "No such")]:
        with pytest.raises(UnusableInputError, match=words):
            read_submission(path)


def test_functions_are_those_of_the_top_level():
    code = "import os\nk = 1\ndef f():\n  def inner(): pass\ng = lambda: 0\ndef h(:\n  pass"
    assert Submission.from_cells([code], "work").functions == {"f", "g", "h"}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    for name, functions in {"poll": "abc", "ml": "def", "ml_review": "dgh"}.items():
        (folder / name).mkdir()
        (folder / name / "about.toml").write_text("questions = 1")
        stubs = (f"@question(1, None)\ndef {one}() -> float: ...\n" for one in functions)
        (folder / name / "exercise.py").write_text("".join(stubs))
    return Bank([folder])


def matched(bank, name, functions):
    submission = Submission.from_cells([f"def {one}(): return 1" for one in functions], name)
    return match(submission, AskedByBank(bank))


@pytest.mark.parametrize(
    ("name", "functions", "expected"),
    [
        ("poll.py", "", "poll"),
        ("poll.py", "adef", "poll"),
        ("poll.py", "def", "ml"),
        ("student_a_123_ML-Review (2).ipynb", "d", "ml_review"),
        ("Poll copy.py", "", "poll"),
        ("Untitled.ipynb", "dg", "ml_review"),
        ("homework.py", "abcg", "poll"),
        ("html.py", "xyz", None),
    ],
)
def test_a_file_is_matched_by_name_else_by_content(bank, name, functions, expected):
    assert matched(bank, name, functions) == expected


@pytest.mark.parametrize(("functions", "named"), [("d", "ml, ml_review"), ("abcef", "ml, poll")])
def test_an_ambiguity_is_named(bank, functions, named):
    with pytest.raises(UnusableInputError, match=f"several exercises: {named}"):
        matched(bank, "homework.py", functions)
