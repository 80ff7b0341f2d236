"""What works on a student's own machine, but not where marks are given."""

import os
import re
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.running.faults import LONGEST_TEXT, Fault, place_of
from grader.running.limits import LEAST_MEMORY, MIB

_STARTS = ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile")
_CONNECTS = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname")
_SYSTEM = ("/dev", "/proc", "/sys", "/etc", "/usr", "/lib", "/System", "/Library", "C:\\Windows")


class Watch:
    """Sees what an unconfined submission does, and changes nothing."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._scratch = Path.cwd()
        installed = (sys.prefix, sys.base_prefix, *sys.path, *_SYSTEM)
        self._open_to_all = [Path(folder).resolve() for folder in installed]
        self._seen: Fault | None = None
        self._at_first = self._peak = _peak_memory()
        sys.addaudithook(self._audit)

    def take(self) -> Fault | None:
        """The first hazard since this was last asked."""
        seen, self._seen = self._seen, None
        before, self._peak = self._peak, _peak_memory()
        if self._peak > before and self._peak - self._at_first > LEAST_MEMORY:
            return seen or Fault("memory", str((self._peak - self._at_first) // MIB))
        return seen

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._seen:
            return
        if event in _STARTS:
            self._note(Fault("process"))
        elif event in _CONNECTS:
            self._note(Fault("network"))
        elif event == "open" and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            # Libraries keep their settings and caches in hidden folders.
            hidden = any(part.startswith(".") for part in path.parts)
            if not hidden and not any(map(path.is_relative_to, self._open_to_all)):
                self._note(Fault("file", str(path)[-LONGEST_TEXT:]))

    def _note(self, hazard: Fault) -> None:
        stack = list(traceback.walk_stack(sys._getframe()))
        for frame, _ in stack:
            if frame.f_globals is self._namespace:
                break
            # An installed library that looks around as it loads does without, if it has to.
            home = Path(frame.f_code.co_filename)
            if frame.f_code.co_name == "<module>" and not home.is_relative_to(self._scratch):
                return
        place = place_of(reversed(stack), self._namespace)
        self._seen = replace(place, kind=hazard.kind, subject=hazard.subject)


def _peak_memory() -> int:
    """In bytes. Linux limits what is reserved, which other systems do not tell."""
    with suppress(OSError):
        if peak := re.search(rb"VmPeak:\s*(\d+)", Path("/proc/self/status").read_bytes()):
            return 1024 * int(peak[1])
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    import psutil

    return int(getattr(psutil.Process().memory_info(), "peak_wset", 0))
