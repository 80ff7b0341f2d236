"""`rectoverso container`, against a stand-in for Docker that runs the image's files in place."""

import json
import os
import sys
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.outputs.container import inside

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in confines for real")

SOLUTIONS = Path(__file__).parents[2] / "solutions"
ENGINE = """\
import json, os, sys, tarfile
from pathlib import Path
home, (verb, *words) = Path(__file__).parent, sys.argv[1:]
with (home / "log").open("a") as log:
    print(json.dumps([verb, *words]), file=log)
if verb == "image":
    sys.exit(not (home / "image").exists())
if verb == "build":
    tarfile.open(fileobj=sys.stdin.buffer, mode="r|").extractall(home / "image")
if verb == "run":
    root = home / "root"
    for option, _, value in (word.partition("=") for word in words):
        if option == "--volume":
            source, target = value.split(":")
            Path(f"{root}{target}").parent.mkdir(parents=True, exist_ok=True)
            if not Path(f"{root}{target}").exists():
                Path(f"{root}{target}").symlink_to(source)
        if option == "--workdir":
            os.chdir(f"{root}{value}")
    command = os.environ["RECTOVERSO_COMMAND"].replace("/host/", f"{root}/host/")
    entry = json.loads((home / "image/Dockerfile").read_text().partition("ENTRYPOINT")[2])
    environment = {"RECTOVERSO_COMMAND": command, "PYTHONPATH": str(home / "image")}
    os.execve(sys.executable, [sys.executable, *entry[1:]], environment)
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """No real engine is on the path."""
    for name in ("engine", "here", "elsewhere/class/a"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setenv("PATH", str(tmp_path / "engine"))
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "engine"


def container(*words):
    return CliRunner().invoke(main, ["container", *map(str, words)], catch_exceptions=False)


def test_a_class_is_graded_by_an_image_that_is_built_once(engine, tmp_path):
    (engine / "docker").write_text(f"#!{sys.executable}\n{ENGINE}")
    (engine / "docker").chmod(0o755)
    students = tmp_path / "elsewhere" / "class"
    (students / "a" / "poll.py").write_bytes((SOLUTIONS / "poll.py").read_bytes())
    assert container("grade", students, "--out=new/marks", "--seed", 987654).exit_code == 0
    document = json.loads(Path("new/marks/results.json").read_bytes())
    assert (document["seed"], {row["status"] for row in document["results"]}) == (987654, {"pass"})
    assert container("grade", students, "--out", "out", "--exercise", "unknown").exit_code == 2

    calls = [json.loads(line) for line in (engine / "log").read_text().splitlines()]
    assert [call[0] for call in calls].count("build") == 1
    volumes = {f"--volume={folder}:/host{folder}" for folder in (students, Path.cwd())}
    assert {word for word in calls[-1] if "volume" in word} == volumes
    assert "--network=none" in calls[-1]
    assert "987654" not in str(calls)
    assert not list((engine / "image").glob("**/solutions"))


def test_without_an_engine_it_says_what_to_install(engine):
    done = container("grade", os.curdir, "--out", "marks")
    assert done.exit_code == 2
    assert "Install Docker Desktop or Podman" in done.output
    assert "does not exist" in container("grade", "absent", "--out", "marks").output


def test_windows_paths_have_a_place_in_the_container():
    assert str(inside(PureWindowsPath(r"C:\Users\Zoé\a b.zip"))) == "/host/C/Users/Zoé/a b.zip"
    assert str(inside(PureWindowsPath(r"\\server\share\class"))) == "/host/server/share/class"
