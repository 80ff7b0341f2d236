"""What a graded student reads. It is given neither the seed nor a solution."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from grader.bank.assignment import Assignment, Selection
from grader.bank.wording import Wording
from grader.classroom.reports import StudentReport, WrittenMark
from grader.display.credits import credit
from grader.display.mathematics import to_html
from grader.display.rendering import render
from grader.language import current_language
from grader.outputs.written_answers import Answer, own_words, prompts
from grader.results.result import Result


@dataclass(frozen=True)
class Sheet:
    """What the pages quote of one exercise. Its formulas are drawn once for a whole class."""

    selection: Selection

    @property
    def id(self) -> str:
        return self.selection.exercise.id

    @cached_property
    def wording(self) -> Wording:
        return self.selection.exercise.wording()

    @cached_property
    def title(self) -> Markup:
        return _inline(self.wording.title)

    @cached_property
    def credit(self) -> str:
        return credit(self.selection.exercise)

    @cached_property
    def asked(self) -> dict[str, Markup]:
        """By the name of a function or of a written answer."""
        texts = {
            name: text for one in self.wording.questions for name, text in one.docstrings.items()
        }
        texts |= {f"written_{one.number}": one.written or "" for one in self.wording.questions}
        return {part.name: _inline(texts.get(part.name, "")) for part in self.selection.parts}

    @cached_property
    def _prompts(self) -> dict[int, list[str]]:
        return prompts(self.selection.exercise)

    def answer(self, student: StudentReport, mark: WrittenMark) -> Answer:
        known = self._prompts[mark.question]
        latest = own_words(student.work.prose.get(mark.item, ""), known)
        earlier = (
            replace(own_words(text, known), earlier_file=name)
            for name, text in student.work.earlier_prose.get(mark.item, {}).items()
        )
        return next((one for one in (latest, *earlier) if one.text), latest)


def sheets(assignment: Assignment) -> list[Sheet]:
    return list(map(Sheet, assignment))


def feedback_page(student: StudentReport, exercises: Iterable[Sheet]) -> str:
    return render("feedback.html.j2", student=student, exercises=exercises, hint=hint_elsewhere)


def hint_elsewhere(result: Result) -> str:
    """The command to type on the student's machine, where the grader's paths mean nothing."""
    language = "" if current_language() == "en" else f" --lang {current_language()}"
    return f"rectoverso hint {result.exercise} {result.question}{language}"


def _inline(markdown: str) -> Markup:
    html = to_html(markdown).strip()
    return Markup(html[3:-4] if html.rfind("<p>") == 0 and html.endswith("</p>") else html)
