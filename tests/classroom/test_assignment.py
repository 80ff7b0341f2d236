import pytest
from archives import write_tree

from grader.bank.assignment import Assignment, open_assignment
from grader.bank.catalogue import Bank
from grader.errors import UnusableInputError

EXERCISE = """
@question(1, None)
def first(x: float) -> float: ...
@question(1, None, points=3)
def second(x: float) -> float: ...
@question(2, None)
def third(x: float) -> float: ...
"""
ABOUT = "questions = 2\nnumerical = ['second']"
WORDING = "# Title\n## Question 1\nOne.\n## Question 2\nTwo.\n### Written answer\nProve it.\n"


@pytest.fixture
def bank(tmp_path):
    files = {"exercise.py": EXERCISE, "en.md": WORDING, "about.toml": ABOUT}
    write_tree(tmp_path / "demo", files)
    return Bank([tmp_path])


def points(assignment):
    return {part.name: part.points for selection in assignment for part in selection.parts}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", {"first": 1, "second": 3, "third": 1, "written_2": 1}),
        ("questions = [2]", {"third": 1, "written_2": 1}),
        ('questions = ["third", 1, "first"]', {"first": 1, "second": 3, "third": 1}),
        ("questions = [1]\npoints = { 1 = 10 }", {"first": 2.5, "second": 7.5}),
        ("questions = [2]\npoints = { written_2 = 0 }", {"third": 1, "written_2": 0}),
    ],
)
def test_a_plan_chooses_parts_and_points_and_is_written_back(bank, settings, expected):
    assignment = Assignment.from_toml(bank, f"[demo]\n{settings}")
    assert points(assignment) == expected
    assert Assignment.from_toml(bank, assignment.to_toml()) == assignment


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("", "at least one exercise"),
        ("[demo", "not valid TOML"),
        ("[demi]", "Did you mean demo"),
        ("demo = 1", "alone on its line"),
        ("[demo]\nquestion = [1]", "not 'question'"),
        ("[demo]\nquestions = []", "write a list"),
        ("[demo]\nquestions = [3]", "3 is not among 1, 2, first"),
        ("[demo]\nquestions = ['frist']", "Did you mean first"),
        ("[demo]\npoints = 4", "by question or by name"),
        ("[demo]\npoints = { first = -1 }", "0 or more"),
        ("[demo]\npoints = { first = nan }", "0 or more"),
        ("[demo]\npoints = { 1 = 2, first = 1 }", "not both"),
        ("[demo]\nquestions = [1]\npoints = { third = 1 }", "chosen questions"),
        ("hint = false\n[demo]", "not 'hint'"),
        ("[demo]\nhints = 'no'", "'hints = true' or"),
        ("[demo]\nverdicts = 'hidden'", "above the first exercise"),
        ("verdicts = 'later'\n[demo]", "after_due_date"),
        ("[demo]\nclosed_forms = ['second']", "has no closed form"),
    ],
)
def test_a_fault_in_a_plan_is_named_with_the_file(bank, tmp_path, plan, cause):
    (tmp_path / "plan.toml").write_text(plan)
    with pytest.raises(UnusableInputError, match=rf"plan\.toml: .*{cause}"):
        open_assignment(bank, [], tmp_path / "plan.toml")


def test_a_plan_saved_by_notepad_is_read(bank, tmp_path):
    (tmp_path / "plan.toml").write_bytes(b"\xef\xbb\xbf[demo]\r\nquestions = [1]\r\n")
    assert points(open_assignment(bank, [], tmp_path / "plan.toml")) == {"first": 1, "second": 3}


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("[demo]", {"first": 1, "second": 3, "third": 1}),
        ("[demo]\nquestions = [2]\npoints = { 2 = 6 }", {"third": 6}),
        ("[demo]\nquestions = [2]\npoints = { written_2 = 5 }", {"third": 1, "written_2": 5}),
        ("[demo]\nquestions = ['written_2']", {"written_2": 1}),
        ("written = true\n[demo]\nquestions = [2]\npoints.2 = 6", {"third": 3, "written_2": 3}),
    ],
)
def test_no_points_vanish_where_written_answers_are_marked_only_on_request(bank, plan, expected):
    assert points(Assignment.from_toml(bank, plan, written=False)) == expected


def test_rules_apply_to_every_exercise_and_are_written_back(bank):
    rules = 'hints = false\nclosed_forms = true\nverdicts = "after_due_date"'
    assignment = Assignment.from_toml(bank, rules, ["demo"])
    [selection] = assignment
    assert [one.closed_form for one in selection.functions] == [True, False, True]
    assert (selection.hints, assignment.verdicts) == (False, "after_due_date")
    assert Assignment.from_toml(bank, assignment.to_toml()) == assignment
