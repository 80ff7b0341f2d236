"""What a file's name says: its kind, and which of two versions is the later."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

# Canvas numbers a repeated name "x-1.py"; browsers and Moodle "x (1).py" or "x(1).py".
_COUNTER = re.compile(r"(?:-(\d{1,2})| ?\((\d{1,2})\))$")
# Browsers and mail programs add the second suffix.
_CODE = re.compile(r"(?P<stem>.+)(?P<suffix>\.py|\.ipynb)(?:\.txt|\.json)?", re.I | re.DOTALL)
# Kinds in which a proof may come, and that run nothing when a link opens them.
_DOCUMENT = re.compile(
    r".+(\.(?:pdf|png|jpe?g|webp|heic|docx|odt|rtf|txt|md|tex|html?))", re.I | re.S
)


def code_name(name: str) -> PurePosixPath | None:
    """The name of a script or a notebook, with its plain suffix. None for any other file."""
    code = _CODE.fullmatch(name)
    return PurePosixPath(code["stem"] + code["suffix"].lower()) if code else None


def document_suffix(name: str) -> str:
    """That of its copy, where a web page becomes text. Empty for a file of any other kind."""
    found = None if code_name(name) else _DOCUMENT.fullmatch(name)
    return re.sub(r"html?|md|tex", "txt", found[1].lower()) if found else ""


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def version(parts: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """A path without its counters, and the counters, which grow with each resubmission."""
    bases, counters = [], []
    for part in parts:
        path = PurePosixPath(part)
        counter = _COUNTER.search(path.stem)
        bases.append(_COUNTER.sub("", path.stem) + path.suffix)
        counters.append(int(counter[1] or counter[2]) if counter else 0)
    return tuple(bases), tuple(counters)


def safe_name(name: str) -> str:
    """A name that any file system takes, and that stays in its folder."""
    plain = re.sub(r"[^\w.()-]+", "_", name).strip(".")
    return plain.encode()[:120].decode(errors="ignore") or "_"


def page_names(students: Iterable[str], others: Iterable[str] = ()) -> dict[str, str]:
    """A file name for each student, distinct even where the file system ignores case."""
    names, taken = {}, {name.casefold() for name in others}
    for student in students:
        name, count = f"{safe_name(student)}.html", 1
        while name.casefold() in taken:
            count += 1
            name = f"{safe_name(student)}~{count}.html"
        taken.add(name.casefold())
        names[student] = name
    return names
