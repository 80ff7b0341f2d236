import re
from dataclasses import replace

from grader.bank.assignment import Assignment
from grader.bank.catalogue import Bank
from grader.classroom.file_names import page_names
from grader.classroom.reports import ClassReport, StudentReport
from grader.outputs.class_folder.class_page import class_page
from grader.outputs.feedback import sheets
from grader.results.result import Result


def test_every_student_has_a_page_of_their_own_inside_the_folder():
    students = ["a b", "a_b", "A_B", "../x", "..", "学" * 200, "学" * 201]
    names = list(page_names(students).values())
    assert len({name.casefold() for name in names}) == len(students)
    assert all("/" not in name and name[0] != "." and len(name.encode()) < 255 for name in names)


def test_the_class_page_ranks_mistakes_and_leaves_grader_errors_out_of_rates():
    failed = Result("", "pareto_review", 1, "ml", "fail", 1)
    results = [
        replace(failed, mistake="rare_id", diagnosis="It is known. `n` is forgotten."),
        *[replace(failed, mistake="common_id", diagnosis="It is known. No threshold.")] * 2,
        replace(failed, status="pass"),
        replace(failed, status="grader_error"),
    ]
    names = ["Zoe", "Émile", "Fay", "dan", "Ana"]
    students = tuple(StudentReport(n, (r,), (), {}) for n, r in zip(names, results, strict=True))
    assignment = Assignment.from_ids(Bank(), ["pareto_review"], written=False)
    report = ClassReport(assignment, students, (), confined=True, reused=0)
    page = class_page(report, page_names(names), sheets(assignment))
    assert re.findall(r">(\d)</td><td>(.+?)<div", page) == [
        ("2", "No threshold."),
        ("1", "<code>n</code> is forgotten."),
    ]
    assert "_id" not in page
    assert ">25%<" in page and ">0.25<" in page
    assert page.count(">0/1<") == 3
    assert re.findall(r'html">(\w+)</a>', page) == ["Ana", "dan", "Émile", "Fay", "Zoe"]
