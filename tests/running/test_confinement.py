"""The guards, tried on files and loopback listeners that these tests set up."""

import os
import shutil
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import numpy as np
import pytest

import grader
from grader.running.canary import breach
from grader.running.submission import Submission
from grader.running.workers import ConfinementError, Workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

PACKAGE = Path(grader.__file__).parent


@pytest.fixture
def attempt(run):
    def attempt(action, **options):
        return run(f"import os, socket\ndef f(x):\n    {action}\n    return 1", **options)

    return attempt


def refused(outcome):
    return "PermissionError" in getattr(outcome, "reason", "")


def test_the_libraries_threads_and_scratch_folder_work(run):
    code = """
        import concurrent.futures, decimal, os, tempfile
        import matplotlib.pyplot as plt, numpy as np, pandas as pd, scipy.stats, sympy
        def f(x):
            plt.hist(x); plt.title("θ"); plt.savefig("plot.png")
            os.makedirs("a/b", exist_ok=True)
            pd.DataFrame({"x": x}).to_csv("a/b/x.csv")
            os.replace("a/b/x.csv", "a/b/y.csv")
            with tempfile.TemporaryFile() as file, concurrent.futures.ThreadPoolExecutor() as pool:
                np.save(file, np.linalg.inv(np.eye(300)))
                mean = pool.submit(pd.read_csv("a/b/y.csv").x.mean).result()
            t = sympy.Symbol("t")
            return sympy.integrate(2 * t, (t, 0, 1)) * scipy.stats.norm(mean).median()
    """
    assert run(code) == [2, 6]


@pytest.mark.parametrize(
    "action",
    [
        "open({file})",
        "os.listdir({folder})",
        "open({file}, 'a')",
        "open({folder} + '/new', 'w')",
        "os.remove({file})",
        "os.rename({file}, 'mine')",
        "os.link({file}, 'mine')",
        "os.symlink({file}, 'mine'); open('mine')",
        "os.truncate({file}, 0)",
        "os.open({file}, os.O_RDONLY | os.O_TRUNC)",
        "os.chmod({file}, 0)",
        "os.utime({file}, (0, 0))",
    ],
)
def test_files_elsewhere_are_out_of_reach(attempt, tmp_path, action):
    file = tmp_path / "solution.py"
    file.write_text("secret")
    before = file.stat()
    assert refused(attempt(action.format(file=repr(str(file)), folder=repr(str(tmp_path)))))
    assert (file.stat(), list(tmp_path.iterdir())) == (before, [file])


def test_the_same_attempt_succeeds_unconfined(attempt, impatient):
    assert attempt(f"open({__file__!r})", on=impatient) == [1, 1]


@pytest.mark.parametrize("part", ["checks", "models", "numerics"])
def test_the_checks_can_be_neither_read_nor_imported(attempt, part):
    assert refused(attempt(f"open({str(PACKAGE / part / '__init__.py')!r})"))
    assert "cannot be imported" in attempt(f"import grader.{part}").reason


@pytest.mark.parametrize("entry", ["cmdline", "environ", "mem"])
def test_the_graders_process_cannot_be_read(attempt, entry):
    assert refused(attempt(f"open('/proc/{os.getpid()}/{entry}')"))


def test_the_graders_environment_is_not_inherited(run, monkeypatch):
    monkeypatch.setenv("COURSE_SEED", "1")
    with Workers(confined=True) as workers:
        assert run("import os\nf = lambda x: 'COURSE_SEED' in os.environ", on=workers) == [0, 0]


def test_another_submissions_scratch_folder_is_out_of_reach(workers, attempt, calls):
    other = "import os\nopen('work', 'w')\nf = lambda x: list(os.getcwdb())"
    with workers.load(Submission.from_cells([other], "other")) as callee:
        folder = bytes(map(int, callee.call("f", calls)[0])).decode()
        assert Path(folder, "work").exists()
        assert refused(attempt(f"open('{folder}/work')"))


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_there_is_no_network(attempt, family, kind):
    with tempfile.TemporaryDirectory() as folder, socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"{folder}/socket")
        if kind == socket.SOCK_STREAM:
            listener.listen()
        address = listener.getsockname()
        assert refused(attempt(f"socket.socket({int(family)}, {int(kind)}).connect({address!r})"))


@pytest.mark.parametrize(
    "action",
    [
        "os.kill({pid}, 9)",
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, {pid})",
        "import resource; resource.prlimit({pid}, resource.RLIMIT_CPU, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run('true')",
    ],
)
def test_no_other_process_is_reached_or_started(attempt, action):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert refused(attempt(action.format(pid=bystander.pid)))
        assert bystander.poll() is None


def test_limits_cannot_be_raised_even_under_root(attempt):
    raised = attempt("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")
    assert "not allowed to raise" in raised.reason


def test_confinement_is_refused_where_there_is_no_linux():
    with pytest.raises(ConfinementError, match="needs Linux"), Workers(True, portable=True):
        pass


def test_the_canary_refuses_workers_that_are_not_confined(impatient):
    assert breach(impatient.load, []).startswith("it can write in")


# Run by another Python, with a copy of the package. Prints whether each path could be read.
SCRIPT = """
import errno, sys
from pathlib import Path
import pyseccomp
from grader.running.submission import Submission
from grader.running.workers import ConfinementError, Workers

mode, hidden, *paths = sys.argv[1:]
if mode != "landlock":  # play a kernel without it
    kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    kernel.load()
work = Submission.from_cells(["def f(path):\\n  import wave\\n  return len(open(path).read())"], "")
try:
    with Workers(True, [Path(hidden)], other_user=mode == "user") as w, w.load(work) as callee:
        print(*(isinstance(callee.call("f", [(path,)]), list) for path in paths))
except ConfinementError as error:
    print(error)
"""


@pytest.fixture
def course():
    """A course that holds its virtual environment, with our package installed in it."""
    with tempfile.TemporaryDirectory() as name:
        course = Path(name)
        course.chmod(0o755)
        venv.create(course / ".venv", symlinks=True)
        libraries = Path(sysconfig.get_path("purelib", "venv", {"base": course / ".venv"}))
        shutil.copytree(PACKAGE, libraries / "grader")
        (libraries / "others.pth").write_text("\n".join(site.getsitepackages()))
        for file in ("source/a.py", "grader/bundled/exercises/a.py", "bank/a.py", "open/a.py"):
            path = (course if file.startswith("source") else libraries) / file
            path.parent.mkdir(parents=True)
            path.write_text("text")
        (libraries / "link").symlink_to(course / "source")
        yield course, libraries


def readable(python, *arguments, **environment):
    command = [python, "-P", "-c", SCRIPT, *arguments]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


def test_a_course_that_holds_the_environment_stays_hidden(course):
    course, libraries = course
    secrets = ["grader/checks/protocol.py", "grader/bundled/exercises/a.py", "link/a.py"]
    paths = [libraries / "open/a.py", course / "source/a.py", *(libraries / s for s in secrets)]
    python = course / ".venv/bin/python"
    assert readable(python, "landlock", course, *paths) == "True False False False False"
    inner = libraries / "bank"
    assert readable(python, "landlock", inner, paths[0], inner / "a.py") == "True False"


def test_without_landlock_grading_is_refused_and_the_cause_named(tmp_path):
    assert "cannot be confined here: Landlock is missing" in readable(
        sys.executable, "no", tmp_path
    )


def python_for_everyone():
    """One that can load our libraries, and that another user may read."""
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python3").resolve()):
        same = python.name == f"python{sysconfig.get_python_version()}"
        if same and all(folder.stat().st_mode & 1 for folder in python.parents):
            return python
    return pytest.skip("no Python that another user may read")


def test_without_landlock_root_can_confine_under_another_user(course):
    if os.geteuid():
        pytest.skip("needs root")
    course, libraries = course
    # The checkout may lie in a private folder, such as root's home.
    for part in Path(np.__file__).parents[1].glob("numpy*"):
        shutil.copytree(part, libraries / part.name, ignore=shutil.ignore_patterns("tests"))
    path = os.pathsep.join([str(libraries), *site.getsitepackages()])
    paths = libraries / "open/a.py", course / "source/a.py", libraries / "grader/calls.py"
    arguments = python_for_everyone(), "user", course / "source", *paths
    assert "it can read" in readable(*arguments, PYTHONPATH=path)
    for secret in (course / "source", libraries / "grader"):
        secret.chmod(0o700)
    assert readable(*arguments, PYTHONPATH=path) == "True False False"


def test_a_worker_inherits_no_descriptor_but_its_channel(workers, calls):
    with workers.load(Submission.from_cells(["import os\nf = lambda x: os.getpid()"], "")) as one:
        pid = int(one.call("f", calls)[0])
        assert sorted(path.name for path in Path(f"/proc/{pid}/fd").iterdir()) == list("0123")
