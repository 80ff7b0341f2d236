"""Signs that students share work. They are shown to the instructor, and change no mark."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.reports import StudentReport

# A mistake that more students make is one that the question invites.
_RARE_COUNT, _RARE_SHARE = 3, 0.03
_LONG_ANSWER = 25  # words: a shorter one may be alike by nature


@dataclass(frozen=True)
class Likeness:
    students: tuple[str, ...]
    files: list[str]  # identical
    answers: list[str]  # written word for word alike
    mistakes: list[str]  # the functions with the same rare wrong values


def likenesses(
    students: Sequence[StudentReport], answers: Mapping[str, Mapping[str, str]]
) -> list[Likeness]:
    """The strongest first. `answers` has each student's own words, by item."""
    files: dict[str, dict[str, str]] = defaultdict(dict)
    mistakes: dict[tuple[str, str], list[str]] = defaultdict(list)
    texts: dict[tuple[str, str], list[str]] = defaultdict(list)
    for student in students:
        for item, answer in answers.get(student.name, {}).items():
            if len(words := answer.split()) >= _LONG_ANSWER:
                texts[item, " ".join(words)].append(student.name)
        for digest, name in student.work.personal.items():
            files[digest][student.name] = name
        for result in student.results:
            if result.likeness and not result.mistake:  # a bank's author foresaw the named ones
                mistakes[result.item, result.likeness].append(student.name)
    found: dict[tuple[str, ...], Likeness] = {}

    def among(names: Sequence[str]) -> Likeness:
        return found.setdefault(tuple(names), Likeness(tuple(names), [], [], []))

    for holders in files.values():
        if len(holders) > 1:
            among(list(holders)).files.extend(dict.fromkeys(holders.values()))
    for (item, _), names in texts.items():
        if len(names) > 1:
            among(names).answers.append(item)
    rare = min(max(_RARE_COUNT, _RARE_SHARE * len(students)), len(students) - 1)
    for (item, _), names in mistakes.items():
        if 1 < len(names) <= rare:
            among(names).mistakes.append(item)
    return sorted(
        found.values(), key=lambda one: (-len(one.files), -len(one.answers), -len(one.mistakes))
    )
