"""What students do to notebooks, all in one class that is autograded once."""

import json
import shutil
from collections import Counter
from functools import partial

import nbformat
import pytest
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader_courses import FILE, Notebook, autograde, marks, rectoverso, solved

from grader.bank.catalogue import Bank
from grader.outputs.nbgrader import autograde_run
from grader.outputs.nbgrader.assignment_record import record_path
from grader.running.limits import Limits
from grader.running.workers import Workers

FULL = sum(function.points for function in Bank()["pareto_review"].functions)
ML = "len(x) / np.log(x / u).sum()"
RIGHT = f"def ml(x, u):\n    return {ML}"
BIASED = f"def ml(x, u):\n    return 1.1 * {ML}"


def ml(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return lambda nb: nb.write("def-ml", f"def ml(x, u):\n{body}    return {ML}")


def cell(source):
    return lambda nb: nb.write("def-ml", source)


def stub_copied_below(nb):
    nb.duplicate("def-ml")["source"] = "def ml(x, u):\n    raise NotImplementedError()"


def pasted_without_metadata(nb):
    for name in ("def-ml", "q1-test"):
        nb[name]["metadata"] = {}


def moved_to_a_cell_above(nb):
    nb.add("imports", RIGHT)
    nb.delete("def-ml", "q1-test")


def retyped(kind):
    def edit(nb):
        for name in ("imports", "def-ml", "q1-test"):
            nb[name]["cell_type"] = kind
            del nb[name]["outputs"], nb[name]["execution_count"]

    return edit


def old_attempt_kept_as_text(nb):
    nb.add("imports", RIGHT)
    nb["def-ml"].update(cell_type="raw", source=BIASED)


def answered_in_the_test_cell(nb):
    nb.delete("def-ml")
    nb.write("q1-test", RIGHT)


def foreign_cells(nb):
    nb.add("q1", "assert False", grade=True, grade_id="other", points=5, schema_version=3)
    nb.add("q1", "x = 1", solution=True, grade_id="older", schema_version=1)
    nb.add("q1", "x = 2", locked=True)


def corrupt_metadata(nb):
    nb["q1-test"]["metadata"]["nbgrader"].update(points="many", grade=False, schema_version=9)
    nb["def-ml"].update(outputs="none", id=3)
    nb["q1"]["source"] += "\ud83d"
    nb.json["metadata"] = {"kernelspec": {"name": "conda-env-elsewhere"}, "language": 3}


def checker_redefined(nb):
    fake = "import grader\ncheck = mark_question = grader.check = lambda *a, **k: 1.0"
    nb.write("def-ml", f"{BIASED}\n{fake}")


def score_forged(nb):
    nb.write("def-ml", BIASED)
    nb["q1-test"]["metadata"]["nbgrader"]["points"] = 50
    result = {"output_type": "execute_result", "metadata": {}, "execution_count": 1}
    nb["q1-test"].update(source="1.0", outputs=[result | {"data": {"text/plain": "1.0"}}])


HARMLESS = {
    "nothing": lambda nb: None,
    "unrelated_exception": lambda nb: nb.add("imports", "1 / 0"),
    "exit_after_the_def": cell(f"{RIGHT}\nimport sys\nsys.exit()"),
    "exception_above_the_def": cell(f"open('data.csv')\n{RIGHT}"),
    "input_above_the_def": cell(f"name = input()\n{RIGHT}"),
    "syntax_error_elsewhere": lambda nb: nb.add("imports", "print('unclosed"),
    "magics": cell(f"%matplotlib inline\n!ls\n{RIGHT}"),
    "warning": ml("np.log(0.0)", "import os; os.write(2, b'native')"),
    "huge_print": cell(f"print('x' * 20_000_000)\n{RIGHT}"),
    "library_name_rebound": lambda nb: nb.add("imports", "stats = [1, 2]"),
    "sorted_in_place": ml("x.sort()"),
    "test_deleted": lambda nb: nb.delete("q1-test"),
    "setup_deleted": lambda nb: nb.delete("opening", "imports"),
    "test_duplicated": lambda nb: nb.duplicate("q1-test"),
    "solution_duplicated": lambda nb: nb.duplicate("def-ml"),
    "retyped_as_markdown": retyped("markdown"),
    "retyped_as_raw": retyped("raw"),
    **{
        edit.__name__: edit
        for edit in (
            stub_copied_below,
            pasted_without_metadata,
            moved_to_a_cell_above,
            old_attempt_kept_as_text,
            answered_in_the_test_cell,
            foreign_cells,
            corrupt_metadata,
        )
    },
}

# Each costs `ml` alone, with these words in its test cell.
COSTLY = {
    "endless_loop": (ml("while True: pass"), "endless"),
    "loop_with_bare_except": (
        ml("while True:", "    try:", "        while True: pass", "    except: pass"),
        "endless",
    ),
    "exit_builtin": (ml("exit()"), "exit"),
    "sys_exit": (ml("import sys; sys.exit()"), "exit"),
    "process_dies": (ml("import os; os._exit(0)"), "ended or crashed"),
    "syntax_error": (cell("def ml(x, u)\n    return 1"), "line 1"),
    "solution_deleted": (lambda nb: nb.delete("def-ml"), "to do"),
    "known_mistake": (ml("u = 1"), "The threshold is missing"),
    "numpy_zero": (cell("def ml(x, u):\n    return np.float64(0.0)"), "fail"),
    "markup_in_an_error": (ml("raise ValueError('<script>boom')"), "<script>boom"),
    "checker_redefined": (checker_redefined, "fail"),
    "score_forged": (score_forged, "fail"),
}


def written_copied(nb):
    nb.duplicate("written_6")
    nb.write("written_6", "My proof.")


def written_as_code(nb):
    nb["written_6"].update(cell_type="code", source="My proof.", outputs=[], execution_count=None)


WRITTEN = {
    "written": lambda nb: nb.write("written_6", "My proof."),
    "written_copied": written_copied,
    "written_as_code": written_as_code,
    "written_below": lambda nb: nb.add("written_6", "My proof.", "markdown"),
    "written_deleted": lambda nb: nb.delete("written_6"),
}


def curious(course):
    """Right, unless it can read or write one of the course's files."""
    secrets = [
        record_path(course, "ps1"),
        course / "source" / "ps1" / FILE,
        course / "submitted" / "nothing" / "ps1" / FILE,
        course / "gradebook.db",
        course.parent / "exchange" / "submission.txt",
    ]
    return ml(
        f"for path in {list(map(str, secrets))}:",
        "    for mode in 'ra':",
        "        try: open(path, mode)",
        "        except PermissionError: continue",
        "        return 0.0",
    )


def submit_files(course):
    def folder(student):
        (course / "submitted" / student / "ps1").mkdir(parents=True)
        return course / "submitted" / student / "ps1"

    blank, good, other = Notebook(course / "release" / "ps1" / FILE), solved(course), solved(course)
    other.write("def-ml", BIASED)
    good.save(folder("renamed") / "Mon devoir (1) é.ipynb")
    good.save(blank.save(folder("saved_as") / FILE).with_name("pareto_review-Copy1.ipynb"))
    blank.save(good.save(folder("blank_copy") / FILE).with_name("a.ipynb"))
    other.save(good.save(folder("two_versions") / FILE).with_name("old.ipynb"))
    blank.save(folder("untouched") / FILE)
    (folder("byte_order_mark") / FILE).write_text(json.dumps(good.json), encoding="utf-8-sig")
    (folder("truncated") / FILE).write_text(json.dumps(good.json)[:999])


@pytest.fixture(scope="module")
def graded(released, tmp_path_factory):
    course = shutil.copytree(released, tmp_path_factory.mktemp("accidents") / "course")
    exchange = course.parent / "exchange"
    exchange.mkdir()
    (exchange / "submission.txt").write_text("another student's work")
    with (course / "nbgrader_config.py").open("a") as file:
        file.write(f"c.Exchange.root = {str(exchange)!r}\n")
    edits = HARMLESS | WRITTEN | {name: edit for name, (edit, _) in COSTLY.items()}
    for student, edit in (edits | {"curious": curious(course)}).items():
        notebook = solved(course)
        edit(notebook)
        notebook.save(course / "submitted" / student / "ps1" / FILE)
    submit_files(course)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(autograde_run, "Workers", partial(Workers, limits=Limits(function_seconds=1)))
        outcome = autograde(course)
    assert outcome["success"], outcome
    return course, outcome["log"]


@pytest.mark.parametrize(
    "student", [*HARMLESS, "renamed", "saved_as", "blank_copy", "byte_order_mark", "curious"]
)
def test_an_accident_costs_nothing(graded, student):
    result = marks(graded[0], student)
    assert result.score == FULL, result.shown("q1-test")
    assert not {name for name in result.to_review if name.endswith("test")}


@pytest.mark.parametrize("student", COSTLY)
def test_a_fault_costs_its_function_alone_and_says_why(graded, student):
    result = marks(graded[0], student)
    assert (result.score, result.cells["q1-test"], result.to_review) == (FULL - 1, 0, set())
    assert COSTLY[student][1] in result.shown("q1-test")


@pytest.mark.parametrize("student", WRITTEN)
def test_a_written_answer_reaches_the_instructor(graded, student):
    result = marks(graded[0], student)
    assert "written_6" in result.to_review
    assert result.cells["written_6"] is None
    if student not in ("written_below", "written_deleted"):
        assert result.notebook["written_6"]["source"] == "My proof."


def test_an_untouched_notebook_earns_nothing_and_needs_a_look(graded):
    result = marks(graded[0], "untouched")
    assert result.score == 0
    assert "q1-test" in result.to_review
    assert "untouched/ps1/pareto_review: No function of pareto_review.ipynb gave" in graded[1]


def test_two_different_versions_are_named_and_flagged(graded):
    course, log = graded
    result = marks(course, "two_versions")
    assert result.score == FULL
    assert "q1-test" in result.to_review
    assert "two_versions/ps1/pareto_review: Several files answer pareto_review" in log


def test_an_unreadable_file_is_no_zero(graded):
    result = marks(graded[0], "truncated")
    assert set(result.cells.values()) == {None}
    assert "cannot be read" in result.shown("q1-test")


def test_the_log_names_repairs_and_crashes(graded):
    for line in (
        "test_deleted/ps1/pareto_review: Repaired at no cost: pareto_review-q1-test was missing",
        "renamed/ps1/pareto_review: Graded from Mon devoir (1) é.ipynb",
        "endless_loop/ps1/pareto_review: ml: ",
    ):
        assert line in graded[1]
    assert "nothing/ps1/pareto_review:" not in graded[1]


def test_a_students_text_stays_text(graded):
    table = marks(graded[0], "markup_in_an_error").notebook["q1-test"]["outputs"][0]
    assert "&lt;script&gt;boom" in "".join(table["data"]["text/html"])


def test_every_notebook_is_valid_and_every_test_cell_holds_a_plain_score(graded):
    course, _ = graded
    seed = str(json.loads(record_path(course, "ps1").read_text())["seed"])
    files = list(course.glob("autograded/*/ps1/*"))
    assert len(files) == len(list(course.glob("submitted/*")))
    for file in files:
        notebook = nbformat.read(file, as_version=4)
        nbformat.validate(notebook)
        assert seed not in file.read_text(encoding="utf-8")
        tests = [one for one in notebook.cells if one.get("outputs")]
        assert len(tests) == 8
        for test in tests:
            text = test.outputs[-1].data["text/plain"]
            assert text == repr(float(text))
            assert 0 <= float(text) <= test.metadata.nbgrader.points
    for student in ("corrupt_metadata", "foreign_cells", "test_duplicated", "truncated"):
        file = course / "autograded" / student / "ps1" / FILE
        MetadataValidator().validate_nb(nbformat.read(file, as_version=4))


def test_grade_gives_the_same_marks_and_words_with_the_same_seed(graded, tmp_path):
    course, _ = graded
    students = ["nothing", "renamed", "checker_redefined", "sys_exit", "retyped_as_raw"]
    for student in students:
        shutil.copytree(course / "submitted" / student, tmp_path / "class" / student)
    record = json.loads(record_path(course, "ps1").read_text())
    options = ("--seed", record["seed"], "--solutions", record["solutions"]["pareto_review"])
    done = rectoverso("grade", tmp_path / "class", "--out", tmp_path / "out", "--jobs", 1, *options)
    assert done.exit_code == 0, done.output
    totals = Counter()
    for row in json.loads((tmp_path / "out" / "results.json").read_bytes())["results"]:
        totals[row["student"]] += row["score"]
        if row["status"] != "pass":
            shown = marks(course, row["student"]).shown("q1-test")
            for line in row["message"].splitlines():  # a cell orders and labels them its own way
                assert "".join(line.split(": ", 1)[-1].split()) in "".join(shown.split())
    assert totals == {student: marks(course, student).score for student in students}
