"""Every way of marking a class's work on `regression`, each giving the functions that passed."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from archives import write_tree
from nbgrader_courses import Notebook, autograde, generate, gradebook, rectoverso, write_course

from grader.outputs.gradescope import autograder

FILE = "regression.ipynb"
TESTS = {"log_density": "q2-test", "intercept": "q3-test", "slope": "q4-test"}
RIGHT = {
    "log_density": "def log_density(x, y, a, b, sigma2):\n    return -np.sum((y - a*x - b)**2) / "
    "(2*sigma2) - len(x) / 2 * np.log(2*np.pi*sigma2)\n",
    "intercept": "def intercept(x, y, a):\n    return np.mean(y) - a * np.mean(x)\n",
    "slope": "def slope(x, y):\n    return np.polyfit(x, y, 1)[0]\n",
}


@dataclass
class Outcome:
    passed: set[str] = field(default_factory=set)
    told: str = ""  # to the student
    flags: str = ""  # for the instructor

    def add(self, row):
        self.passed |= {row["function"]} if row["status"] == "pass" else set()
        self.told += row["message"]


class Work(Notebook):
    def __getitem__(self, name):
        return super().__getitem__(f"regression-{name}")

    def append(self, source):
        self.cells.append({"cell_type": "code", "metadata": {}, "source": source, "outputs": []})
        self.cells[-1] |= {"execution_count": None, "id": f"last{len(self.cells)}"}

    def text(self):
        return json.dumps(self.json, indent=1)


class Class:
    """A course, in which each student's folder is then marked by every route."""

    def __init__(self, folder):
        self.folder, self.course = folder, folder / "course"
        write_course(self.course, "regression")
        generate(self.course)
        self.students = {}

    def notebook(self, **answers):
        """With the right answers, unless others are given."""
        notebook = Work(self.course / "release" / "ps1" / FILE)
        for name, source in (RIGHT | answers).items():
            notebook.write(f"def-{name}", source)
        return notebook

    def submit(self, student, files):
        self.students[student] = write_tree(self.course / "submitted" / student / "ps1", files)

    def by_check(self):
        outcomes = {}
        files = [self.main_file(student) for student in self.students]
        done = rectoverso("check", *files, "--json")
        for student, file in zip(self.students, files, strict=True):
            outcome = outcomes[student] = Outcome()
            for row in json.loads(done.stdout)["results"]:
                if row["file"] == str(file):
                    outcome.add(row)
            outcome.told = outcome.told or " ".join(done.stderr.split())
        return outcomes

    def by_pytest(self, students):
        folder = self.folder / "practice"
        for student in students:
            shutil.copytree(self.students[student], folder / student)
            (folder / student / "rectoverso.toml").touch()
        files = [Path(student, self.main_file(student).name) for student in students]
        command = [sys.executable, "-m", "pytest", "-rp", "--tb=no", "-p", "no:hypothesispytest"]
        said = subprocess.run([*command, *files], cwd=folder, capture_output=True, text=True).stdout
        return {
            student: Outcome(set(re.findall(rf"PASSED {student}/\S+::(\w+)", said)), said)
            for student in students
        }

    def by_grade(self):
        out = self.folder / "out"
        options = "--exercise", "regression", "--jobs", 1
        done = rectoverso("grade", self.course / "submitted", "--out", out, *options)
        assert done.exit_code == 0, done.output
        outcomes = {student: Outcome() for student in self.students}
        for row in json.loads((out / "results.json").read_bytes())["results"]:
            outcomes[row["student"]].add(row)
        flagged = (out / "index.html").read_text("utf-8").partition('id="flagged"')[2]
        for row in flagged.partition("</table>")[0].split("<tr")[1:]:
            for student in (name for name in outcomes if f">{name}</a>" in row):
                outcomes[student].flags += row
        return outcomes

    def by_nbgrader(self):
        done = autograde(self.course)
        assert done["success"], done
        outcomes = {}
        with gradebook(self.course) as book:
            for row in book.notebook_submissions("regression", "ps1"):
                grades = {grade.name.removeprefix("regression-"): grade for grade in row.grades}
                outcome = outcomes[row.student.id] = Outcome()
                outcome.passed = {name for name, test in TESTS.items() if grades[test].auto_score}
                file = self.course / "autograded" / row.student.id / "ps1" / FILE
                shown = (out for cell in Notebook(file).cells for out in cell.get("outputs", ()))
                outcome.told = " ".join("".join(out["data"]["text/plain"]) for out in shown)
                outcome.told = " ".join(outcome.told.split())
                if any(grades[test].needs_manual_grade for test in TESTS.values()):
                    lines = re.findall(rf" {row.student.id}/ps1/regression: .*", done["log"])
                    outcome.flags = " ".join(["flagged", *lines])
        return outcomes

    def by_gradescope(self, students):
        root = self.folder / "gradescope"
        assert rectoverso("gradescope", self.folder / "autograder.zip", "regression").exit_code == 0
        shutil.unpack_archive(self.folder / "autograder.zip", root / "source")
        (root / "results").mkdir()
        outcomes = {}
        for student in students:
            shutil.rmtree(root / "submission", ignore_errors=True)
            shutil.copytree(self.students[student], root / "submission")
            autograder.run(root)
            document = json.loads((root / "results" / "results.json").read_bytes())
            tests = document["tests"]
            outcomes[student] = Outcome(
                {test["name"].split()[-1] for test in tests if test["status"] == "passed"},
                " ".join(test["output"] for test in tests),
                " ".join(document["extra_data"]["needs_a_look"]),
            )
        return outcomes

    def main_file(self, student):
        """The one that a student would check."""
        files = sorted(self.students[student].glob("regression*"), key=lambda path: path.stem)
        return files[-1]
