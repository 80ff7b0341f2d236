"""A plot that cannot be made is left out: verdicts and figures stand without it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from grader.errors import NumericalError
from grader.pictures.caller import NoPlotError

LOG = logging.getLogger(__name__)


@contextmanager
def dispensable() -> Iterator[None]:
    """Even a bug of ours must cost no mark. It is logged, and the tests fail on that log."""
    try:
        yield
    except (NoPlotError, NumericalError):
        pass
    except Exception:
        LOG.debug("A plot is left out for an unforeseen reason.", exc_info=True)
