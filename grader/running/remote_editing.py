"""The two ends of a search for repairs in another process, whose replies are not trusted."""

import io
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from grader.calls import Answer, Arguments, Excerpt, Proposal, Proposals, Search
from grader.edits.search import FAILED
from grader.running.editing import MOST_LINES, LocalEditor
from grader.running.faults import LONGEST_TEXT
from grader.running.wire import GarbledError, Header, pack, pack_outcome, unpack_outcome

# The worker ends a search itself. This much later, it is stuck in a library and is stopped.
_GRACE_SECONDS = 0.2

# Sends the worker's `edit` operation a payload and options, and waits so many seconds.
Exchange = Callable[[bytes, Header, float], tuple[Header, bytes] | None]


class RemoteEditor:
    """An `Editor`. A worker that is lost, or makes no sense, has no more to propose."""

    def __init__(
        self,
        exchange: Exchange,
        pickled: Callable[[Sequence[Arguments]], bytes],
        close: Callable[[], None] = lambda: None,
    ) -> None:
        self._exchange, self._pickled, self._close = exchange, pickled, close
        self._sent: Sequence[Arguments] = ()
        self.spent = 0.0

    def propose(self, calls: Sequence[Arguments], search: Search) -> Proposals:
        header, _ = self._ask(calls, pickle.dumps(search), None, search.seconds)
        try:
            proposals = [_proposal(**one) for one in header["proposals"][: search.most]]
            work, cost = (max(0, float(header[one])) for one in ("work", "cost"))
            trace = _proposal(**header["trace"]) if header["trace"] else None
            return Proposals(proposals, work, cost, trace)
        except (KeyError, TypeError, ValueError):
            return Proposals([], 0, 0)

    def answers(self, proposal: int, calls: Sequence[Arguments], seconds: float) -> list[Answer]:
        try:
            outcome = unpack_outcome(*self._ask(calls, b"", proposal, seconds), len(calls))
        except GarbledError:
            return [FAILED] * len(calls)
        return outcome if isinstance(outcome, list) else [FAILED] * len(calls)

    def close(self) -> None:
        self._close()

    def _ask(
        self, calls: Sequence[Arguments], search: bytes, proposal: int | None, seconds: float
    ) -> tuple[Header, bytes]:
        payload = search + (b"" if calls is self._sent else self._pickled(calls))
        self._sent = calls
        options = {"proposal": proposal, "seconds": seconds}
        reply = self._exchange(payload, options, seconds + _GRACE_SECONDS)
        used = reply[0].get("seconds") if reply else None
        self.spent += max(0, used) if isinstance(used, float) else seconds
        return reply or ({}, b"")


def _proposal(sorts: list[str], excerpts: list[dict[str, Any]], has_choice: object) -> Proposal:
    lines = [Excerpt(**one) for one in excerpts[:MOST_LINES]]
    texts = [*sorts, *(text for one in lines for text in (one.file, *one.pieces))]
    if not (
        0 < len(sorts) <= 2
        and len(texts) < 200
        and all(isinstance(text, str) and len(text) <= LONGEST_TEXT for text in texts)
        and all(type(one.cell) is type(one.line) is int for one in lines)
    ):
        raise ValueError
    return Proposal(sorts, lines, bool(has_choice))


class EditingService:
    """The worker's end. It keeps the last calls, which a search uses many times."""

    def __init__(self, editor: LocalEditor) -> None:
        self._editor = editor
        self._calls: Sequence[Arguments] = ()

    def reply(self, payload: bytes, proposal: int | None, seconds: float) -> bytes:
        start, file = time.process_time(), io.BytesIO(payload)
        search = pickle.load(file) if proposal is None else None
        if file.tell() < len(payload):
            self._calls = pickle.load(file)
        if search:
            found = asdict(self._editor.propose(self._calls, search))
            return pack(found | {"seconds": time.process_time() - start})
        answers = self._editor.answers(proposal or 0, self._calls, seconds)
        return pack_outcome(answers, seconds=time.process_time() - start)
