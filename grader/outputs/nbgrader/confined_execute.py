"""nbgrader's own Execute, for an instructor's own tests, in a kernel that is kept from secrets."""

import os
import shutil
import site
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.paths import jupyter_path
from nbconvert.preprocessors import ExecutePreprocessor
from sqlalchemy import make_url

from grader.outputs.nbgrader import secret_paths
from grader.running.canary import PACKAGE
from grader.running.scratch import temporary_folder
from grader.running.workers import NEEDS_LINUX, ConfinementError

# Libraries keep caches there, and the home folder is read-only.
_PRIVATE = ("TMPDIR", "IPYTHONDIR", "XDG_CACHE_HOME", "MPLCONFIGDIR", "JUPYTER_RUNTIME_DIR")
_TOKENS = ("JUPYTERHUB_API_TOKEN", "JPY_API_TOKEN", "JUPYTER_TOKEN", "MYSQL_PWD", "PGPASSWORD")


class ConfinedKernels:
    def __init__(self, converter: Any, readable: Sequence[str], writable: Sequence[str]) -> None:
        if sys.platform != "linux":
            raise ConfinementError(NEEDS_LINUX)
        from grader.running.linux.program_confinement import Enclosure

        root = Path(converter.coursedir.root)
        self._course = list(secret_paths.in_the_course(converter))
        self._writable = [(root / path).resolve() for path in writable]
        self._environment = _without_passwords(converter.coursedir.db_url)
        try:
            self._enclosure = Enclosure(
                [*_software(), *(root / path for path in readable)],
                self._writable,
            )
        except OSError as error:
            raise ConfinementError(str(error)) from error

    @contextmanager
    def confining(self, preprocessors: Iterable[Any], folder: Path) -> Iterator[None]:
        """The kernels that they start may write in `folder`, and in a temporary one."""
        with temporary_folder() as held:
            private = held / "kernel"
            private.mkdir()
            hidden = [*self._course, *secret_paths.beyond_the_course(self._course)]
            if held.parent.resolve() not in self._writable:
                hidden += held.parent.glob("rectoverso-*")  # the workers' scratch folders
            with self._enclosure.entrance(hidden, [folder, private]) as enter:
                environment = self._environment | dict.fromkeys(_PRIVATE, str(private))
                environment["NBGRADER_EXECUTION"] = "autograde"
                for one in preprocessors:
                    if isinstance(one, ExecutePreprocessor):
                        base = one.kernel_manager_class
                        one.kernel_manager_class = _confined(base, enter, environment, private)
                yield


def _confined(
    manager: Any, enter: Callable[[], None], environment: dict[str, str], private: Path
) -> Any:
    def start_kernel(self: Any, **options: Any) -> Any:
        self.connection_file = str(private / "connection.json")
        return manager.start_kernel(self, **options | {"env": environment, "preexec_fn": enter})

    return type(manager.__name__, (manager,), {"start_kernel": start_kernel})


def _software() -> Iterator[Path]:
    """Python and the kernels, which may lie inside the course."""
    yield from map(Path, (sys.prefix, sys.base_prefix, site.getusersitepackages()))
    yield from (Path(folder, "kernels") for folder in jupyter_path())
    yield from (PACKAGE, PACKAGE.parent / "exercises", PACKAGE.parent / "templates")
    for kernel in KernelSpecManager().get_all_specs().values():
        if program := shutil.which(next(iter(kernel["spec"]["argv"]), "")):
            prefix = Path(program).parent.parent
            if (prefix / "pyvenv.cfg").exists() or (prefix / "conda-meta").exists():
                yield prefix


def _without_passwords(database: str) -> dict[str, str]:
    password = make_url(database).password
    return {
        name: value
        for name, value in os.environ.items()
        if name not in _TOKENS and value != password and database not in value
    }
