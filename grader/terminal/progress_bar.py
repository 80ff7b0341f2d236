"""A progress bar on a terminal, and nothing elsewhere."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_REDRAW_SECONDS = 0.1


def track(items: Iterable[T], /, *, total: int, description: str) -> Iterator[T]:
    if not (total and sys.stderr.isatty()):
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No drawing thread, because the grader forks while the bar is shown.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as progress:
        bar, drawn = progress.add_task(f"{description:10}", total=total), 0.0
        for item in items:
            yield item
            progress.advance(bar)
            if time.monotonic() > drawn + _REDRAW_SECONDS:
                progress.refresh()
                drawn = time.monotonic()
