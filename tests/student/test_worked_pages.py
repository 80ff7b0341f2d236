"""What `site` publishes of the solutions, and when."""

from pathlib import Path

import pytest

REFERENCE = """import numpy as np

def total(x):
    return np.sum(x)  # SECRET helper

def centre(x):
    return total(x) / len(x)

def extent(x):
    return np.ptp(x)
"""


@pytest.fixture
def site(run, bank):
    files = {
        "toy_first.py": REFERENCE,
        "worked/toy_first.en.md": "## Question 1\nSECRET <b>steps</b>.\n## Question 2\nSECRET why.",
        "worked/toy_first.fr.md": "## Question 1\nSECRET étapes.",
        "toy_second.py": REFERENCE.replace("extent", "breadth"),
        "written/toy_second.md": "## Question 2\nSECRET prose.",
    }
    for name, text in files.items():
        path = bank / "solutions" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return lambda *more, **status: run("site", *more, "--bank", bank, "--no-builtin", **status)


def pages():
    files = (path for path in Path("pages").rglob("*") if path.is_file())
    return {path.relative_to("pages").as_posix(): path.read_text("utf-8") for path in files}


def secret():
    return sorted(name for name, text in pages().items() if "SECRET" in text)


def test_solutions_are_published_only_while_they_are_asked_for(site, bank):
    site("pages", "--solutions", bank / "solutions")
    plain = pages()
    assert secret() == []
    site("pages", "--worked")
    assert secret() == ["solutions/toy_first.html", "solutions/toy_second.html"]
    assert [name for name in plain if pages()[name] != plain[name]] == ["index.html"]
    assert "toy_first" in site("pages", "toy_second", "--worked").output
    assert secret() == ["solutions/toy_second.html"]
    assert "toy_first" not in pages()["index.html"]
    assert "toy_second" in site("pages").output
    assert pages() == plain


def test_withdrawing_leaves_the_instructors_own_files(site):
    site("pages", "--worked")
    Path("pages/solutions/mine.html").write_text("mine")
    site("pages")
    assert [name for name in pages() if "/" in name] == ["solutions/mine.html"]


def test_a_page_holds_each_derivation_and_each_piece_of_code_once(site):
    site("pages", "--worked")
    _, first, second = pages()["solutions/toy_first.html"].split("<h2>")
    for text in ("&lt;b&gt;steps", "import numpy", "# SECRET helper", "def centre"):
        assert (text in first, text in second) == (True, False)
    assert "def extent" in second
    assert "SECRET prose." in pages()["solutions/toy_second.html"]
    site("pages", "--worked", "--lang", "fr")
    assert "SECRET étapes." in pages()["solutions/toy_first.html"]


def test_a_named_exercise_needs_a_solution(site, run, bank):
    assert "poll" in run("site", "pages", "poll", "--worked", "--bank", bank, status=2).stderr
    assert "--solutions" in run("site", "pages", "--worked", status=2).stderr
    assert pages() == {}


def test_the_hidden_folder_is_never_inside_what_is_published(site, bank):
    assert "would publish" in site(bank, "--worked", status=2).stderr
    assert not list(bank.rglob("*.html"))


def test_a_plan_publishes_no_question_and_no_written_part_that_it_leaves_out(site, bank):
    text = "## Question 1\nFirst.\n## Question 2\nSteps.\n### Written answer\nProse."
    (bank / "solutions/worked/toy_first.en.md").write_text(text)
    Path("plan.toml").write_text('[toy_first]\nquestions = ["extent"]')
    site("pages", "--worked", "--plan", "plan.toml")
    page = pages()["solutions/toy_first.html"]
    texts = ("Steps.", "def extent", "First.", "Prose.", "def centre")
    assert [text for text in texts if text in page] == ["Steps.", "def extent"]
