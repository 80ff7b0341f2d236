"""Adjustments, the rows of a gradebook and signs of copying, on reports made up for the purpose."""

from dataclasses import replace

import pytest

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.classroom.adjustments import adjusted
from grader.classroom.copying import likenesses
from grader.classroom.enrolment import enrol
from grader.classroom.gradebook import read_gradebook
from grader.classroom.identity import Identity
from grader.classroom.reports import ClassReport, StudentReport, Work
from grader.errors import UnusableInputError
from grader.results.result import Result

PLAN = Assignment.from_toml(Bank(), '[pareto_review]\nquestions = ["fisher", "written_6"]')
HEADER = "student,item,score,comment\n"
FISHER, PROOF = "pareto_review.fisher", "pareto_review.written_6"


def student(name, status="pass", identity=None, proof="A proof.", **fields):
    result = Result("", "pareto_review", 5, "fisher", status, 1, **fields)
    identity = identity or Identity(name=name)
    return StudentReport(name, (result,), (), {}, identity, work=Work(prose={PROOF: proof}))


def of(*students):
    return ClassReport(PLAN, students, (), confined=True, reused=0)


def under(rows, report, out):
    (out / "adjustments.csv").write_text(HEADER + rows, encoding="utf-8")
    return adjusted(report, out)


def test_a_grader_error_has_no_total_until_it_is_overridden(tmp_path):
    report = of(student("a", "grader_error"))
    assert under(f"a,{PROOF},1,\na,{FISHER},,Hm", report, tmp_path).students[0].score is None
    assert under(f"a,{PROOF},1,\na,{FISHER},0,", report, tmp_path).students[0].score == 1


def test_names_and_comments_survive_typing_and_spreadsheets(tmp_path):
    report = of(student("007"), student("=x"), student("Zoé_17", identity=Identity("moodle", "17")))
    rows = f'7,{PROOF},1,Good, but long\n\'=x , {PROOF} ,"0,5"\nZo?_17,{PROOF},0'
    marks = [one.written[0] for one in under(rows, report, tmp_path).students]
    assert [(one.override, one.comment) for one in marks] == [
        (1, "Good, but long"),
        (0.5, ""),
        (0, ""),
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"a,{PROOF},01-mai,", "row 2: the score '01-mai'"),
        (f"a,{PROOF},-1,", "0 or more"),
        (f"a,{PROOF},15,", "more than the 1"),
        (f"a,{PROOF},0,5,Good", "is 0,5 one number"),
        (f"a,{PROOF},1,\na,{PROOF},0,", "row 3: row 2 gives another score"),
        (f'a,{PROOF},1,"Good\na,{FISHER},0,', "quotation mark"),
    ],
)
def test_a_doubtful_score_stops_the_run(tmp_path, rows, cause):
    with pytest.raises(UnusableInputError, match=cause):
        under(rows, of(student("a")), tmp_path)


def test_a_score_is_flagged_until_confirmed_if_the_page_showed_other_work(tmp_path):
    adjusted(of(student("a")), tmp_path)
    later = of(student("a", proof="Another."))
    flags = [
        under(f"a,{PROOF},1,{comment}", later, tmp_path).students[0].needs_a_look
        for comment in ("", "", "Read again")
    ]
    assert flags == [True, True, False]


def test_a_late_student_gets_a_row_below_the_instructors(tmp_path):
    path, typed = tmp_path / "adjustments.csv", f"item;student;score;mine\r\n{PROOF};a;1;x"
    path.write_bytes(typed.encode())
    adjusted(of(student("a"), student("b")), tmp_path)
    assert path.read_bytes().decode() == f"{typed}\r\n{PROOF};b;;\r\n"


def test_a_teams_mark_goes_to_its_members_and_not_to_the_participant_of_its_number(tmp_path):
    members = {1: "Red", 2: "Blue", 3: "Blue", 4: "Green"}
    rows = (f"Participant {n},Student {n},Submitted,{team},,20,Yes" for n, team in members.items())
    header = "Identifier,Full name,Status,Group,Grade,Maximum grade,Can be changed"
    (tmp_path / "w.csv").write_text("\n".join([header, *rows]))
    gradebook = read_gradebook(tmp_path / "w.csv")
    teams = [Identity("moodle", "1", "Blue"), Identity("moodle", "4", "Renamed")]
    report = of(*(student(team.label, identity=team) for team in teams))
    report, enrolment = enrol(report, gradebook, gradebook.mark_column())
    assert [row.id for row in enrolment.rows["Blue_1"]] == ["2", "3"]
    assert [one.identity.id for one in report.absent] == ["1", "4"]
    assert report.warnings[0].startswith("Renamed_4 has no row")
    with pytest.raises(UnusableInputError, match="No student of the class"):
        enrol(of(student("stranger")), gradebook, gradebook.mark_column())


def test_only_rare_unforeseen_mistakes_and_personal_files_are_signs_of_copying():
    same = Work(personal={"digest": "hw.py"})
    students = [
        *(student(f"common{n}", "fail", likeness="a") for n in range(5)),
        *(student(f"named{n}", "fail", likeness="b", mistake="known") for n in range(2)),
        *(student(f"rare{n}", "fail", likeness="c") for n in range(2)),
        *(replace(student(f"same{n}"), work=same) for n in range(2)),
    ]
    answers = {"same0": "word " * 30, "same1": "word\n" * 30, "rare0": "No.", "rare1": "No."}
    found = likenesses(students, {name: {PROOF: text} for name, text in answers.items()})
    assert [(one.students, one.files, one.answers, one.mistakes) for one in found] == [
        (("same0", "same1"), ["hw.py"], [PROOF], []),
        (("rare0", "rare1"), [], [], [FISHER]),
    ]
