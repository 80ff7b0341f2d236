"""What no submitted code may read in a course."""

import json
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from jupyter_core.paths import jupyter_config_path, jupyter_runtime_dir
from nbgrader.exchange.default import Exchange
from sqlalchemy import make_url

from grader.errors import UnusableInputError
from grader.outputs.nbgrader.assignment_record import open_record, record_path
from grader.running.canary import PACKAGE


def in_the_course(converter: Any) -> Iterator[Path]:
    """With the banks and solutions of every assignment, not only of the one being graded."""
    coursedir = converter.coursedir
    root = Path(coursedir.root)
    yield root
    for step in ("source", "solution", "submitted", "autograded", "feedback"):
        yield root / getattr(coursedir, f"{step}_directory")
    exchange = Exchange(parent=converter)
    yield from (Path(exchange.root), Path(exchange.cache))
    database = make_url(coursedir.db_url)
    if database.get_backend_name() == "sqlite" and database.database:
        yield Path(database.database)
    records = record_path(root, "any").parent
    yield records
    for path in records.glob("*.json"):
        with suppress(UnusableInputError):  # its own assignment reports that
            record = open_record(root, path.stem, shared=coursedir.groupshared)
            yield from (root / one for one in (*record.banks.values(), *record.solutions.values()))


def beyond_the_course(course: list[Path]) -> Iterator[Path]:
    """What a kernel would find too, since it reads whatever is not named here."""
    solutions = [clone / "solutions" for clone in _clones()]
    yield from solutions
    # A repository holds a copy of everything in it.
    yield from (above / ".git" for path in (*course, *solutions) for above in path.parents)
    # The passwords of a database, and the tokens of running Jupyter servers.
    for folder in jupyter_config_path():
        yield from Path(folder).glob("nbgrader_config.*")
    yield from (Path.home() / name for name in (".my.cnf", ".pgpass", ".ssh"))
    yield Path(jupyter_runtime_dir())


def _clones() -> Iterator[Path]:
    """Where the package runs from, and where it was installed from."""
    yield PACKAGE.parent
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution("rectoverso").read_text("direct_url.json") or "{}")
        if "dir_info" in origin:
            yield Path(url2pathname(urlparse(origin["url"]).path))
        elif origin.get("url", "").startswith("file:"):  # a wheel, perhaps in the clone's dist/
            yield Path(url2pathname(urlparse(origin["url"]).path)).parent.parent
