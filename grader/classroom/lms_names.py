"""Whose a file is, from the name that Moodle, Canvas, Blackboard or Brightspace gave it."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import median_low

from grader.classroom.identity import Identity

# As mod/assign/classes/downloader.php writes it: a folder, or the start of a file's name.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+_?(?P<file>.*)", re.S
)
# The word before the date is "attempt", in the language of whoever downloads.
_BLACKBOARD = re.compile(
    r"(?P<prefix>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>(?:(?! - ).)*20\d\d.*?)(?: - (?P<file>.+))?", re.S
)
# As lib/content_zipper.rb writes what follows the name, which is absent in anonymous grading.
_CANVAS = re.compile(
    r"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5}|[1-9]\d{0,19})_"
    r"(?:(?P<attachment>[1-9]\d{0,19})_(?P<file>.+)|(?P<typed>text\.html|link\.html))",
    re.S,
)
_CANVAS_NAME = re.compile(r"[\w\x80-\U0010ffff]*")  # `\w` alone lacks combining marks
_MONTHS = (
    *("jan", "f[eé][bv]", "mar", "a[pv]r", "ma[yi]", "jun|juin"),
    *("jul|juil", "aug|ao[uû]", "sep", "oct", "nov", "d[eé]c"),
)
_CLOCK = re.compile(r"(\d{1,2})[\W_h]*(\d\d)\s*(?:([ap])\.?m\.?)?$")


@dataclass(frozen=True)
class Owner:
    identity: Identity
    file: str = ""  # what the student called it; empty for a folder or a platform's receipt
    date: str = ""  # of the attempt, as written
    time: tuple[int, ...] = ()  # the same, to sort by; empty if it cannot be read
    plausible: bool = True  # false if the name may fit the pattern by chance


def lms_owners(
    files: Collection[str], folders: Collection[str], receipts: Mapping[str, str] | None = None
) -> dict[str, Owner]:
    """The owners of names that lie side by side. `receipts` holds the start of each .txt file."""
    owners = {
        name: owner for name in (*files, *folders) if (owner := _moodle(name) or _brightspace(name))
    }
    owners |= _blackboard([name for name in files if name not in owners], receipts or {})
    return owners | _canvas([name for name in files if name not in owners])


def is_receipt(name: str) -> bool:
    """The text that Blackboard adds to each attempt."""
    return bool((found := _BLACKBOARD.fullmatch(name)) and not found["file"])


def _moodle(name: str) -> Owner | None:
    found = _MOODLE.fullmatch(name)
    return found and Owner(Identity("moodle", found["id"] or "", found["name"]), found["file"])


def _brightspace(name: str) -> Owner | None:
    if not (found := _BRIGHTSPACE.fullmatch(name)):
        return None
    identity = Identity("brightspace", found["id"], found["name"])
    return Owner(identity, found["file"] or "", found["date"], _brightspace_time(found["date"]))


def _brightspace_time(date: str) -> tuple[int, ...]:
    """Such as "Oct 1, 2026 900 AM", "1 oct. 2026 21 h 00" or "2026-10-01 2100"."""
    date = date.lower()
    if not (clock := _CLOCK.search(date)):
        return ()
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
    day = date[: clock.start()]
    numbers = sorted(map(int, re.findall(r"\d+", day)), reverse=True)
    months = [number for number, start in enumerate(_MONTHS, 1) if re.search(rf"\b({start})", day)]
    if iso := re.match(r"(\d{4})-(\d\d)-(\d\d)", day):
        return (*map(int, iso.groups()), hour, int(clock[2]))
    if len(numbers) == 2 and len(months) == 1:
        return numbers[0], months[0], numbers[1], hour, int(clock[2])
    return ()


def _blackboard(names: Collection[str], receipts: Mapping[str, str]) -> dict[str, Owner]:
    """A prefix is ASSIGNMENT_USERNAME, and either may hold underscores."""
    matches = {name: found for name in names if (found := _BLACKBOARD.fullmatch(name))}
    prefixes = sorted({found["prefix"] for found in matches.values()})
    start = os.path.commonprefix(prefixes).rfind("_") + 1  # noqa: RUF071
    identities = {prefix: Identity("blackboard", prefix[start:]) for prefix in prefixes}
    for name, found in matches.items():
        # Its first line is "Name: Full Name (username)".
        line = re.match(r"[^:\n]*:(.*)\((.+)\)", receipts.get(name, ""))
        if line and found["prefix"].endswith(f"_{line[2]}"):
            identities[found["prefix"]] = Identity("blackboard", line[2], line[1].strip())
    return {
        name: Owner(
            identities[found["prefix"]],
            found["file"] or "",
            found["date"],
            tuple(map(int, found["date"].split("-"))),
        )
        for name, found in matches.items()
    }


@dataclass(frozen=True)
class _Reading:
    """One way to cut a Canvas name. A group's name and a file's can both hold numbers."""

    owner: Owner
    attachment: int  # 0 for a typed answer

    @property
    def student(self) -> Identity:
        return replace(self.owner.identity, late=False)


def _canvas_readings(name: str) -> Iterator[_Reading]:
    for cut in (0, *(found.end() for found in re.finditer("_", name))):
        found, student = _CANVAS.fullmatch(name, cut), name[: max(cut - 1, 0)]
        if not found or not _CANVAS_NAME.fullmatch(student) or student.endswith("LATE"):
            continue
        anonymous = not found["id"].isdigit()
        if anonymous != (cut == 0) or student in ("anon", "LATE_anon"):
            continue
        attachment = int(found["attachment"] or 0)
        # A server numbers more files than people, and more people than a course has groups.
        plausible = anonymous or not attachment or 10 <= int(found["id"]) < attachment >= 100
        if plausible or not student.isdigit():
            identity = Identity("canvas", found["id"], student, bool(found["late"]))
            owner = Owner(identity, found["file"] or found["typed"], plausible=plausible)
            yield _Reading(owner, attachment)


def _canvas(names: Collection[str]) -> dict[str, Owner]:
    readings = {name: found for name in names if (found := list(_canvas_readings(name)))}
    # Files handed in for one assignment have distinct numbers of about the same size.
    sure = [one.attachment for one, *others in readings.values() if one.attachment and not others]
    typical = median_low(sure or [0])
    uses = Counter(one.attachment for found in readings.values() for one in found)
    namesakes = Counter(
        student.name for student in {one.student for found in readings.values() for one in found}
    )

    def doubts(one: _Reading) -> tuple[bool, ...]:
        return (
            not one.owner.identity.late,
            bool(typical and one.attachment and not 1 / 3 < one.attachment / typical < 3),
            not one.owner.plausible,
            bool(one.attachment and uses[one.attachment] > 1),
            namesakes[one.student.name] > 1,
        )

    by_student: dict[Identity, dict[str, _Reading]] = defaultdict(dict)
    for name, found in readings.items():
        best = min(found, key=doubts)
        by_student[best.student][name] = best
    return {
        name: one.owner
        for files in by_student.values()
        if not _merely_alike(list(files.values()), alone=len(by_student) == 1)
        for name, one in files.items()
    }


def _merely_alike(files: list[_Reading], *, alone: bool) -> bool:
    """Such as hw_1_2_ann.py and hw_1_2_bob.py, which are two students and not Canvas's doing."""
    repeated = len({one.attachment for one in files}) < len(files)
    return len(files) > 1 and (alone or repeated) and not any(one.owner.plausible for one in files)
