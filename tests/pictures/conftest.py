import logging

import pytest

from grader.pictures.failed_plots import LOG


@pytest.fixture(autouse=True)
def no_hidden_bug(caplog):
    """A plot that our own bug prevents is only logged, so here that log fails the test."""
    caplog.set_level(logging.DEBUG, LOG.name)
    yield
    hidden = [record for record in caplog.get_records("call") if record.name == LOG.name]
    assert not hidden, "\n".join(map(logging.Formatter().format, hidden))
