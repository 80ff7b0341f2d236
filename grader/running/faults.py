"""What went wrong in submitted code, as plain data. `explanations` puts it into words."""

import errno
import linecache
import re
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, replace
from types import FrameType, ModuleType
from typing import Literal

Kind = Literal[
    # Known without a call
    "absent",
    "untouched",
    "not_code",
    "under_magic",
    "nested",
    "syntax",
    "newer_syntax",
    "conflict",
    "encoding",
    "not_function",
    "parameters",
    # Raised
    "exception",
    "name",
    "import",
    "removed",
    "unfinished",
    "input",
    "exit",
    "recursion",
    "forbidden",
    "process",
    "network",
    "file",
    # Returned
    "no_return",
    "text",
    "symbolic",
    "complex",
    "equals_anything",
    "ragged",
    "type",
    "too_large",
    # Limits
    "cpu",
    "wall",
    "memory",
    "quota",
    "crash",
    "garbled",
    # Ours
    "grader",
]

# Right mathematics may lie behind these, so the instructor is told.
BLOCKING = frozenset(
    {"not_code", "under_magic", "nested", "newer_syntax", "conflict", "encoding"}
    | {"import", "forbidden", "process", "network", "file"}
)

LONGEST_TEXT = 300
_LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy"}


@dataclass(frozen=True)
class Fault:
    kind: Kind
    subject: str = ""  # the name, module, type or text at fault
    detail: str = ""  # Python's own words
    call: int | None = None
    cell: int = 0  # 0 in a plain file
    line: int = 0  # 0 where unknown
    code: str = ""  # the text of that line


class MachineError(Exception):
    """The machine failed, not the submission: the work is tried again, and never marked so."""


class InputRequested(BaseException):
    """Raised by `input()`. Not an `Exception`, or a loop that asks again would never end."""


def no_input(prompt: object = "") -> str:
    raise InputRequested


def source_name(cell: int) -> str:
    """The file name under which submitted code is compiled."""
    return f"<cell {cell}>"


def cell_of(file: str) -> int:
    """The cell that a `source_name` stands for; 0 for any other file."""
    cell = re.fullmatch(r"<cell (\d+)>", file)
    return int(cell[1]) if cell else 0


def fault_from(error: BaseException, home: object, call: int | None = None) -> Fault:
    """Classify an exception, at the last line that ran with `home` as its globals."""
    place = place_of(traceback.walk_tb(error.__traceback__), home)
    kind, subject = _classify(error, place.subject)
    lines = (text for text in traceback.format_exception_only(error) if not text[0].isspace())
    detail = next(lines, "").strip().partition("\n")[0][:LONGEST_TEXT]
    return replace(place, kind=kind, subject=subject[:LONGEST_TEXT], detail=detail, call=call)


def place_of(stack: Iterable[tuple[FrameType, int]], home: object) -> Fault:
    """The last line that ran with `home` as its globals. The subject is its function."""
    file, line, function = "", 0, ""
    for frame, number in stack:
        if frame.f_globals is home:
            file, line, function = frame.f_code.co_filename, number or 0, frame.f_code.co_name
    code = linecache.getline(file, line).strip()[:LONGEST_TEXT]
    return Fault("exception", function, "", None, cell_of(file), line, code)


def _classify(error: BaseException, function: str) -> tuple[Kind, str]:
    match error:
        case MemoryError():
            return "memory", ""
        case InputRequested():
            return "input", ""
        case SystemExit():
            return "exit", ""
        case RecursionError():
            return "recursion", ""
        case PermissionError() | FileNotFoundError() if kind := _what_was_sought(error):
            return kind, str(error.filename or "")
        case PermissionError():
            return "forbidden", ""
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return "grader", "disk"
        case NotImplementedError() if _innermost(error)[1] == function:
            return "unfinished", function
        case NameError(name=str(name)):
            return "name", name
        case ImportError() | AttributeError() if library := _library_lacking(error):
            return "removed", library
        case ModuleNotFoundError(name=str(name)):
            return "import", name
    return "exception", ""


def _what_was_sought(error: OSError) -> Kind | None:
    frames = traceback.walk_tb(error.__traceback__)
    modules = {str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in frames}
    if modules & {"subprocess", "multiprocessing"}:
        return "process"
    if "socket" in modules:
        return "network"
    return "file" if isinstance(error, FileNotFoundError) else None


def _innermost(error: BaseException) -> tuple[str, str]:
    """The module and the function that raised."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return str(frame.f_globals.get("__name__")), frame.f_code.co_name


def _library_lacking(error: ImportError | AttributeError) -> str:
    """The library, with its version, that has no such name."""
    module, function = _innermost(error)
    if isinstance(error, ImportError):
        module = str(error.name)
    elif isinstance(error.obj, ModuleType):
        module = error.obj.__name__
    elif function != "__getattr__":  # where NumPy reports the names that it has removed
        return ""
    package = module.partition(".")[0]
    if package not in _LIBRARIES or package not in sys.modules:
        return ""
    return f"{_LIBRARIES[package]} {sys.modules[package].__version__}"
