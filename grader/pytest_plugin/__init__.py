"""The tests that `pytest_rectoverso` makes of a student's folder."""
