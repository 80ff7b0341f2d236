"""Notebooks built at random from what students do, run in a real kernel and by every route.

RECTOVERSO_NOTEBOOKS sets how many.
"""

import os
import random
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from routes import FILE, TESTS

SEEDS = range(int(os.environ.get("RECTOVERSO_NOTEBOOKS", "2")))
# `{one}` is 1 and `{mean}` the mean, in a right answer.
BODIES = {
    "log_density": (
        "x, y, a, b, sigma2",
        "-{one} * len(x) / 2 * ({mean}((y - a*x - b)**2) / sigma2 + np.log(2 * np.pi * sigma2))",
    ),
    "intercept": ("x, y, a", "{one} * {mean}(y - a * x)"),
    "slope": ("x, y", "{one} * {mean}((x - x.mean()) * y) / x.var()"),
}
SCRATCH = [
    "for c in [0.1, 0.2]:\n    print(c)",
    "c = 5",
    "sum = 0\nfor v in [1, 2]: sum += v",
    "def avg(u, v): return 0 * u @ v",
    "avg = 3.5",
    "table = {'one': 7}",
    "try: table['one'] = 3\nexcept NameError: pass",
    "x = np.arange(5.0); y = 2 * x + 1",
    "{name} = 2.5",
    "globals().pop('{name}', None)",
    "from math import *",
    "import numpy as np",
    "np.random.seed(1); print(np.random.rand())",
    "%time total = 1 + 1",
    "%%capture\nprint('hello')",
    "!echo hello",
    "1 / 0",
    "print('never closed",
]


class Student:
    """Works down the notebook, and now and then goes back over an answer at the end of it."""

    def __init__(self, seed, group):
        self.random = random.Random(seed)
        self.work, self.files = group.notebook(), {}
        self.never_right = set(TESTS)
        self.corrected = set()
        for name, test in TESTS.items():
            self.answer(name, test)
        for name in self.random.sample(list(TESTS), self.random.randint(0, 2)):
            self.work.append("import numpy as np\n" + self.definition(name, right=True, safe=True))
            self.corrected.add(name)
            if self.random.random() < 0.5:
                self.work.append(f"from grader import check\ncheck({name}, exercise='regression')")
        for _ in range(self.random.randint(0, 3)):
            self.work.append(self.scratch(self.random.choice(list(TESTS))))

    def answer(self, name, test):
        source = self.definition(name, right=self.random.random() < 0.7)
        match self.random.choice(["cell", "cell", "cell", "test cell", "guard", "timed"]):
            case "test cell":
                self.work.write(f"def-{name}", "")
                self.work.write(test, f"{source}\n{self.work[test]['source']}")
            case "guard":
                guarded = source.replace("\n", "\n    ")
                self.work.write(f"def-{name}", f"if __name__ == '__main__':\n    {guarded}")
            case "timed":
                self.work.write(f"def-{name}", f"%%time\n{source}")
            case _:
                self.work.write(f"def-{name}", source)
        for place in (f"def-{name}", test):
            if self.random.random() < (0.5 if place == test else 0.15):
                self.work.add(place, self.scratch(name))

    def definition(self, name, right, safe=False):
        """`safe` keeps clear of the builtin that a scratch cell may have taken."""
        if right:
            self.never_right.discard(name)
        value = 1 if right else 1.5
        one, setup = self.random.choice(
            [
                (value, ""),
                ("c", f"c = {value}\n"),
                ("table['one']", f"table = {{'one': {value}}}\n"),
            ]
        )
        module = f"tools_{len(self.files)}_{self.random.randrange(10**6)}"
        helper = "def avg(v):\n    return v.mean()\n"
        match self.random.choice(["numpy", "helper", "module", "run", "writefile", "builtin"]):
            case "helper":
                mean, setup = "avg", setup + helper
            case "module" | "run" as way:
                self.files[f"{module}.py"] = helper
                line = f"%run {module}.py" if way == "run" else f"from {module} import avg"
                mean, setup = "avg", f"{setup}{line}\n"
            case "writefile":
                self.work.add("imports", f"%%writefile {module}.py\n{helper}")
                mean, setup = f"{module}.avg", f"{setup}import {module}\n"
            case "builtin" if not safe:
                mean = "(lambda v: sum(v) / len(v))"
            case _:
                mean = "np.mean"
        parameters, body = BODIES[name]
        order = parameters.split(", ")
        if self.random.random() < 0.3:
            self.random.shuffle(order)
        return (
            f"{setup}def {name}({', '.join(order)}):\n    return {body.format(one=one, mean=mean)}"
        )

    def scratch(self, name):
        return self.random.choice(SCRATCH).replace("{name}", name)


def run_all(folder, copy):
    """The functions whose test cells pass in a kernel."""
    notebook = nbformat.read(shutil.copytree(folder, copy) / FILE, as_version=4)
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": copy}}).execute()
    scores = {
        cell.metadata.nbgrader.grade_id: output.data["text/plain"]
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "nbgrader" in cell.metadata and output.output_type == "execute_result"
    }
    return {name for name, test in TESTS.items() if scores.get(f"regression-{test}") == "1.0"}


@pytest.fixture(scope="module")
def marked(group):
    students = {f"s{seed}": Student(seed, group) for seed in SEEDS}
    for name, student in students.items():
        group.submit(name, {FILE: student.work.text(), **student.files})
    routes = group.by_check(), group.by_pytest(students), group.by_grade(), group.by_nbgrader()
    return students, [*routes, group.by_gradescope(students)]


@pytest.mark.parametrize("name", [f"s{seed}" for seed in SEEDS])
def test_what_passes_on_run_all_passes_everywhere(group, marked, name, tmp_path, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")  # which spares the plots
    students, routes = marked
    student, passed = students[name], routes[0][name].passed
    assert [route[name].passed for route in routes] == [passed] * len(routes)
    in_kernel = run_all(group.students[name], tmp_path / "copy")
    assert in_kernel | student.corrected <= passed
    # A wrong constant that a later answer sets to 1 is, from then on, a right function.
    cells = [cell["source"] for cell in student.work.cells]
    for function in passed & student.never_right:
        own = next(source for source in cells if f"def {function}(" in source)
        assert "c = 1.5" in own or "'one': 1.5" in own
        assert any("c = 1\n" in source or "'one': 1}" in source for source in cells)
