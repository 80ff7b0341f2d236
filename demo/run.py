"""`make demo`: check two submissions as a student would, then grade a class and test its marks."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat

from grader.bank.catalogue import Bank
from grader.bank.prepared import prepare

OUTPUT = Path("demo/output")
MARKS = OUTPUT / "marks"
RIGHT = Path("solutions/pareto_review.py").read_text(encoding="utf-8")

# Each of these follows the right answers, and the last definition of a function is what counts.
NOT_CORRECTED = """
def unbiased(x, u):
    return len(x) / np.log(x / u).sum()
"""
BIAS_FORGOTTEN = """
def ml_mse(theta, n):
    return (n * theta / (n - 1)) ** 2 / (n - 2)
"""
BROKEN = """
def fisher(theta, n):
    return n / thetta**2

def mmse(x, u, alpha, lam):
    import os
    os._exit(0)
"""
RUNAWAY = """
def fisher(theta, n):
    for number in range(10**9):
        np.save(f"draws_{number}", np.zeros(10**5))
"""
CHECK = 'from grader import check\ncheck("pareto_review")'


def notebook(*cells: str) -> str:
    nodes = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return str(nbformat.writes(nbformat.v4.new_notebook(cells=nodes)))


SAMPLES = {
    "right/pareto_review.py": RIGHT,
    "wrong/pareto_review.py": RIGHT + NOT_CORRECTED,
    "class/student_a/pareto_review.py": RIGHT,
    "class/student_b/pareto_review.py": RIGHT + NOT_CORRECTED + BIAS_FORGOTTEN,
    "class/student_c/my homework.ipynb": notebook("%matplotlib inline", RIGHT, NOT_CORRECTED),
    "class/student_d/pareto_review.py": RIGHT + BIAS_FORGOTTEN,
    "class/student_d/pareto_review (1).py": RIGHT,
    "class/student_e/pareto_review.py": RIGHT + BROKEN,
    "class/student_f/pareto_review.ipynb": "",
    "class/student_g/pareto_review.ipynb": notebook(RIGHT, CHECK, "ml = ml(np.array([2.0, 3]), 1)"),
    "class/student_h/pareto_review.py": RIGHT + RUNAWAY,
}


def rectoverso(comment: str, *arguments: str | Path, status: int | None = 0) -> int:
    words = list(map(str, arguments))
    print(f"\n# {comment}\n$ rectoverso {' '.join(words)}", flush=True)
    found = subprocess.run([sys.executable, "-m", "grader", *words], check=False).returncode
    if status is not None and found != status:
        sys.exit(f"The demo expected the exit status {status}, and got {found}.")
    return found


def write(files: dict[str, str]) -> None:
    for name, content in files.items():
        (OUTPUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUTPUT / name).write_text(content, encoding="utf-8")


def rows() -> list[dict[str, Any]]:
    return list(json.loads((MARKS / "results.json").read_bytes())["results"])


def lost(student: str) -> list[str]:
    own = (row for row in rows() if row["student"] == student)
    return [row["function"] for row in own if row["score"] < row["points"]]


def confirm(claim: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"The demo expected this, and it is false: {claim}")
    print(f"=> {claim}")


def pasted_feedback() -> str:
    """A table of every input that feedback can show under this seed, with its right value."""
    exercise, seed = Bank()["pareto_review"], int((MARKS / "seed.txt").read_text())
    [fisher] = (function for function in exercise.functions if function.name == "fisher")
    table = {(theta, n): n / theta**2 for theta, n in prepare(exercise, fisher, seed).calls}
    return f"\ndef fisher(theta, n):\n    return {table}.get((theta, n), 1.0)\n"


def invented() -> None:
    bank = OUTPUT / "invented"
    rectoverso("A problem on a model that nobody wrote down.", "invent", bank, "--seed", "1")
    [stub] = bank.glob("*.py")
    rectoverso("Its statement.", "show", stub.stem, "--bank", bank)
    shutil.copy(bank / "solutions" / stub.name, stub)
    rectoverso("SymPy's solution, judged by the model alone.", "check", stub)


def main() -> None:
    shutil.rmtree(OUTPUT, ignore_errors=True)
    write(SAMPLES)
    rectoverso("A right submission.", "check", OUTPUT / "right/pareto_review.py")
    rectoverso(
        "The same, but its 'unbiased' estimator lacks a small correction.",
        *("check", OUTPUT / "wrong/pareto_review.py"),
        status=1,
    )

    options: tuple[str | Path, ...] = ("--out", MARKS)
    if rectoverso("A class of eight.", "grade", OUTPUT / "class", *options, status=None):
        options = (*options, "--unconfined")
        comment = "These samples are our own code, so they can do without confinement."
        rectoverso(comment, "grade", OUTPUT / "class", *options)
    confirm("student_g's scratch cell reuses a name, at no cost.", not lost("student_g"))
    confirm(
        "student_h's endless writing costs one function, and nobody else's.",
        (lost("student_h"), lost("student_a")) == (["fisher"], []),
    )

    before = rows()
    shutil.rmtree(MARKS / ".marks")
    rectoverso("A regrade, from the seed alone.", "grade", OUTPUT / "class", *options)
    confirm("Every mark and message is the same.", rows() == before)

    write({"late/student_i/pareto_review.py": RIGHT + pasted_feedback()})
    comment = "A late student, whose 'fisher' is a table of the values that feedback shows."
    rectoverso(comment, "grade", OUTPUT / "late", *options)
    confirm(
        "The table earns nothing: marks come from other inputs.", lost("student_i") == ["fisher"]
    )
    print(*(row["message"] for row in rows()[len(before) :] if row["status"] == "fail"), sep="\n")
    confirm("The other eight keep their rows.", rows()[: len(before)] == before)
    invented()
    print(f"\nOpen {(MARKS / 'index.html').resolve().as_uri()}")


if __name__ == "__main__":
    main()
