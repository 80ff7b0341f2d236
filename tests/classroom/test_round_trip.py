"""From each platform's zip to its filled gradebook, with a proof marked and an override."""

import csv
import io
import json
import re
import zipfile

import pytest
from archives import zipped
from click.testing import CliRunner

from grader.bank.catalogue import Bank
from grader.cli import main
from grader.content import EXERCISES
from grader.handouts.notebooks import practice_notebook
from grader.handouts.stubs import stub_file

PLAN = '[pareto_review]\nquestions = ["fisher", "written_6"]\npoints = { written_6 = 3 }'
RIGHT = "\ndef fisher(theta, n):\n    return n / theta**2\n"
WRONG = "\ndef fisher(theta, n):\n    return n / theta\n"
PROOF = r"Both tend to 1, as $\frac{n-2}{n}$ does. <script>alert(1)</script>"
MOODLE = """\
Identifiant;Nom complet;Statut;Note;Note maximale;La note peut être modifiée;Commentaires
Participant17;Zoé A;Remis;;20,00;Oui;Déjà vu
Participant5;Student B;Remis;;20,00;Oui;
Participant8;Student C;Rien;;20,00;Oui;
"""
CANVAS = """\
Student,ID,Section,Week 1 (41),Week 2 (42)
    Points Possible,,,10.00,20.00
"A, Zoé",17,S1,4.00,
"B, Student",5,S1,,
"C, Student",8,S1,,
"""
PLATFORMS = {
    "moodle": (MOODLE, ";", 3, "Zoé A_17", "Student B_5", "{}_assignsubmission_file_/{}"),
    "canvas": (CANVAS, ",", 4, "azoé_17", "bstudent_5", "{0}_{2}_{1}"),
}


def script(code, proof):
    stub = stub_file(Bank()["pareto_review"])
    return stub.replace('written_6 = r"""\n', f'written_6 = r"""\n{proof}') + code


def notebook(code, proof):
    content = json.loads(practice_notebook(Bank()["pareto_review"]))
    sources = ["".join(cell["source"]) for cell in content["cells"]]
    for start, text in (("*Double-click", proof), ("def fisher", code)):
        content["cells"][next(i for i, s in enumerate(sources) if s.startswith(start))][
            "source"
        ] = text
    return json.dumps(content)


def grade(*options, status=0):
    solutions = EXERCISES.parent / "solutions"
    arguments = ["grade", "class.zip", "--out", "out", "--solutions", str(solutions), *options]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_week_of_homework(platform, tmp_path, monkeypatch):
    download, delimiter, column, first, second, layout = PLATFORMS[platform]
    monkeypatch.chdir(tmp_path)
    out = tmp_path / "out"

    def read(name):
        return (out / name).read_text(encoding="utf-8-sig")

    def hand_in(proof):
        files = {
            layout.format(first, "pareto_review.py", 901): script(WRONG, proof),
            layout.format(second, "pareto_review.ipynb", 902): notebook(RIGHT, "See my scan."),
            layout.format(second, "proof.pdf", 903): "%PDF-1.4 scan",
        }
        (tmp_path / "class.zip").write_bytes(zipped(files))

    def uploaded():
        before, after = (
            list(csv.reader(io.StringIO(text), delimiter=delimiter))
            for text in (download, read("upload/week.csv"))
        )
        marks = [row[column] for row in after[-3:]]
        for row in after[-3:]:
            row[column] = ""
        assert after == before
        return marks

    (tmp_path / "plan.toml").write_text(PLAN)
    (tmp_path / "week.csv").write_text(download, encoding="utf-8")
    hand_in(PROOF)
    options = ["--plan", "plan.toml", "--gradebook", "week.csv"]
    if platform == "canvas":
        assert "Week 2 (42)" in grade(*options, status=2)
        options += ["--column", "Week 2"]
    grade(*options)
    assert uploaded() == ["", "", ""]
    page = read("written.html")
    assert "Both are below 1" in page and "See my scan." in page
    assert re.search(r"Both tend to 1, as .{0,80}<mfrac>.*&lt;script&gt;", page)
    assert read(re.search(r'href="([^"]+)">proof.pdf', page)[1]) == "%PDF-1.4 scan"
    assert re.search(r'"absent.*(Student C|C, Student)_8', read("index.html"))
    assert f"{first},pareto_review.written_6,,\n" in read("adjustments.csv")

    typed = (
        "student;item;score;comment\r\n"
        f"{first};pareto_review.written_6;2,5;Très clair\r\n"
        f"{first};pareto_review.fisher;0,5;Nearly\r\n"
        f"{second};pareto_review.written_6;;\r\n"
        "nobody;pareto_review.fisher;1;\r\n"
    ).encode("utf-8-sig")
    (out / "adjustments.csv").write_bytes(typed)
    assert "'nobody' does not name" in grade(*options)
    assert uploaded() == ["15", "", ""]
    assert f'"{first}",3,4,' in read("grades.csv")
    assert {row["score"] for row in json.loads(read("results.json"))["written"]} == {2.5, None}
    assert "has changed" not in read("index.html")

    hand_in("A new proof.")
    typed += f"{second};pareto_review.written_6;0;\r\n8;pareto_review.written_6;3;On paper".encode()
    (out / "adjustments.csv").write_bytes(typed)
    assert "written_6: the work has changed" in grade("--plan", "plan.toml")
    assert uploaded() == ["15", "5", "15"]
    assert (out / "adjustments.csv").read_bytes() == typed
    assert "written_6: the work has changed" in read("index.html")
    feedback = read(f"feedback/{first.replace(' ', '_')}.html")
    assert all(text in feedback for text in ("3/4", "Très clair", "Nearly", "A new proof."))
    assert "Both are below 1" not in feedback and "has changed" not in feedback
    if platform == "moodle":
        with zipfile.ZipFile(out / "upload/feedback.zip") as archive:
            assert (
                archive.read(f"{first}_assignsubmission_file_/feedback.html").decode() == feedback
            )


def test_solvers_and_copies_are_shown_and_a_plan_can_refuse_the_former(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    searched = (
        "\nfrom scipy.integrate import quad\ndef fisher(theta, n):\n"
        "    square = lambda y: (1 / theta - y) ** 2 * theta * np.exp(-theta * y)\n"
        "    return n * quad(square, 0, np.inf)[0]\n"
    )
    work = {"a": RIGHT, "b": RIGHT, "c": searched, "d": searched}
    files = {f"{name}/pareto_review.py": script(code, "") for name, code in work.items()}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    for rule, scores in (("false", [1, 1, 1, 1]), ("true", [1, 1, 0, 0])):
        plan = f'closed_forms = {rule}\n[pareto_review]\nquestions = ["fisher"]'
        (tmp_path / "plan.toml").write_text(plan)
        grade("--plan", "plan.toml")
        rows = json.loads((tmp_path / "out/results.json").read_bytes())["results"]
        assert [row["score"] for row in rows] == scores
        page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
        for table in ("numerical", "copying"):
            listed = re.search(rf'(?s)<table id="{table}">.*?</table>', page)[0]
            assert re.findall(r">(\w)</a>", listed) == ["c", "d"]
    assert "scipy.integrate.quad" in rows[2]["message"]
    assert not (tmp_path / "out/written.html").exists()
