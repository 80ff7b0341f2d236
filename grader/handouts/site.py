"""The bank as static pages. Each page holds all that it needs, its stub included."""

from base64 import b64encode
from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.bank.assigned import plan_of
from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.reference_code import listings
from grader.bank.solutions import Solutions
from grader.bank.wording import Wording
from grader.display.chapters import Chapter, contents
from grader.display.credits import credit
from grader.display.rendering import render
from grader.errors import UnusableInputError
from grader.files import write_whole
from grader.handouts.stubs import stub_file
from grader.handouts.student_folder import writing_in
from grader.language import tr

INDEX = "index.html"
BOOKLET = "all-exercises.html"
WORKED = "solutions"
_WORKED_MARK = b'<main class="worked">'
_OUR_MARK = b'<meta name="generator" content="rectoverso">'


@dataclass(frozen=True)
class _Sheet:
    exercise: Exercise
    chapter: Chapter
    wording: Wording
    credit: str


@dataclass(frozen=True)
class Published:
    solved: list[str]  # the exercises that have a worked solution now
    withdrawn: list[str]  # those that had one from an earlier call, and no longer do


def has_solutions(exercise: Exercise, solutions: Path) -> bool:
    hidden = Solutions(solutions, exercise.id)
    return hidden.reference_file.is_file() or bool(hidden.derivations())


def write_site(bank: Bank, folder: Path, solutions: Path | None = None) -> Published:
    """Afterwards the folder holds the worked solutions that this call asks for, and no others."""
    if solutions and solutions.resolve().is_relative_to(folder.resolve()):
        raise UnusableInputError(
            tr(
                f"Publishing {folder} would publish all of {solutions}. Choose another folder.",
                f"Publier {folder} publierait tout {solutions}. Choisissez un autre dossier.",
            )
        )
    solved = {
        exercise.id: Solutions(solutions, exercise.id)
        for exercise in bank
        if solutions and has_solutions(exercise, solutions)
    }
    pages = {folder / name: page for name, page in _pages(bank, solved).items()}
    with writing_in(folder):
        for path in pages:
            if path.exists() and not _is_ours(path):
                raise UnusableInputError(
                    tr(
                        f"{path} is not one of our pages. Move it, or choose another folder.",
                        f"{path} n'est pas une de nos pages. Déplacez-la, ou changez de dossier.",
                    )
                )
        withdrawn = _withdraw(folder / WORKED, keep=pages.keys())
        for path, page in pages.items():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, page)
    return Published(list(solved), withdrawn)


def _is_ours(path: Path, mark: bytes = _OUR_MARK) -> bool:
    return path.is_file() and mark in path.read_bytes()


def _withdraw(folder: Path, keep: Container[Path]) -> list[str]:
    others = (path for path in sorted(folder.glob("*.html")) if path not in keep)
    old = [path for path in others if _is_ours(path) and _is_ours(path, _WORKED_MARK)]
    for path in old:
        path.unlink()
    if old and not folder.is_symlink() and not any(folder.iterdir()):
        folder.rmdir()
    return [path.stem for path in old]


def _pages(bank: Bank, solved: Mapping[str, Solutions]) -> dict[str, str]:
    parts = contents(bank)
    sheets = [
        _Sheet(exercise, chapter, exercise.wording(), credit(exercise))
        for part in parts
        for chapter in part.chapters
        for exercise in chapter.exercises
    ]
    neighbours = [None, *sheets, None]
    pages = {
        f"{sheet.exercise.id}.html": render(
            "site/exercise.html.j2",
            sheet=sheet,
            previous=previous,
            following=following,
            stub=b64encode(stub_file(sheet.exercise).encode()).decode(),
        )
        for previous, sheet, following in zip(neighbours, sheets, neighbours[2:], strict=False)
    }
    for sheet in sheets:
        if hidden := solved.get(sheet.exercise.id):
            pages[f"{WORKED}/{sheet.exercise.id}.html"] = _worked_page(sheet, hidden)
    # Only the index links to solutions, because it is the one page that every call rewrites.
    index = render(
        "site/index.html.j2",
        parts=parts,
        count=len(sheets),
        booklet=BOOKLET,
        worked=WORKED,
        solved=solved,
        plan=b64encode(plan_of(bank).encode()).decode(),
    )
    return pages | {INDEX: index, BOOKLET: render("site/booklet.html.j2", sheets=sheets)}


def _worked_page(sheet: _Sheet, hidden: Solutions) -> str:
    asked = {
        question.number: {
            one.name for one in sheet.exercise.functions if one.question == question.number
        }
        for question in sheet.wording.questions
    }
    return render(
        "site/worked.html.j2",
        sheet=sheet,
        derivations=hidden.derivations(),
        code=listings(hidden, asked),
    )
