"""A notebook of ours that asks for no function."""

from nbgrader_courses import EXERCISE, FILE, Notebook, autograde, generate, marks, write_course


def test_a_renamed_proof_is_found_and_a_student_with_no_notebook_is_named(tmp_path):
    course, plan = tmp_path / "course", tmp_path / "plan.toml"
    plan.write_text(f'[{EXERCISE}]\nquestions = ["written_6"]')
    write_course(course, "--plan", plan)
    generate(course)
    notebook = Notebook(course / "release/ps1" / FILE)
    notebook.write("written_6", "Neither does.")
    notebook.save(course / "submitted/a/ps1/Untitled.ipynb")
    notebook.save(course / "submitted/b/ps1/scan.pdf")
    log = autograde(course)["log"]
    graded = marks(course, "a")
    assert graded.to_review == {"written_6"}
    assert graded.notebook["written_6"]["source"] == "Neither does."
    assert "b/ps1: No file answers the assignment" in log
