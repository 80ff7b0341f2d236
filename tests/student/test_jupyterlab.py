"""A student's notebook in a real JupyterLab, run in the wrong order, then opened untrusted."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from grader import check
from grader.bank.catalogue import Bank
from grader.handouts.notebooks import practice_notebook

KERNEL = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
CHECK = 'from grader import check\n\ncheck(ml, exercise="pareto_review", lang="en")'


def unbiased(x, u):
    return 1 + x.mean() / u


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    """Opens a notebook of these cells."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    server = subprocess.Popen(
        [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"),
            *("--ip=127.0.0.1", "--expose-app-in-browser", f"--IdentityProvider.token={token}"),
            *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ],
        cwd=home,
        env=os.environ | dict.fromkeys(folders, str(home / ".state")),
        stderr=subprocess.DEVNULL,
    )

    def opened(name, cells):
        notebook = nbformat.reads(practice_notebook(Bank()["poll"]), 4)
        notebook.cells = cells
        nbformat.write(notebook, home / name)
        wait_until(lambda: any(home.glob(".state/jpserver-*.html")))
        url = json.loads(next(home.glob(".state/jpserver-*.json")).read_text())["url"]
        page = browser.new_page(viewport={"width": 1000, "height": 1600})
        page.goto(f"{url}doc/tree/{name}?token={token}")
        page.locator(".jp-Notebook .jp-Cell").first.wait_for(timeout=60_000)
        return page

    yield opened
    server.terminate()
    server.wait()


def start(page, number):
    cell = page.locator(".jp-Notebook .jp-Cell").nth(number)
    cell.locator(".cm-content").click()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    return cell.locator(".jp-OutputArea")


def says(output, text):
    expect(output).to_contain_text(text, timeout=60_000)
    assert "Traceback" not in output.inner_text()


def test_cells_run_out_of_order_say_which_to_run(lab, tmp_path):
    cells = nbformat.reads(practice_notebook(Bank()["pareto_review"]), 4).cells
    stub = next(cell.source for cell in cells if cell.source.startswith("def ml("))
    began = tmp_path / "began"
    sources = [
        stub,
        CHECK,
        stub.replace("raise NotImplementedError", "return np.mean(x)"),
        "def ml(x: Sample, u): ...",  # as the first release wrote it
        f"def ml(x, u):\n    open({str(began)!r}, 'w').close()\n    while True: u += 1",
        "misspelt",
    ]
    page = lab("work.ipynb", list(map(nbformat.v4.new_code_cell, sources)))
    page.wait_for_function(f"{KERNEL}?.status == 'idle'", timeout=60_000)
    says(start(page, 1), "Run the cell that defines ml")
    start(page, 0)
    says(start(page, 1), "Write your answer in cell [2]. If it is there already, run that cell")
    start(page, 2)
    says(start(page, 1), "Run the notebook's first code cell")
    says(start(page, 3), "Run the notebook's first code cell")
    expect(start(page, 5)).to_contain_text("NameError: name 'misspelt' is not defined")
    start(page, 4)
    output = start(page, 1)
    wait_until(began.exists)
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    says(output, "Interrupted in ml, at line 3 of cell [8]:\n    while True: u += 1")


def test_an_untrusted_notebook_keeps_its_plots_and_opens_hints_in_order(lab):
    cells = nbformat.reads(practice_notebook(Bank()["pareto_review"]), 4).cells
    question = next(cell for cell in cells if cell.source.startswith("## Question 2"))
    html = check(unbiased, exercise="pareto_review", seed=1)._repr_html_()
    saved = nbformat.v4.new_code_cell(CHECK)
    saved.outputs = [nbformat.v4.new_output("display_data", {"text/html": html})]
    page = lab("saved.ipynb", [question, saved])
    plots = page.locator(".jp-OutputArea img")
    expect(plots).to_have_count(2)
    page.wait_for_function("document.querySelector('.jp-OutputArea img').naturalWidth > 0")
    assert "Sampling distribution" not in page.locator(".jp-OutputArea").inner_text()
    for level in (1, 2, 3):
        expect(page.locator(".jp-Notebook summary:visible")).to_have_count(level)
        page.get_by_text(f"Hint {level}/3", exact=True).click()
