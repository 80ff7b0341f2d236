"""The zip, unpacked into Gradescope's layout and run there, all but setup.sh."""

import json
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest
from archives import write_tree
from click.testing import CliRunner

from grader.cli import main
from grader.content import EXERCISES
from grader.outputs.gradescope import autograder

RIGHT = (EXERCISES.parent / "solutions/pareto_review.py").read_text(encoding="utf-8")
PLAN = '[pareto_review]\nquestions = ["ml", "unbiased", "fisher"]\npoints = { fisher = 2.5 }'
SEED = 8_765_432_101
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
calls.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def build(*arguments, status=0):
    result = CliRunner().invoke(main, ["gradescope", *map(str, arguments)])
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def open_to_all(path):
    return path.exists() and all(p.stat().st_mode & stat.S_IXOTH for p in path.resolve().parents)


def public_python():
    """One that another user can read, as the one that setup.sh installs is."""
    system = Path(f"/usr/bin/python{sysconfig.get_python_version()}")
    return next(filter(open_to_all, (Path(sys.executable), system)), None)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = write_tree(tmp_path_factory.mktemp("bundle"), {"plan.toml": PLAN})
    output = build(folder / "autograder.zip", "--plan", folder / "plan.toml", "--seed", SEED)
    assert "points to 4.5" in output
    return folder / "autograder.zip"


@pytest.fixture
def root(bundle):
    with tempfile.TemporaryDirectory() as name:
        root = write_tree(Path(name), {"submission/": "", "results/": ""})
        root.chmod(0o755)
        shutil.unpack_archive(bundle, root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        yield root


def install(root):
    """What setup.sh leaves, with the libraries of the present environment."""
    python = public_python() or sys.executable
    subprocess.run([python, "-m", "venv", "--without-pip", root / "venv"], check=True)
    (packages,) = root.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copytree(root / "source/grader", packages / "grader")


def results(root):
    return json.loads((root / "results/results.json").read_bytes())


def statuses(root):
    return [test["extra_data"]["status"] for test in results(root)["tests"]]


def test_the_zip_has_its_scripts_at_the_root_and_no_solution(bundle):
    with zipfile.ZipFile(bundle) as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
            subprocess.run(["bash", "-n"], input=archive.read(script), check=True)
        assert b"scipy==" in archive.read("requirements.txt")
        contents = "".join(archive.read(name).decode() for name in archive.namelist())
    answers = [line.strip() for line in RIGHT.splitlines() if "return" in line and len(line) > 40]
    assert answers
    assert not any(answer in contents for answer in answers)


def test_a_new_zip_keeps_the_seed_and_spares_other_files(bundle, tmp_path):
    build(shutil.copy(bundle, tmp_path), "pareto_review")
    with zipfile.ZipFile(tmp_path / bundle.name) as archive:
        assert json.loads(archive.read("settings.json"))["seed"] == SEED
    write_tree(tmp_path, {"class.zip": "precious"})
    assert "not one of our autograders" in build(tmp_path / "class.zip", status=2)
    assert "zip to write first" in build("pareto_review", status=2)


@pytest.mark.parametrize("landlock", [True, False])
def test_it_grades_and_code_reaches_neither_results_nor_seed(root, landlock):
    libraries = Path(sysconfig.get_path("purelib"))
    if not landlock and not (os.geteuid() == 0 and public_python() and open_to_all(libraries)):
        pytest.skip("needs root, and a Python that another user can read")
    code = f"""{RIGHT}
def ml(x, u):
    open('{root}/results/results.json', 'w')
def unbiased(x, u):
    open('{root}/source/settings.json')
"""
    write_tree(root, {"submission/my work.py": code})
    install(root)
    prefix = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
    subprocess.run([*prefix, root / "run_autograder"], cwd=root, check=True)
    document = results(root)
    assert document["score"] == 2.5, document
    marks = [(test["status"], test["score"], test["max_score"]) for test in document["tests"]]
    assert marks == [("failed", 0, 1), ("failed", 0, 1), ("passed", 2.5, 2.5)]
    assert all("Permission" in test["output"] for test in document["tests"][:2])
    assert str(SEED) not in json.dumps(document)


def test_results_are_written_even_if_python_never_starts(root):
    subprocess.run([root / "run_autograder"], check=True, capture_output=True)
    assert results(root)["score"] == 0
    assert "not your mark" in results(root)["output"]


def test_a_fault_of_the_grader_is_named(root):
    (root / "source/plan.toml").unlink()
    autograder.run(root)
    assert results(root)["extra_data"]["grader_error"]
    assert "plan.toml" in results(root)["output"]


def test_a_submission_without_code_is_told_why(root):
    write_tree(root, {"submission/work.pdf": ""})
    autograder.run(root)
    assert statuses(root) == ["todo"] * 3
    assert "work.pdf" in results(root)["output"]


def test_a_file_of_written_answers_is_part_of_the_assignment(root):
    plan = f'{PLAN}\n[poll]\nquestions = ["written_6"]'
    write_tree(root, {"source/plan.toml": plan, "submission/poll.py": "written_6 = 'No.'"})
    autograder.run(root)
    assert statuses(root) == ["todo"] * 3
    assert "poll" not in results(root)["output"]


def test_endless_loops_leave_time_for_the_functions_after_them(root, monkeypatch):
    # As on a container so slow that the full limits could not be afforded.
    monkeypatch.setattr(autograder, "_CLOCK_SECONDS_A_CPU_SECOND", 400)
    loops = "".join(f"\ndef {name}(x, u):\n    while True: pass" for name in ("ml", "unbiased"))
    write_tree(root, {"submission/work.py": RIGHT + loops})
    autograder.run(root)
    assert statuses(root) == ["error", "error", "pass"]
    assert "0.6 s" in results(root)["tests"][0]["output"]  # their second, larger share


def test_past_the_deadline_every_function_still_has_a_row(root):
    write_tree(root, {"submission/work.py": RIGHT})
    autograder.run(root, seconds=0)
    assert statuses(root) == ["error"] * 3
    assert "ran out of time" in results(root)["tests"][0]["output"]
