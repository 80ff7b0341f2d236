"""The bank as static pages. Each page holds all that it needs, its stub included."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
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
_OUR_MARK = b'<meta name="generator" content="rectoverso">'


@dataclass(frozen=True)
class _Sheet:
    exercise: Exercise
    chapter: Chapter
    wording: Wording
    credit: str


def write_site(bank: Bank, folder: Path) -> None:
    pages = _pages(bank)
    with writing_in(folder):
        for path in (folder / name for name in pages):
            if path.exists() and _OUR_MARK not in path.read_bytes():
                raise UnusableInputError(
                    tr(
                        f"{path} is not one of our pages. Move it, or choose another folder.",
                        f"{path} n'est pas une de nos pages. Déplacez-la, ou changez de dossier.",
                    )
                )
        for name, page in pages.items():
            write_whole(folder / name, page)


def _pages(bank: Bank) -> dict[str, str]:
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
    return pages | {
        INDEX: render("site/index.html.j2", parts=parts, count=len(sheets), booklet=BOOKLET),
        BOOKLET: render("site/booklet.html.j2", sheets=sheets),
    }
