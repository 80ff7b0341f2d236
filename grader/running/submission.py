"""A student's file or notebook, read and compiled. Nothing in it runs here."""

import hashlib
import json
import re
import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grader.errors import UnusableInputError
from grader.language import tr
from grader.running.faults import Fault
from grader.running.limits import LARGEST_FILE, LARGEST_SOURCE, MIB, MOST_LINES, MOST_SYNTAX_ERRORS
from grader.running.names import ANY_NAME
from grader.running.notebooks import Cell, ConflictError, read_cells
from grader.running.sibling_files import Folder, Siblings, folder_of, gather
from grader.running.statements import Statement, statements_of
from grader.running.versions import History, Outline

# Some releases of Python 3.11 fail when two threads build syntax trees at once.
_PARSING = threading.Lock()
_MAKE_NAMES = frozenset({"exec", "globals", "locals", "vars", "setattr"})
_DEFINITION = re.compile(r"^def +(\w+)\(", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Submission:
    name: str
    cells: tuple[Cell, ...]  # as they were saved
    code: tuple[Cell, ...]  # those that run
    statements: tuple[Statement, ...]
    siblings: Siblings = field(default_factory=Siblings)
    _histories: dict[str, History] = field(default_factory=dict)

    @classmethod
    def from_cells(cls, cells: Sequence[str], name: str) -> "Submission":
        """From the source of code cells, which messages number from 1 in this order."""
        return _compile([Cell(number, source) for number, source in enumerate(cells, 1)], name)

    @cached_property
    def functions(self) -> frozenset[str]:
        """The functions defined at top level, whether or not they parse."""
        return frozenset(name for one in self.statements for name in one.names.functions)

    @cached_property
    def attempted(self) -> frozenset[str]:
        """With the functions that it checks, or defines in the wrong place."""
        return self.functions.union(*(s.names.checks | s.names.inner for s in self.statements))

    @cached_property
    def mentions(self) -> frozenset[str]:
        used = (one.mentions | one.names.modules for one in self.statements)
        return frozenset(self.siblings.modules.union(*used))

    @cached_property
    def own_modules(self) -> frozenset[str]:
        """The names under which its own files may be imported."""
        written = (one.names.paths for one in self.statements if "run_cell_magic" in one.mentions)
        paths = set(self.siblings.files).union(*written)
        return frozenset(part.removesuffix(".py") for path in paths for part in path.split("/"))

    @cached_property
    def digest(self) -> str:
        """Changes with anything that can run or be read."""
        digest = hashlib.sha256(ascii([cell.source for cell in self.code]).encode())
        for name, content in self.siblings.files.items():
            digest.update(ascii((name, len(content))).encode() + content)
        return digest.hexdigest()

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self.statements)

    def history(self, function: str) -> History:
        if function not in self._histories:
            self._histories[function] = History(function, self._outline)
        return self._histories[function]

    def obstacle(self, function: str, version: int = 0) -> Fault | None:
        """What keeps a function from being called, as far as the text shows."""
        history = self.history(function)
        moment = history.moments[version]
        last = history.definition(moment)
        since = self.statements[0 if last is None else last + 1 : moment]
        if any(ANY_NAME in one.names.defines or function in one.names.alters for one in since):
            return None
        if last is None:
            return None if self.mentions & _MAKE_NAMES else self.misplaced(function)
        statement = self.statements[last]
        if not statement.bytecode:
            return statement.place if function in statement.names.functions else None
        if statement.body != "untouched":
            return None
        elsewhere = self.misplaced(function)
        return Fault("untouched") if elsewhere.kind == "absent" else elsewhere

    def misplaced(self, function: str) -> Fault:
        """Where a function that the top level lacks was written instead, if anywhere."""
        for one in self.statements:
            if (
                function in one.names.inner
                and one.names.defines
                and function not in one.names.alters
            ):
                return replace(one.place, kind="nested", subject=min(one.names.defines))
        runs = {one.place.cell for one in self.statements if function in one.names.functions}
        for cell in self.cells:
            if cell.number not in runs and re.search(rf"(?m)^\s*def {function}\(", cell.source):
                if cell.kind != "code":
                    return Fault("not_code", cell=cell.number)
                if magic := re.match(r"\s*(%%\w+)", cell.source):
                    return Fault("under_magic", magic[1], cell=cell.number)
        return Fault("absent")


def read_submission(
    path: Path, folder: Folder | None = None, given: Iterable[str] = ()
) -> Submission:
    """With what it needs of `folder`, by default the one that holds it.

    `given` is code that was handed out with the work. It runs first where the work lacks it.
    """
    submission = _compile(cells_in(path), path.name, given)
    names = [one.names for one in submission.statements]
    siblings = gather(
        folder or folder_of(path),
        {module for one in names for module in one.modules},
        {text for one in names for text in one.paths},
        in_jupyter=any(cell.number for cell in submission.cells),
    )
    return replace(submission, siblings=siblings)


def cells_in(path: Path) -> list[Cell]:
    try:
        if path.exists() and not path.is_file():  # opening a named pipe would wait for ever
            raise _unusable(path.name, "it is not a file", "ce n'est pas un fichier")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise _unusable(path.name, str(error.strerror), str(error.strerror)) from error
    if len(data) > LARGEST_FILE:
        size = LARGEST_FILE // MIB
        raise _unusable(path.name, f"it is larger than {size} MiB", f"il dépasse {size} Mio")
    text = data.decode(json.detect_encoding(data), errors="replace")
    if text.startswith(("{\\rtf", "PK\x03\x04", "%PDF-")):
        raise _unusable(
            path.name,
            "it is a formatted document (RTF, Word or PDF) or an archive, not plain text. Save the "
            "code again from Jupyter or a code editor",
            "c'est un document mis en forme (RTF, Word ou PDF) ou une archive, et non du texte "
            "brut. Enregistrez de nouveau le code depuis Jupyter ou un éditeur de code",
        )
    if path.suffix.lower() != ".ipynb" and not re.match(r'\s*\{\s*"', text):
        return [Cell(0, text)]
    try:
        return read_cells(text)
    except ConflictError as error:
        raise _unusable(
            path.name,
            "it holds the markers of a merge conflict (<<<<<<<). Keep one side of each conflict",
            "il contient les marques d'un conflit de fusion (<<<<<<<). Gardez un seul côté de "
            "chaque conflit",
        ) from error
    except ValueError as error:
        raise _unusable(
            path.name,
            "it is empty, damaged or not a notebook. Save it again from Jupyter",
            "il est vide, abîmé, ou ce n'est pas un notebook. "
            "Enregistrez-le de nouveau depuis Jupyter",
        ) from error


def _compile(cells: Sequence[Cell], name: str, given: Iterable[str] = ()) -> Submission:
    code = list(_code_cells(cells, given))
    size = sum(len(cell.source) for cell in code)
    lines = sum(max(map(cell.source.count, "\r\n")) + 1 for cell in code)
    if size > LARGEST_SOURCE or lines > MOST_LINES:
        raise _too_long(name)
    statements: list[Statement] = []
    with _PARSING:
        # Such as the warning for "\theta". Unlike `catch_warnings`, this is safe among threads.
        warnings.filterwarnings("ignore", module=r"<cell \d+>|<unknown>|IPython.core.inputtrans")
        for cell in code:
            statements += statements_of(cell)
            if len(statements) > MOST_LINES:
                raise _too_long(name)
    # Output pasted beside real work is no reason to refuse the work.
    if sum(one.broken_lines for one in statements) > MOST_SYNTAX_ERRORS and not any(
        one.bytecode and one.names.functions for one in statements
    ):
        raise _unusable(
            name,
            f"it has more than {MOST_SYNTAX_ERRORS} syntax errors. Is it Python code?",
            f"il a plus de {MOST_SYNTAX_ERRORS} erreurs de syntaxe. Est-ce du Python ?",
        )
    return Submission(name, tuple(cells), tuple(code), tuple(_without_leftover_stubs(statements)))


def _code_cells(cells: Sequence[Cell], given: Iterable[str]) -> Iterator[Cell]:
    """A code cell that became text still runs, unless its functions were written again."""
    written = {
        name
        for cell in cells
        if cell.kind == "code" and "NotImplementedError" not in cell.source
        for name in _DEFINITION.findall(cell.source)
    }
    code = [
        Cell(cell.number, cell.source)
        for cell in cells
        if cell.source.strip()
        if cell.kind == "code"
        or (cell.was_code and written.isdisjoint(_DEFINITION.findall(cell.source)))
    ]
    if any(cell.grade_id for cell in cells):
        given = ["import numpy as np", *given]  # in the first cell of every course's notebook
    if lost := [one for one in given if not any(one.strip() in cell.source for cell in code)]:
        yield Cell(0, "\n".join(lost))
    yield from code


def _without_leftover_stubs(statements: Iterable[Statement]) -> Iterator[Statement]:
    """The blank stub below a copied cell replaces nothing."""
    written: set[str] = set()
    for statement in statements:
        if statement.body != "untouched":
            written |= statement.names.defines if statement.imported else statement.names.functions
        elif statement.names.functions <= written:
            continue
        yield statement


def _too_long(name: str) -> UnusableInputError:
    return _unusable(
        name,
        f"it exceeds {MOST_LINES} lines or statements, or {LARGEST_SOURCE // MIB} MiB of code",
        f"il dépasse {MOST_LINES} lignes ou instructions, ou {LARGEST_SOURCE // MIB} Mio de code",
    )


def _unusable(name: str, en: str, fr: str) -> UnusableInputError:
    message = tr(f"{name} cannot be read: {en}", f"{name} est illisible : {fr}")
    return UnusableInputError(message if message.endswith("?") else f"{message}.")
