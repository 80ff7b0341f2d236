"""Reading and filling the platforms' own files."""

import csv
import io

import pytest

from grader.classroom.gradebook import read_gradebook
from grader.classroom.spreadsheet import number
from grader.errors import UnusableInputError

ENGLISH = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",Comments
"Participant 17","Zoé A",a@example.org,Submitted,,20.00,Yes,"Two
lines, kept"
"Participant 5","Student B",b@example.org,"No submission",3.00,20.00,Yes,
"""
GERMAN = """\
ID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert
Teilnehmer/in17;Zoé A;5;Abgegeben;;20,00;Ja;-
Teilnehmer/in5;Student B;17;Keine Abgabe;3,5;20,00;Ja;-
"""
JAPANESE = """\
ID,フルネーム,状態,評点,最大評点,変更可
参加者17,Zoé A,済,,20,Yes
参加者5,Student B,未,,20,Yes
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,Week 1 (41),Week 2 (42),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,20.00,(read only)
Zoé A,17,za,S1,4.00,,40
Student B,5,sb,S1,,EX,
"Student, Test",99,,S1,,,
"""


def opened(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "grades.csv"
    path.write_bytes(content.encode(encoding))
    return read_gradebook(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "name", "row", "index"),
    [(ENGLISH, None, 1, 4), (GERMAN, None, 1, 4), (JAPANESE, None, 1, 3), (CANVAS, "week 2", 3, 5)],
)
def test_one_cell_is_filled_and_no_other_changes(tmp_path, encoding, text, name, row, index):
    gradebook = opened(tmp_path, text, encoding)
    assert [(one.id, one.name) for one in gradebook.students] == [
        ("17", "Zoé A"),
        ("5", "Student B"),
    ]
    filled = gradebook.filled(gradebook.mark_column(name), {gradebook.students[0]: 2 / 3})
    before, after = (
        list(csv.reader(io.StringIO(one), delimiter=";" if text is GERMAN else ","))
        for one in (text, filled.decode("utf-8-sig"))
    )
    before[row][index] = "13.33"
    assert after == before


def test_an_excused_student_stays_excused(tmp_path):
    gradebook = opened(tmp_path, CANVAS)
    assert b"S1,,EX," in gradebook.filled(gradebook.mark_column("42"), {gradebook.students[1]: 1})


def test_a_title_and_blank_rows_change_nothing(tmp_path):
    gradebook = opened(tmp_path, f"sep=;\nWeek 1;;;;;;;\n\n{GERMAN};;;;;;;\n")
    assert [one.id for one in gradebook.students] == ["17", "5"]
    assert gradebook.table.header[gradebook.mark_column().index] == "Bewertung"


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (CANVAS, None, r"--column with one of:\n  Week 1 \(41\)\n  Week 2 \(42\)$"),
        (CANVAS, "Week 3", "'Week 3' does not name one column"),
        (CANVAS, "Current Score", "no single number"),
        (CANVAS.replace("Points Possible", ""), "41", "Points Possible"),
        (ENGLISH.replace("20.00", "Pass").replace("Maximum grade", "Scale"), None, "on a scale"),
        (ENGLISH.replace("Participant 5", "Participant 17"), None, "rows 2 and 3 have the same id"),
        (ENGLISH.replace('kept"', "kept"), None, "row 2: a quotation mark"),
        ("student,name,email\ns001,A,a@example.org\n", None, "neither Moodle"),
        ("PK\x03\x04", None, "workbook"),
    ],
)
def test_a_doubt_is_named(tmp_path, text, name, cause):
    with pytest.raises(UnusableInputError, match=cause):
        opened(tmp_path, text).mark_column(name)


def test_a_legacy_encoding_is_named(tmp_path):
    with pytest.raises(UnusableInputError, match=r"line 2: the encoding.*CSV UTF-8"):
        opened(tmp_path, ENGLISH, "cp1252")


def test_numbers_as_spreadsheets_write_them():
    cells = ["7,5", " 7.50 ", ",5", "1,000.00", "1 000,5", "-1", "", "-", "1 2", "1.5.2027", "nan"]
    assert list(map(number, cells)) == [7.5, 7.5, 0.5, 1000, 1000.5, -1, *[None] * 5]
