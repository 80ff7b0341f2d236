import pytest
from nbgrader_courses import isolate
from routes import Class


def pytest_configure(config):
    # nbgrader's own add_submission warns, with or without us.
    config.addinivalue_line("filterwarnings", "ignore:Object of type <Submitted.*not in session")


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with pytest.MonkeyPatch.context() as patch:
        isolate(patch, folder)
        yield Class(folder)
