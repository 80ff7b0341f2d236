"""`validate` on a sound exercise with one thing spoilt: it must name the file and the repair."""

from pathlib import Path

import pytest

from grader.audit import bank_files

ABOUT, CODE, TEXT = (f"exercises/own/{name}" for name in ("about.toml", "exercise.py", "en.md"))
REFERENCE, VARIANTS = "solutions/own.py", "solutions/variants/own.py"
LAW = "LogDensity(lambda x: np.log(theta) - theta * x, POSITIVE, draw(theta))"
CHECK = "information.fisher(model)"
FILES = {
    ABOUT: "questions = 1\n",
    CODE: f"""import math
import numpy as np
from scipy import stats
from grader.authoring import *

draw = lambda theta: lambda rng, size: rng.exponential(1 / theta, size)
model = IID(lambda theta: {LAW}, POSITIVE, theta=Between(2, 4), n=2)

@question(1, {CHECK})
def asked(theta: float, n: int) -> float: ...
""",
    TEXT: "# Title\n## Question 1\nFind $J$.\n### `asked`\nIts value.\n### Hint\nDerive.\n",
    REFERENCE: "def asked(theta, n):\n    return n / theta**2\n",
    VARIANTS: """from grader.authoring import Right, Wrong
RIGHT = [Right("asked", "power", lambda theta, n: n * theta**-2)]
WRONG = [Wrong("asked", "single", lambda theta, n: 1 / theta**2, "One observation only.")]
""",
}


def write(name, text, encoding="utf-8"):
    path = Path("bank", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


@pytest.fixture
def validate(command):
    for name, text in FILES.items():
        write(name, text)
    return lambda status=1: command("validate", "--bank", "bank", "--seeds", 1, status=status)


def spoil(name, old, new):
    text = Path("bank", name).read_text()
    assert old in text
    write(name, text.replace(old, new))


def prior(law):
    return f"posterior.density(Bayes(model, {law}))"


@pytest.mark.parametrize(
    ("name", "old", "new", "advice"),
    [
        (TEXT, "Question 1", "Question 2", "questions 1 to 1"),
        (TEXT, "Question 1", "Part 1", "as '## Question N'"),
        (TEXT, "# Title", "Lost words\n# Title", "start the file with its one title"),
        (TEXT, "Find $J$.", "", "write the statement"),
        (TEXT, "$J$", "$J", "dollar sign is missing"),
        (TEXT, "### Hint\nDerive.", "", "a '### Hint'"),
        (TEXT, "### `asked`\nIts value.", "", "describe asked"),
        (TEXT, "### Hint", "### `asked`\nAgain.\n### Hint", "keep one"),
        (CODE, "def asked(", "def asked((", "Correct the Python"),
        (CODE, "import math", "import my_helpers", "line 1: ModuleNotFoundError"),
        (CODE, "@question(1,", "@question(1.5,", "in figures"),
        (CODE, CHECK, f"{CHECK}, points=-1", "0 points or more"),
        (CODE, CHECK, "information.fisher", "line 9: Give a check"),
        (CODE, CHECK, "posterior.density(model)", "give it Bayes(model, prior)"),
        (CODE, CHECK, "maximum.likelihood(model)", "cannot receive theta. Name its arguments"),
        (CODE, "n: int", "n: int = 1", "plain arguments"),
        (CODE, "n: int", "n", "annotate"),
        (CODE, "n: int", "n: Integers", "Annotate with float"),
        (CODE, ": ...", ": ...\ndef asked(): ...", "defined again"),
        (CODE, "IID(lambda theta:", "IID(lambda theta, k:", "Give k a range"),
        (CODE, f"lambda theta: {LAW}", "stats.expon", "A model takes a function"),
        (CODE, LAW, "theta", "A law is needed"),
        (CODE, LAW, "stats.gamma", "A law is needed"),
        (CODE, LAW, "stats.expon", "does not depend on theta"),
        (CODE, LAW, "stats.expon(scale=rate)", "line 7: in the model of asked: NameError"),
        (CODE, LAW, "stats.geom(theta)", "SciPy refuses"),
        (CODE, LAW, "stats.expon(scale=math.exp(theta))", "must work on arrays"),
        (CODE, "theta * x,", "math.fabs(theta * x),", "must work on arrays"),
        (CODE, "theta * x,", "theta * x.sum(),", "must work on arrays"),
        (CODE, "np.log(theta) - ", "-", "Include the normalising constant"),
        (CODE, "POSITIVE, draw", "UNIT, draw", "instead of 1"),
        (CODE, "POSITIVE, draw", "REALS, draw", "give the support"),
        (CODE, "(1 / theta, size)", "(1.1 / theta, size)", "sampler disagrees with the density"),
        (CODE, "(1 / theta, size)", "(1 / theta)", "whose shape is `size`"),
        (CODE, "rng.exponential", "-rng.exponential", "rules out"),
        (CODE, "rng.exponential", "np.random.exponential", "from its `rng` alone"),
        (CODE, "Between(2, 4)", "Between(-2, -1)", "outside the model's interval"),
        (CODE, "Between(2, 4)", "(2, 4)", "as Between(low, high)"),
        (CODE, "n=2", "n=Between(2, 4)", "n must be a whole number"),
        (CODE, CHECK, prior("stats.uniform(-2, 1)"), "gives no mass"),
        (CODE, CHECK, prior("stats.gamma(-1)"), "refuses the prior's parameters"),
        (CODE, CHECK, prior("LogDensity(lambda t: -4 * np.log(t))"), "cannot keep its promise"),
        (REFERENCE, "n / theta", "1.01 * n / theta", "asked refuses the reference"),
        (REFERENCE, "asked(theta, n)", "asked(n, theta)", "define asked(theta, n)"),
        (VARIANTS, "n * theta**-2", "n", "asked refuses power"),
        (VARIANTS, "1 / theta**2", "n / theta**2", "the mistake single of asked passes"),
        (VARIANTS, "1 / theta**2", "1 / 0", "does not run"),
        (VARIANTS, 'Right("asked"', 'Right("other"', "does not ask for"),
        (VARIANTS, "[Right(", "[(", "a list of Right"),
    ],
)
def test_a_fault_is_named_with_its_file_and_repair(validate, name, old, new, advice):
    spoil(name, old, new)
    report = validate()
    assert any(str(Path(name)) in line and advice in line for line in report.splitlines()), report


@pytest.mark.parametrize(
    "text", ["questions: 1", "", 'questions = "1"', "questions = 1\nchapter = 'I'", "question = 1"]
)
def test_bad_toml_is_shown_a_right_line(validate, text):
    write(ABOUT, text)
    report = validate(status=2)
    assert "about.toml" in report
    assert "'questions = 3'" in report


@pytest.mark.parametrize(
    ("law", "estimator", "cause"),
    [
        ("stats.expon(scale=1 / theta)", "ML", "integral is infinite"),
        ("stats.cauchy(theta)", "lambda x: x.mean(axis=1)", "too heavy to follow"),
    ],
)
def test_an_infinite_variance_is_a_promise_not_kept(validate, law, estimator, cause):
    spoil(CODE, LAW, law)
    spoil(CODE, CHECK, f"risk.variance(model, {estimator})")
    report = validate()
    assert "cannot keep its promise" in report
    assert cause in report


def test_a_check_that_misses_a_slight_error_is_a_fault(validate):
    spoil(CODE, CHECK, f"{CHECK}.detecting(1e-5)")
    assert "asked accepts the reference off by" in validate()


@pytest.mark.parametrize(
    ("name", "advice"),
    [(TEXT, "en.md or fr.md"), (REFERENCE, "write the reference")],
)
def test_a_missing_file_is_asked_for(validate, name, advice):
    Path("bank", name).unlink()
    assert advice in validate()


@pytest.mark.parametrize("name", ["exercises/own/answers.py", "solutions/owm.py"])
def test_a_stray_file_is_a_fault(validate, name):
    write(name, "")
    assert f"{Path(name)}: no exercise uses this file" in validate()


def test_a_translation_must_be_whole(validate):
    write("exercises/own/fr.md", FILES[TEXT] + "### Indication\nEncore.\n")
    report = validate()
    assert "give both languages the same hints" in report
    assert "explain single in both languages" in report


def test_only_built_in_exercises_need_both_languages_and_variants(validate, monkeypatch):
    Path("bank", VARIANTS).unlink()
    validate(status=0)
    monkeypatch.setattr(bank_files, "EXERCISES", Path("bank/exercises").resolve())
    report = validate()
    assert "write fr.md" in report
    assert "add a Wrong('asked'" in report
    assert "own.fr.md: give a derivation under '## Question 1'" in report


def test_a_written_question_needs_one_model_answer_in_either_folder(validate):
    spoil(TEXT, "### Hint", "### Written answer\nWhy?\n### Hint")
    assert "give a model answer under '## Question 1'" in validate()
    write("solutions/written/own.md", "## Question 1\nBecause.")
    validate(status=0)
    write("solutions/worked/own.en.md", "## Question 1\n### Written answer\n$x\n## Question 2\nB.")
    report = validate()
    for fault in ("which worked/ answers too", "remove '## Question 2'", "dollar sign is missing"):
        assert fault in report


def test_files_as_windows_saves_them_and_code_in_a_statement_are_read(validate):
    spoil(TEXT, "Find $J$.", "Find $J$.\n```python\n# a comment\n## another\n```")
    for name in FILES:
        write(name, Path("bank", name).read_text().replace("\n", " \r\n"), "utf-8-sig")
    assert "Faults: 0" in validate(status=0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("name", [TEXT, CODE, REFERENCE])
def test_another_encoding_is_named(validate, name, encoding):
    write(name, FILES[name] + '"é"\n', encoding)
    assert f"{Path(name)}: save the file as UTF-8" in validate()
