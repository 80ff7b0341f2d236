import os
import tempfile
import zipfile
from dataclasses import astuple
from pathlib import Path

import pytest
from archives import write_tree, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom import file_entries, uploads
from grader.classroom.file_names import version
from grader.classroom.roster import read_roster
from grader.errors import UnusableInputError

CODE = "x = 1\n"


def roster_in(folder, files, kind="zip"):
    (folder / "scratch").mkdir()
    if kind == "folder":
        return read_roster(write_tree(folder / "class", files), folder / "scratch")
    (folder / "class.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
    return read_roster(folder / "class.zip", folder / "scratch")


def listing(roster):
    return {one.name: [upload.name for upload in one.uploads] for one in roster.students}


def faults(roster):
    return {u.name: u.fault for one in roster.students for u in one.uploads if u.fault}


LAYOUTS = {
    "folders": (
        {"a/x.py": CODE, "b [2] 学生/hw/y.ipynb": "{}", "c/": ""},
        {"a": ["x.py"], "b [2] 学生": ["hw/y.ipynb"], "c": []},
    ),
    "moodle folders": (
        {
            "Student A_11_assignsubmission_file_/x.py": CODE,
            "Student A_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "Student A_12_assignsubmission_file/sub/x.py": CODE,
        },
        {"Student A_11": ["x.py", "onlinetext.html"], "Student A_12": ["sub/x.py"]},
    ),
    "moodle flat": (
        {"Étudiant B_7_assignsubmission_file_my_work_1_2_x.py": CODE},
        {"Étudiant B_7": ["my_work_1_2_x.py"]},
    ),
    "canvas": (
        {
            "studenta_101_9001_x.py": CODE,
            "studenta_101_9002_tp_1_2_x.py": CODE,
            "studentb_LATE_102_9003_x-1.py": CODE,
            "studentc_103_text.html": "",
            "group2_104_9004_x.py": CODE,
        },
        {
            "group2_104": ["x.py"],
            "studenta_101": ["x.py", "tp_1_2_x.py"],
            "studentb_102": ["x-1.py"],
            "studentc_103": ["text.html"],
        },
    ),
    "canvas anonymous": (
        {"anon_Ab3dE_9001_x.py": CODE, "LATE_anon_12345_9002_x.py": CODE},
        {"anon_12345": ["x.py"], "anon_Ab3dE": ["x.py"]},
    ),
    "canvas groups and scripts": (
        {
            "विद्यार्थी_17_5203_work.py": CODE,
            "विद्यार्थी_17_5204_20231234_more.py": CODE,
            "team_3_18_5205_work.py": CODE,
            "td_2_1_19_5206_work.py": CODE,
            "td_2_2_LATE_20_5207_work.py": CODE,
            "promo_2026_101_21_5208_1_2_x.py": CODE,
        },
        {
            "विद्यार्थी_17": ["work.py", "20231234_more.py"],
            "team_3_18": ["work.py"],
            "td_2_1_19": ["work.py"],
            "td_2_2_20": ["work.py"],
            "promo_2026_101_21": ["1_2_x.py"],
        },
    ),
    "canvas groups alone": (
        {"team_12_104_9004_x.py": CODE, "team_13_105_9005_x.py": CODE, "td_2_1_19_9006_x.py": CODE},
        {"team_12_104": ["x.py"], "team_13_105": ["x.py"], "td_2_1_19": ["x.py"]},
    ),
    "files that look like Canvas's": (
        {"tp_1_2_ann.py": CODE, "tp_1_2_bob.py": CODE, "2026_10_11_cy.py": CODE},
        {name: [f"{name}.py"] for name in ("tp_1_2_ann", "tp_1_2_bob", "2026_10_11_cy")},
    ),
    "blackboard": (
        {
            "HW_1_20231234_attempt_2026-10-01-10-00-00.txt": "",
            "HW_1_20231234_attempt_2026-10-01-10-00-00_x.py": CODE,
            "HW_1_20231234_attempt_2026-10-02-09-00-00_y.py": CODE,
            "HW_1_a_doe_Tentative_2026-10-01-10-00-00_x.py": CODE,
            "HW_1_b_doe_attempt_2026-10-01-10-00-00.txt": "",
        },
        {"20231234": ["attempt (2)/y.py", "attempt (1)/x.py"], "a_doe": ["x.py"], "b_doe": []},
    ),
    "blackboard, one student": (
        {
            "HW_1_a_doe_attempt_2026-10-01-10-00-00.txt": "Name: Student A (a_doe)\r\nAssignment:",
            "HW_1_a_doe_attempt_2026-10-01-10-00-00_x.py": CODE,
        },
        {"a_doe": ["x.py"]},
    ),
    "brightspace": (
        {
            "index.html": "",
            "11-70 - Student A - Oct 1, 2026 1205 AM/first.py": CODE,
            "11-70 - Student A - Oct 1, 2026 900 AM/second.py": CODE,
            "11-70 - Student A - Oct 1, 2026 100 PM/third.py": CODE,
            "12-70 - Student A - 9 août 2026 21 h 00 - hw - 2026.py": CODE,
            "12-70 - Student A - 10 déc. 2026 0800 - new.py": CODE,
        },
        {
            "Student A_11": [
                "attempt (3)/third.py",
                "attempt (2)/second.py",
                "attempt (1)/first.py",
            ],
            "Student A_12": ["attempt (2)/new.py", "attempt (1)/hw - 2026.py"],
        },
    ),
    "a class in two folders": (
        {"export/week 1/a/x.py": CODE, "export/week 1/b/x.py": CODE, "notes.txt": ""},
        {"a": ["x.py"], "b": ["x.py"]},
    ),
    "earlier output folders": (
        {"a/x.py": CODE, "out/v1/seed.txt": "", "out/v2/feedback/a.html": ""}
        | {f"out/v2/{name}": "" for name in ("seed.txt", "results.json", "grades.csv")},
        {"a": ["x.py"]},
    ),
    "control characters": (
        {"a\x1b[2J/x\n.py": CODE, "b\u202e/x.py": CODE},
        {r"a\x1b[2J": [r"x\n.py"], r"b\u202e": ["x.py"]},
    ),
    "a download in its folder": (
        {"submissions/a_1_2_x.py": CODE, "submissions/b_3_4_x.py": CODE},
        {"a_1": ["x.py"], "b_3": ["x.py"]},
    ),
    "nested zips": (
        {"a/work.ZIP": zipped({"in/more.zip": zipped({"x.py": CODE})}), "b.zip": zipped({})},
        {"a": ["work.ZIP/in/more.zip/x.py"], "b": []},
    ),
    "clutter": (
        {
            "a/x.py": CODE,
            "a/._x.py": b"\0\5",
            "a/.ipynb_checkpoints/x-checkpoint.ipynb": "{}",
            "a/env/lib/site-packages/y.py": CODE,
            "__MACOSX/a/._x.py": b"\0\5",
            ".DS_Store": "",
            "b/.DS_Store": "",
        },
        {"a": ["x.py"], "b": []},
    ),
    "a class of one": ({"a/x.py": CODE, "a/old/x.py": CODE}, {"a": ["old/x.py", "x.py"]}),
    "a file each, in a folder": (
        {f"week 1/{name}.py": "def f(x): ..." for name in ("hw_a", "hw_b", "hw_c")},
        {name: [f"{name}.py"] for name in ("hw_a", "hw_b", "hw_c")},
    ),
    "one student's versions": (
        {f"a/{name}.py": "def f(x): ..." for name in ("hw (2)", "hw", "hw_final")},
        {"a": ["hw (2).py", "hw.py", "hw_final.py"]},
    ),
    "the folder that start wrote": (
        {"a/x.py": CODE, "a/rectoverso.toml": "", "a/rectoverso-plan.toml": ""},
        {"a": ["x.py"]},
    ),
    "a file each": ({"a.py": CODE, "b.ipynb": "{}"}, {"a": ["a.py"], "b": ["b.ipynb"]}),
}


@pytest.mark.parametrize("kind", ["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_everyone_is_listed_with_their_files(tmp_path, layout, kind):
    files, expected = LAYOUTS[layout]
    assert listing(roster_in(tmp_path, files, kind)) == expected


def test_a_zipped_class_folder_is_opened(tmp_path):
    roster = roster_in(tmp_path, {"week 1/a/x.py": CODE, "week 1\\b\\x.py": CODE})
    assert listing(roster) == {"a": ["x.py"], "b": ["x.py"]}
    assert roster.students[0].uploads[0].origin.endswith("class.zip/week 1/a/x.py")


def test_canvas_tells_who_was_late(tmp_path):
    roster = roster_in(tmp_path, {"a_1_5_x.py": CODE, "b_LATE_2_6_x.py": CODE})
    assert [one.late for one in roster.students] == [False, True]


def test_each_platform_says_who_a_student_is(tmp_path):
    names = [
        "Student A_7_assignsubmission_file_x.py",
        "studentb_LATE_17_5203_x.py",
        "PS_1_s003_attempt_2026-10-01-10-00-00_x.py",
        "11-70 - Student D - Oct 1, 2026 900 AM - x.py",
        "studentb_17/x.py",
    ]
    students = roster_in(tmp_path, dict.fromkeys(names, CODE)).students
    assert {one.name: astuple(one.identity) for one in students} == {
        "Student A_7": ("moodle", "7", "Student A", False),
        "studentb_17": ("canvas", "17", "studentb", True),
        "s003": ("blackboard", "s003", "", False),
        "Student D_11": ("brightspace", "11", "Student D", False),
        "studentb_17~2": ("folder", "", "studentb_17", False),
    }


def test_a_download_among_folders_is_not_marked_as_one_student(tmp_path):
    section = zipped({"ann_17_5203_x.py": CODE, "bob_18_5204_x.py": CODE})
    roster = roster_in(tmp_path, {"section.zip": section, "cy/cy_19_5205_x.py": CODE})
    assert [[bool(u.copy) for u in one.uploads] for one in roster.students] == [[True], [False]]
    assert "several students" in roster.students[1].uploads[0].fault


def test_files_outside_any_folder_are_named(tmp_path):
    roster = roster_in(tmp_path, {"a/x.py": CODE, "list.csv": "", "b.py": CODE})
    assert [remark.split()[0] for remark in roster.remarks] == ["b.py", "list.csv"]


@pytest.mark.parametrize("name", ["x-1.py", "x (1).py", "x(1).py"])
def test_a_counter_marks_a_later_version(name):
    assert version((name,)) == (("x.py",), (1,))


@pytest.mark.parametrize("name", ["x.PY", "x.py.txt", "x.ipynb.json"])
def test_a_changed_suffix_is_still_code(tmp_path, name):
    (upload,) = roster_in(tmp_path, {f"a/{name}": CODE}).students[0].uploads
    assert upload.copy.name == name.lower().removesuffix(".txt").removesuffix(".json")


def test_bad_zips_cost_only_their_owners(tmp_path):
    deep = zipped({"x.py": CODE})
    for _ in range(uploads.MAX_NESTING):
        deep = zipped({"z.zip": deep})
    files = {
        "a/cut.zip": zipped({"x.py": CODE})[:-9],
        "b/empty.zip": "",
        "c/z.zip": deep,
        "d/odd.zip": zipped({"x.py": CODE}, zipfile.ZIP_BZIP2),
        "e/x.py": CODE,
    }
    roster = roster_in(tmp_path, files)
    causes = ["cannot be read", "cannot be read", "levels deep", "Deflate"]
    assert all(c in fault for c, fault in zip(causes, faults(roster).values(), strict=True))
    assert roster.students[-1].uploads[0].copy.read_text() == CODE


def test_a_path_that_climbs_stays_its_owner_s(tmp_path):
    inner = zipped({"../../b/y.py": CODE, f"{tmp_path}/z.py": CODE})
    roster = roster_in(tmp_path, {"a/../b/x.py": CODE, "a/w.zip": inner, "b/": ""})
    assert listing(roster)["b"] == []
    assert set(faults(roster)) == {"b/x.py", "w.zip/b/y.py"}
    assert {path.name for path in tmp_path.iterdir()} == {"class.zip", "scratch"}


def test_links_and_pipes_are_not_read(tmp_path):
    write_tree(tmp_path, {"solutions/x.py": CODE, "class/a/": ""})
    (tmp_path / "class/a/x.py").symlink_to(tmp_path / "solutions/x.py")
    (tmp_path / "class/a/all").symlink_to(tmp_path / "solutions")
    os.mkfifo(tmp_path / "class/a/pipe.py")
    assert set(faults(roster_in(tmp_path, {}, "folder"))) == {"x.py", "all", "pipe.py"}


@pytest.mark.parametrize(
    ("module", "limit", "value", "cause"),
    [
        (uploads, "LARGEST_FILE", 100, "over the limit"),
        (uploads, "MAX_STUDENT_BYTES", 3000, "once unpacked"),
        (uploads, "MAX_STUDENT_FILES", 3, "limit of 3 files"),
        (file_entries, "MAX_ZIP_ENTRIES", 3, "limit of 3 entries"),
        (file_entries, "_MAX_INDEX_BYTES", 200, "entries"),
    ],
)
def test_a_limit_costs_only_the_student_past_it(tmp_path, monkeypatch, module, limit, value, cause):
    monkeypatch.setattr(module, limit, value)
    large = zipped({f"{number}.py": "#" * 1000 for number in range(5)})
    first, second = roster_in(tmp_path, {"a/w.zip": large, "b/x.py": CODE}).students
    assert cause in first.uploads[-1].fault
    assert second.uploads[0].copy.read_text() == CODE


@pytest.mark.parametrize(
    ("module", "limit"), [(file_entries, "MAX_ZIP_BYTES"), (uploads, "MAX_CLASS_BYTES")]
)
def test_a_class_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(UnusableInputError, match=r"class\.zip: .* MB"):
        roster_in(tmp_path, {"a/x.py": CODE})


@pytest.mark.parametrize(("content", "cause"), [(b"Rar!", "not a zip"), ({}, "no submission")])
def test_an_unusable_class_is_refused(tmp_path, content, cause):
    with pytest.raises(UnusableInputError, match=cause):
        roster_in(tmp_path, content)


@st.composite
def damaged_zips(draw):
    content = bytearray(zipped({"é/x.py": CODE * 9, "b/w.zip": zipped({"y.ipynb": "{}"})}))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(content)))
        patch = draw(st.binary(min_size=1, max_size=4) | st.just(b"\xff" * 4))
        content[start : start + draw(st.sampled_from([len(patch)] * 5 + [0, 30]))] = patch
    return bytes(content)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(damaged_zips())
def test_a_damaged_zip_never_stops_the_class(content):
    with tempfile.TemporaryDirectory() as folder:
        roster = roster_in(Path(folder), {"a/w.zip": content, "b/x.py": CODE})
        assert [one.name for one in roster.students] == ["a", "b"]
        assert roster.students[1].uploads[0].copy.read_text() == CODE


PIECES = ["..", "/", "\\", "C:", "a", "é", " ", "\n", ".py", ".zip", "_1_2_", ".", "x" * 300]
NAMES = st.lists(st.sampled_from([*PIECES, "_assignsubmission_file_"]), min_size=1, max_size=6)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(NAMES.map("".join), max_size=4))
def test_no_name_leads_out_of_the_scratch_folder(names):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        roster = roster_in(folder, dict.fromkeys([*names, "y/x.py", "z/x.py"], CODE))
        copies = {u.copy for one in roster.students for u in one.uploads if u.copy}
        assert {copy.resolve().parent.parent for copy in copies} == {folder.resolve() / "scratch"}
        assert {"y", "z"} <= listing(roster).keys()
