"""What a student receives: everything needed, and no answer."""

import json
import os
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PLUGIN = "pytest_rectoverso.py"


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )


def files_under(*folders):
    return {
        path.relative_to(ROOT).as_posix()
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    built = python("-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder)
    assert built.returncode == 0, built.stdout + built.stderr
    return folder


def test_the_sdist_and_the_wheel_hold_the_content_and_no_answers(dist):
    wanted = files_under("grader", "exercises", "templates")
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert {name for name in names if "/" in name} == wanted
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert {name.removeprefix("grader/bundled/") for name in names} == {*wanted, PLUGIN}


def test_installed_elsewhere_it_starts_and_checks(dist, tmp_path):
    target, wheel = tmp_path / "installed", next(dist.glob("*.whl"))
    options = ["--no-deps", "--no-index", "--no-compile", "--target", target]
    assert python("-m", "pip", "install", *options, wheel).returncode == 0
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    content = python("-c", "import grader.content as c; print(c.EXERCISES)", **outside).stdout
    assert Path(content.strip()).is_relative_to(target)

    assert python("-m", "grader", "start", "work", "pareto_review", **outside).returncode == 0
    with (tmp_path / "work/pareto_review.py").open("a", encoding="utf-8") as file:
        file.write("def unbiased(x, u): return np.log(x / u).mean() + 1\n")
    (tmp_path / "right.py").write_bytes((ROOT / "solutions/pareto_review.py").read_bytes())
    checked = python("-m", "grader", "check", "right.py", "work", "--json", **outside)
    assert checked.returncode == 1, checked.stderr
    rows = json.loads(checked.stdout)["results"]
    assert {row["status"] for row in rows if row["file"] == "right.py"} == {"pass"}
    assert {row["status"] for row in rows if row["file"] != "right.py"} == {"fail", "todo"}


def test_colab_keeps_its_own_versions():
    lines = Path(__file__).with_name("colab.txt").read_text().splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {one.name: one.specifier for one in map(Requirement, project["dependencies"])}
    assert [name for name in wanted.keys() & colab if colab[name] not in wanted[name]] == []
    # Colab has neither. Before adding one here, check that its own needs suit Colab's list.
    assert wanted.keys() - colab == {"latex2mathml", "pyseccomp"}
