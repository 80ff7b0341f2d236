import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_demo_runs_to_its_end(tmp_path):
    (tmp_path / "solutions").symlink_to(ROOT / "solutions")
    command = [sys.executable, ROOT / "demo/run.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "demo/output/marks/index.html").as_uri() in done.stdout
