"""What a submission finds around it in a worker, in place of a kernel and its own folder."""

import builtins
import concurrent.futures
import importlib
import linecache
import marshal
import multiprocessing.context
import multiprocessing.pool
import os
import re
import shlex
import sys
import threading
import warnings
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import grader
from grader.running.faults import no_input, source_name
from grader.running.magics import WRITERS
from grader.running.notebooks import Cell, read_cells
from grader.running.statements import statements_of

_ThreadPoolExecutor = concurrent.futures.ThreadPoolExecutor  # imported on first use


def new_main_module(
    name: str,
    sources: Sequence[tuple[int, list[str]]],
    files: Mapping[str, bytes],
    mentions: Collection[str],
) -> dict[str, Any]:
    """The namespace of the submission, with its `files` laid out in the working folder."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(Path(name).absolute())
    inert, shell = _Inert(), _Shell(vars(module))
    vars(builtins).update(
        input=no_input, breakpoint=inert, display=inert, get_ipython=lambda: shell
    )
    vars(grader).update(check=inert, __getattr__=inert.__getattr__, __path__=[])
    sys.modules["grader.outputs.nbgrader.kernel"] = grader
    warnings.simplefilter("ignore")
    sys.argv = [name]
    for cell, lines in sources:
        linecache.cache[source_name(cell)] = (0, None, lines, source_name(cell))
        if "numba" in mentions:  # its cache refuses a function that comes from no file
            with suppress(OSError):
                Path(source_name(cell)).touch()
    for relative, content in files.items():
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):  # a zip's oddities
            Path(relative).parent.mkdir(parents=True, exist_ok=True)
            Path(relative).write_bytes(content)
        if relative.endswith(".py"):  # as in a fresh Python, whatever was loaded for others
            sys.modules.pop(relative.removesuffix(".py"), None)
    sys.path.insert(0, str(Path.cwd()))
    sys.dont_write_bytecode = True  # a module that is written twice in a second would go stale
    _run_pools_in_a_thread()
    return vars(module)


class _Inert:
    """Stands for `check` and `display`: every call and attribute gives it back."""

    def __call__(self, *arguments: object, **options: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class _Shell(_Inert):
    """Stands for IPython, with the magics that bring code or files."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in WRITERS:
            options, file = _options_and_file(line)
            file.parent.mkdir(parents=True, exist_ok=True)  # a `!mkdir` has not run
            with file.open("a" if options & {"-a", "--append"} else "w", encoding="utf-8") as out:
                out.write(cell)
            importlib.invalidate_caches()

    def run_line_magic(self, name: str, line: str) -> _Inert:
        if name == "run":
            self._run(*_options_and_file(line))
        elif name == "cd" and (folder := _options_and_file(line)[1].resolve()).is_relative_to(
            Path(self._namespace["__file__"]).parent
        ):
            os.chdir(folder)
            sys.path.insert(0, str(folder))
        return self

    def _run(self, options: Collection[str], file: Path) -> None:
        file = file if file.suffix else file.with_suffix(".py")
        text = file.read_text(encoding="utf-8-sig", errors="replace")
        is_notebook = file.suffix == ".ipynb"
        cells = read_cells(text) if is_notebook else [Cell(0, text)]
        own = {"__name__": "__main__", "__file__": str(file)}
        namespace = self._namespace if is_notebook or "-i" in options else own
        sys.path.insert(0, str(file.parent.resolve()))
        first_error: BaseException | None = None
        for statement in (s for c in cells if c.kind == "code" for s in statements_of(c)):
            try:
                if not statement.bytecode:
                    raise SyntaxError(f"{file}, line {statement.place.line}")
                exec(_renamed(marshal.loads(statement.bytecode), str(file)), namespace)
            except BaseException as error:
                first_error = first_error or error
        self._namespace.update({k: v for k, v in own.items() if not re.fullmatch("__.*__", k)})
        if first_error:
            raise first_error


def _renamed(code: Any, file: str) -> Any:
    """So that a fault in another file is not placed in one of the submission's cells."""
    if not hasattr(code, "co_consts"):
        return code
    inner = tuple(_renamed(constant, file) for constant in code.co_consts)
    return code.replace(co_filename=file, co_consts=inner)


def _options_and_file(line: str) -> tuple[set[str], Path]:
    words = shlex.split(line.replace("\\", "/"), comments=True)
    options = {word for word in words if word.startswith("-")}
    return options, Path(next((word for word in words if word not in options), "."))


def _run_pools_in_a_thread() -> None:
    """Confined code can start no process, and has no semaphores. One thread is also repeatable."""

    def pool(_: object, processes: object = None, *setup: Any, **options: Any) -> object:
        options.pop("maxtasksperchild", None)
        return multiprocessing.pool.ThreadPool(1, *setup[:2], **options)

    def executor(max_workers: object = None, mp_context: object = None, **options: Any) -> object:
        options.pop("max_tasks_per_child", None)
        return _ThreadPoolExecutor(1, **options)

    context: Any = multiprocessing.context.BaseContext
    context.Pool, context.Lock = pool, lambda _: threading.Lock()
    vars(multiprocessing)["Pool"] = multiprocessing.get_context("spawn").Pool
    vars(concurrent.futures)["ProcessPoolExecutor"] = executor
