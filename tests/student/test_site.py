"""The pages, in a real Chromium."""

import re
import subprocess

import pytest
from browsers import program
from click.testing import CliRunner

from grader.bank.catalogue import Bank
from grader.cli import main
from grader.content import EXERCISES
from grader.display.mathematics import to_html
from grader.display.rendering import render
from grader.handouts.stubs import stub_file
from grader.results.result import Result

CUT_OFF = """[...document.querySelectorAll('math')].filter(one =>
  one.getBoundingClientRect().right > one.closest('.displayed, p, li, h1, td, th')
    .getBoundingClientRect().right + 1).map(one => one.textContent)"""
PUNCTUATION_ON_ITS_FORMULAS_LINE = """[...document.querySelectorAll('math')].flatMap(math =>
  [math.previousSibling, math.nextSibling].filter(Boolean).map(text => {
    const range = new Range();
    range.selectNode(text);
    const [mark, box] = [range.getBoundingClientRect(), math.getBoundingClientRect()];
    return Math.min(Math.abs(mark.left - box.right), Math.abs(mark.right - box.left)) < 1;
  }))"""


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error or on any request beyond the disk."""
    page, troubles = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda one: one.url.startswith(("file:", "data:")) or troubles.append(one))
    yield page
    page.close()
    assert troubles == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    call = ["site", str(folder), "--worked", "--solutions", str(EXERCISES.parent / "solutions")]
    assert CliRunner().invoke(main, call, catch_exceptions=False).exit_code == 0
    return folder


def test_the_index_leads_to_mathematics_and_to_the_stub(page, site):
    page.goto((site / "index.html").as_uri())
    assert page.locator(".chapter li > a").count() == len(list(Bank()))
    page.click("a[href='pareto_review.html']")
    above, below = page.locator(".recto mfrac").first.locator("> *").all()
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    with page.expect_download() as download:
        page.get_by_text("Download the stub").click()
    assert download.value.suggested_filename == "pareto_review.py"
    assert download.value.path().read_text(encoding="utf-8") == stub_file(Bank()["pareto_review"])


def test_hints_open_one_at_a_time(page, run, bank, tmp_path):
    run("site", "pages", "--bank", bank, "--no-builtin")
    page.goto((tmp_path / "pages/toy_first.html").as_uri())
    texts = ["Add them up.", "Hint 2/2", "Then divide."]
    assert [page.get_by_text(text).is_visible() for text in texts] == [False, False, False]
    page.get_by_text("Hint 1/2").click()
    assert [page.get_by_text(text).is_visible() for text in texts] == [True, True, False]
    page.get_by_text("Hint 2/2").click()
    assert page.get_by_text("Then divide.").is_visible()


def test_nothing_spills_out_of_a_narrow_screen(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    for name in ("index.html", "all-exercises.html"):
        page.goto((site / name).as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(CUT_OFF) == []


def test_a_formula_wraps_only_where_it_must_and_keeps_its_punctuation(page):
    terms = " + ".join(f"a_{index} x" for index in range(20))
    html = to_html(f"Some words ($b'$), then ${terms}$, and $$f(x) = {terms}$$.")
    page.set_content(f"<style>{render('base.css')}</style>{html}")
    letter, prime = (page.locator("mi").nth(index) for index in (0, 1))
    size = "one => getComputedStyle(one).fontSize"
    assert (prime.text_content(), prime.evaluate(size)) == ("\N{PRIME}", letter.evaluate(size))
    for width in range(200, 420, 7):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate(PUNCTUATION_ON_ITS_FORMULAS_LINE) == [True] * 4
    page.set_viewport_size({"width": 1200, "height": 740})
    page.add_style_tag(content="body { max-width: none }")
    assert page.locator(".displayed").bounding_box()["height"] < 50


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_hints_are_printed_on_the_back_of_their_question(page, run, bank, tmp_path, paper):
    # The first exercise runs over several sheets, and its last question is longer than a side.
    with (bank / "exercises/toy_first/en.md").open("a", encoding="utf-8") as file:
        for number, lines in ((3, 5), (4, 25), (5, 25), (6, 70)):
            file.write(f"\n## Question {number}\n" + "A line.\n\n" * lines + f"Front{number}\n")
            file.write(f"### Hint\nGentle.\n### Hint\nBack{number}\n")
    run("site", "pages", "--bank", bank, "--no-builtin")
    page.goto((tmp_path / "pages/all-exercises.html").as_uri())
    pdf = page.pdf(format=paper)
    text = subprocess.check_output([program("pdftotext"), "-", "-"], input=pdf).decode()
    sides = text.split("\f")[:-1]
    fronts, backs = sides[::2], sides[1::2]
    assert len(fronts) == len(backs) > 2
    for front, back in zip(fronts, backs, strict=True):
        assert re.findall(r"Front(\d)", front) == re.findall(r"Back(\d)", back)
        assert "Back" not in front
    assert re.findall(r"Front(\d)", text) == ["3", "4", "5", "6"]
    assert "toy_second · recto 1" in fronts[-1]
    assert "Then divide." in backs[-1]


def test_site_rewrites_its_own_pages_and_no_others(run, bank, tmp_path):
    call = ("site", "pages", "--bank", bank, "--no-builtin")
    run(*call)
    run(*call)
    (tmp_path / "pages/index.html").write_text("my home page")
    assert "index.html" in run(*call, status=2).stderr
    assert (tmp_path / "pages/index.html").read_text() == "my home page"


def test_a_worked_solution_is_beside_its_statement_and_whole_on_a_phone_and_on_paper(page, site):
    page.goto((site / "index.html").as_uri())
    page.click("a[href='solutions/kl_divergence.html']")
    asked, derivation = (page.locator(f"#q1 .{name}") for name in ("asked", "derivation"))
    assert (
        asked.bounding_box()["x"] + asked.bounding_box()["width"] < derivation.bounding_box()["x"]
    )
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(CUT_OFF) == []
    text = subprocess.check_output([program("pdftotext"), "-", "-"], input=page.pdf()).decode()
    for listing in page.locator("pre").all_text_contents():
        assert "".join(listing.split()) in "".join(text.split())
    assert "def " in text
    page.get_by_text("Statement and hints").click()
    assert page.url == (site / "kl_divergence.html").as_uri()


def test_a_dark_screen_gets_a_dark_page_and_paper_stays_white(page, site):
    brightness = """property => getComputedStyle(document.querySelector('.button'))[property]
      .match(/\\d+/g).slice(0, 3).reduce((sum, one) => sum + one / 3, 0)"""
    page.goto((site / "poll.html").as_uri())
    assert page.evaluate(brightness, "color") > 200  # a button's text has the paper's colour
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(brightness, "color") < 60
    page.emulate_media(media="print")
    assert page.evaluate(brightness, "color") > 200


def test_a_verdict_takes_a_phones_whole_width_and_a_pass_one_line(page):
    call = f"f(x=np.array({[1 / 3] * 9}))"
    failed = Result("f", "e", 1, "f", "fail", 1 / 3, claim="a mean", example=f"{call} returned 1.")
    passed = Result("f", "e", 1, "unbiased", "pass", 1 / 3, measure="gap = 0", setting="n = 3")
    table = render("notebook/marks.html.j2", results=[failed, passed])
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(render("base.html.j2").replace("</body>", f"{table}</body>"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.get_by_text("Make it return").bounding_box()["width"] > 280
    assert page.locator(".pass").bounding_box()["height"] < 45
