"""What students hand in gets one mark, and one story, whichever route marks it."""

import json
import os
import re
import sys
from dataclasses import dataclass

import pytest
from nbgrader_courses import nbgrader, rectoverso
from routes import FILE, RIGHT, TESTS

# Each route then marks every case, where it otherwise takes a few of each kind.
THOROUGH = "RECTOVERSO_THOROUGH" in os.environ
ALL, NONE = set(TESTS), set()
OTHERS = ALL - {"intercept"}
SCRIPT = "import numpy as np\n" + "\n".join(RIGHT.values())
WRONG = "def intercept(x, y, a):\n    return np.mean(y) + a * np.mean(x)\n"
STUB = "def intercept(x, y, a):\n    raise NotImplementedError\n"
MEAN = "def mean(v):\n    return sum(v) / len(v)\n"
BAD_MEAN = "def mean(v):\n    return sum(v) / (len(v) - 1)\n"
USES_MEAN = "def intercept(x, y, a):\n    return mean(y) - a * mean(x)\n"
USES_K = "def intercept(x, y, a):\n    return k * np.mean(y - a * x)\n"
CHECK = "from grader import check\ncheck(intercept, exercise='regression')"


def notebook(intercept=RIGHT["intercept"], *later, before=(), files=(), edit=None, **answers):
    def build(group):
        work = group.notebook(intercept=intercept, **answers)
        for source in reversed(before):
            work.add("imports", source)
        for source in later:
            work.append(source)
        return {FILE: (edit and edit(work)) or work.text(), **dict(files)}

    return build


def script(intercept, **files):
    code = SCRIPT.replace(RIGHT["intercept"], intercept)
    return lambda group: {"regression.py": code} | {f"{n}.py": text for n, text in files.items()}


def as_file(text, name="regression.py"):
    return lambda group: {name: text}


def indented(code):
    return re.sub("(?m)^(?=.)", "    ", code)


def conflict(ours, theirs):
    return f"<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> main\n"


def in_test_cell(work):
    work.write("q3-test", RIGHT["intercept"] + work["q3-test"]["source"])


def timed_before_the_test(work):
    work.add("def-intercept", "%%timeit\nk = 2")


def as_nbformat_3(work):
    cells = [{**cell, "input": cell["source"]} for cell in work.cells]
    for cell in cells:
        del cell["source" if cell["cell_type"] == "code" else "input"]
    return json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]})


def conflict_over(line, other):
    return lambda work: work.text().replace(line, conflict(line, other), 1)


def two_versions(group):
    return {
        FILE: group.notebook(intercept=WRONG).text(),
        "regression-2.ipynb": group.notebook().text(),
    }


def marimo(*cells):
    body = "".join(
        f"@app.cell\ndef _({needs}):\n{indented(code)}\n    return {gives}\n\n"
        for needs, code, gives in cells
    )
    return as_file(
        f"import marimo\napp = marimo.App()\n{body}if __name__ == '__main__':\n    app.run()"
    )


FULL_MARKS = {
    "constant_reused": notebook(f"k = 1\n{USES_K}", "for k in [0.1, 0.2]:\n    print(k)"),
    "builtin_reused": notebook(MEAN + USES_MEAN, "sum = 0\nfor v in [1, 2]: sum += v"),
    "helper_reused": notebook(
        MEAN + USES_MEAN, slope="def mean(u, v): return u @ v\n" + RIGHT["slope"]
    ),
    "answer_name_reused": notebook(
        RIGHT["intercept"], "slope, intercept = np.polyfit([1, 2], [2, 4], 1)"
    ),
    "own_result": notebook(
        RIGHT["intercept"], "x = np.arange(5.)\nslope = slope(x, x)\ndel intercept"
    ),
    "changed_in_place": notebook(
        "t = [1]\n" + USES_K.replace("k", "t[0]"), "t[0] = 2\nnp.polyfit = 0"
    ),
    "errors_raised_later": notebook(
        USES_K.replace("k", "(1 + np.exp(-1e4))"),
        "np.seterr(all='raise')",
        log_density=RIGHT["log_density"],
    ),
    "star_import_later": notebook(
        MEAN + USES_MEAN, "from math import *\nfrom os import getcwd as mean"
    ),
    "spoilt_after_its_check": notebook(RIGHT["intercept"], WRONG, CHECK),
    "corrected": notebook(WRONG, RIGHT["intercept"]),
    "corrected_then_reused": notebook(WRONG, RIGHT["intercept"], "intercept = 3"),
    "helper_corrected": notebook(BAD_MEAN + USES_MEAN, MEAN, "mean = 0.5", "mean = 2"),
    "constant_corrected": notebook(f"k = 2\n{USES_K}", "k = 1", "for k in range(5): pass"),
    "class_corrected": notebook("class M: k = 2\n" + USES_K.replace("k", "M.k"), "M.k = 1"),
    "timed": notebook(f"k = 1\n{USES_K}", edit=timed_before_the_test),
    "helper_further_down": notebook(USES_MEAN, MEAN),
    "correction_does_not_parse": notebook(RIGHT["intercept"], "def intercept(x, y, a)\n  1", CHECK),
    "script_with_scratch": script(f"k = 1\n{USES_K}\nintercept = k = 3\n"),
    "module": notebook(USES_MEAN, before=["from helpers import mean"], files={"helpers.py": MEAN}),
    "package": notebook(
        "from lib.tools import mean\n" + USES_MEAN,
        files={"lib/__init__.py": "", "lib/tools.py": "from base import *", "base.py": MEAN},
    ),
    "module_on_a_path": notebook(
        "import sys; sys.path.append('src')\nfrom tools import mean\n" + USES_MEAN,
        files={"src/tools.py": MEAN},
    ),
    "module_named_as_a_library": script(
        "from statistics import mean2 as mean\n" + USES_MEAN,
        statistics=MEAN.replace("mean", "mean2"),
    ),
    "answers_in_a_module": notebook(
        "", before=["from answers import *"], files={"answers.py": SCRIPT}, slope="", log_density=""
    ),
    "other_exercise": script(
        "from method_of_moments import location_moments as mean\n" + USES_MEAN,
        method_of_moments="def location_moments(x): return x.mean()",
    ),
    "writefile": notebook(
        USES_MEAN, before=[f"%%writefile helpers.py\n{MEAN}", "from helpers import mean"]
    ),
    "run": notebook(USES_MEAN, before=["%run helpers.py"], files={"helpers.py": MEAN}),
    "run_a_notebook": notebook(
        USES_MEAN,
        before=["%run './my tools.ipynb'"],
        files={"my tools.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": MEAN}]})},
    ),
    "data": notebook(
        "k = np.loadtxt('data/one.txt') * float(open(f'part_{1}.csv').read())\n" + USES_K,
        files={"data/one.txt": "2", "part_1.csv": "0.5"},
    ),
    "pylab": notebook(USES_MEAN, before=["%pylab inline"]),
    "in_the_test_cell": notebook(STUB, edit=in_test_cell),
    "imports_deleted": notebook(edit=lambda work: work.delete("imports")),
    "under_a_guard": notebook(f"if __name__ == '__main__':\n{indented(RIGHT['intercept'])}"),
    "import_under_a_guard": script(
        f"{USES_MEAN}if __name__ == '__main__':\n    from numpy import mean\n"
    ),
    "set_up_under_a_guard": script(
        f"{USES_K}def main():\n    global k\n    k = 1\nif '__main__' == __name__: main()\n"
    ),
    "thread_pool": notebook(
        "from multiprocessing.pool import ThreadPool\ndef intercept(x, y, a):\n"
        "    with ThreadPool(2) as pool: return np.mean(pool.map(float, y - a * x))"
    ),
    "process_pools": notebook(
        "from multiprocessing import Pool\nfrom concurrent.futures import ProcessPoolExecutor\n"
        "with ProcessPoolExecutor(2) as pool: k = pool.submit(abs, -1).result()\n"
        "def intercept(x, y, a):\n"
        "    with Pool(2) as pool: return k * np.mean(pool.map(float, y - a * x))"
    ),
    "parameters": notebook(
        RIGHT["intercept"].replace("x, y, a", "a, y, x"),
        log_density=RIGHT["log_density"].replace("y, a, b,", "y, *, b, a,"),
        slope="def slope(X, Y, verbose=False): return np.polyfit(X, Y, 1)[0]",
    ),
    "newer_f_string": notebook(
        'def intercept(x, y, a):\n    d = {"b": np.mean(y - a * x)}\n'
        '    print(f"b={d["b"]:.2f}")\n    return d["b"]'
    ),
    "exported": script(f"get_ipython().run_cell_magic('time', '', {RIGHT['intercept']!r})\n"),
    "exported_by_colab": script(
        "# Commented out IPython magic to ensure Python compatibility.\n"
        + re.sub("(?m)^(?=.)", "# ", f"%%time\n{RIGHT['intercept']}")
    ),
    "marimo": marimo(
        ("np", "k = np.ones(1)[0]", "(k,)"),
        ("np, k", USES_K + RIGHT["slope"] + RIGHT["log_density"], ""),
        ("", "import numpy as np", "(np,)"),
    ),
    "nbformat_3": notebook(edit=as_nbformat_3),
    "conflict_over_a_counter": notebook(
        edit=conflict_over('   "execution_count": null,\n', '   "execution_count": 2,\n')
    ),
    "two_versions": two_versions,
}


@dataclass
class Lost:
    build: object
    passed: set
    words: str  # for the student and, if it is flagged, for the instructor
    flagged: bool = True


LOST = {
    "wrong": Lost(notebook(WRONG, "k = 1"), OTHERS, "do not average 0", flagged=False),
    "spoilt_before_its_check": Lost(
        notebook(RIGHT["intercept"] + WRONG), OTHERS, "do not average 0", False
    ),
    "constant_spoilt_first": Lost(
        notebook(f"k = 1\n{USES_K}k = 2"), OTHERS, "do not average 0", False
    ),
    "spoilt_in_a_script": Lost(
        script(RIGHT["intercept"] + WRONG), OTHERS, "do not average 0", False
    ),
    "guesses": Lost(
        notebook(f"k = 0\n{USES_K}", *(f"k = {k}" for k in range(-5, 9))),
        OTHERS,
        "do not average 0",
        False,
    ),
    "wrong_then_reused": Lost(notebook(WRONG, "intercept = 2"), OTHERS, "do not average 0", False),
    "module_left_at_home": Lost(
        notebook("from helpers import mean\n" + USES_MEAN),
        OTHERS,
        "module helpers cannot be imported",
    ),
    "data_left_at_home": Lost(
        notebook("k = np.loadtxt('k.csv')\n" + USES_K), OTHERS, "handed in beside it"
    ),
    "in_a_class": Lost(
        notebook(f"class Solution:\n{indented(RIGHT['intercept'])}"),
        OTHERS,
        "defined inside Solution",
    ),
    "in_main": Lost(as_file(f"def main():\n{indented(SCRIPT)}main()"), NONE, "defined inside main"),
    "under_cython": Lost(notebook(f"%%cython\n{RIGHT['intercept']}"), OTHERS, "under %%cython"),
    "conflict_in_a_cell": Lost(
        notebook(conflict(RIGHT["intercept"], WRONG)), OTHERS, "merge conflict"
    ),
    "conflict_in_a_body": Lost(
        script("def intercept(x, y, a):\n" + conflict("    return 1\n", "    return 0\n")),
        OTHERS,
        "merge conflict",
    ),
    "conflict_in_the_file": Lost(
        notebook(edit=conflict_over('   "cell_type": "code",\n', '   "cell_type": "raw",\n')),
        NONE,
        "merge conflict",
    ),
    "untouched": Lost(
        notebook(STUB, slope="", log_density=""), NONE, "no function named log_density"
    ),
    "empty": Lost(as_file(""), NONE, "no function named log_density"),
    "rich_text": Lost(as_file("{\\rtf1\\ansi def slope(x, y):\\par}"), NONE, "formatted document"),
    "unindented": Lost(as_file(SCRIPT.replace("    ", "")), NONE, "expected an indented block"),
    "not_python": Lost(as_file("a = = 1\n" * 1000), NONE, "more than 300 syntax errors"),
}
if sys.version_info < (3, 12):
    generic = RIGHT["intercept"].replace("intercept(", "intercept[T](")
    LOST["newer_syntax"] = Lost(notebook(generic), OTHERS, "may need Python 3.12")

CASES = {name: Lost(build, ALL, "", False) for name, build in FULL_MARKS.items()} | LOST
SOME = ["two_versions", "data", "module_left_at_home"]


@pytest.fixture(scope="module")
def outcomes(group):
    for student, case in CASES.items():
        group.submit(student, case.build(group))
    some = list(CASES) if THOROUGH else SOME
    return {
        "check": group.by_check(),
        "pytest": group.by_pytest(some),
        "grade": group.by_grade(),
        "nbgrader": group.by_nbgrader(),
        "gradescope": group.by_gradescope(some),
    }


@pytest.mark.parametrize("student", CASES)
def test_every_route_gives_the_same_mark_and_cause(group, outcomes, student):
    case = CASES[student]
    met = {route: found[student] for route, found in outcomes.items() if student in found}
    assert met.keys() >= {"check", "grade", "nbgrader"}
    assert {route: one.passed for route, one in met.items()} == dict.fromkeys(met, case.passed)
    for route in met.keys() - {"pytest"}:
        assert case.words in met[route].told, route
        assert "Warning" not in met[route].told, route
    for route in met.keys() - {"pytest", "check"}:
        assert bool(met[route].flags) == case.flagged, (route, met[route].flags)
        assert case.words in met[route].flags or not case.flagged, route


def test_check_says_which_of_two_versions_counts(group, outcomes):
    said = rectoverso("check", group.students["two_versions"]).stderr
    assert "regression-2.ipynb replaces regression.ipynb" in said
    assert "When graded" not in rectoverso("check", group.students["answers_in_a_module"]).stderr


def test_a_changed_module_is_marked_again(tmp_path, group):
    def score(helpers):
        (tmp_path / "class/a/helpers.py").write_text(helpers)
        rectoverso("grade", tmp_path / "class", "--out", tmp_path / "out", "--jobs", 1)
        rows = json.loads((tmp_path / "out/results.json").read_bytes())["results"]
        return sum(row["score"] for row in rows)

    (tmp_path / "class/a").mkdir(parents=True)
    code = SCRIPT + "from helpers import mean\n" + USES_MEAN
    (tmp_path / "class/a/regression.py").write_text(code)
    assert [score(BAD_MEAN), score(MEAN)] == [2, 3]


def test_a_link_beside_the_work_is_not_followed(tmp_path):
    (tmp_path / "secret.py").write_text(MEAN)
    (tmp_path / "a").mkdir()
    (tmp_path / "a/helpers.py").symlink_to(tmp_path / "secret.py")
    (tmp_path / "a/regression.py").write_text(SCRIPT + "from helpers import mean\n" + USES_MEAN)
    said = rectoverso("check", tmp_path / "a/regression.py").stdout
    assert "helpers cannot be imported" in " ".join(said.split())


HAZARDS = {
    "import subprocess\nk = 1 + subprocess.call('exit', shell=True)": "another process",
    "k = float(open({outside!r} + '/k.txt').read())": "handed in beside it",
    "import sys; sys.path.append({outside!r})\nfrom mine import k": "may not have the module mine",
    "k = 1 + np.zeros(50_000_000)[0]": "Gradescope allows 300 MiB",
    "import click\nk = len(click.unstyle('a'))": "may not have the module click",
}


@pytest.mark.parametrize(("setup", "words"), HAZARDS.items(), ids=HAZARDS.values())
def test_check_warns_of_what_a_grader_may_refuse(tmp_path, setup, words):
    (tmp_path / "k.txt").write_text("1")
    (tmp_path / "mine.py").write_text("k = 1")
    (tmp_path / "work").mkdir()
    file = tmp_path / "work/regression.py"
    file.write_text(f"{SCRIPT}{setup.format(outside=str(tmp_path))}\n{USES_K}")
    done = rectoverso("check", file)
    said = " ".join(done.stdout.split())
    assert done.exit_code == 0
    assert said.count("may lose its points") == 1
    assert words in said.partition("intercept")[2].partition("slope")[0]


def test_gradescope_names_its_limit_of_memory(group, outcomes, tmp_path):
    large = notebook(USES_K.replace("k *", "np.zeros(50_000_000)[0] +"))
    group.submit("large", large(group))
    group.folder = tmp_path
    outcome = group.by_gradescope(["large"])["large"]
    assert outcome.passed == OTHERS
    assert "out of memory (300 MiB here)" in outcome.told
    assert "out of memory" in outcome.flags


def test_validate_tells_what_autograding_will_find(group, tmp_path):
    starts = "import os\ndef slope(x, y):\n    os.system('')\n    return np.polyfit(x, y, 1)[0]"
    files = notebook(WRONG, RIGHT["intercept"], slope=starts)(group)
    (tmp_path / FILE).write_text(files[FILE])
    said = " ".join(nbgrader(tmp_path, "validate", FILE).split())
    assert said.count("mark_question(") == 1
    assert re.search(r"may lose its points when graded. Cell \d+, line 3", said)
    assert "another process" in said
