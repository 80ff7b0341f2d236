"""The process that runs one submission. Whatever it holds, the submission can read."""

import json
import marshal
import os
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, BinaryIO, NoReturn

from grader.calls import Answer
from grader.running import generators  # noqa: F401 (a confined worker could not import it later)
from grader.running.calling import call_each, generators_kept, seed_global_generators
from grader.running.editing import LocalEditor
from grader.running.faults import Fault, fault_from
from grader.running.hazards import Watch
from grader.running.remote_editing import EditingService
from grader.running.surroundings import new_main_module
from grader.running.wire import SIZES, Header, pack, pack_outcome

_OUT_OF_MEMORY = pack_outcome(Fault("memory"))


def serve(requests: BinaryIO, replies: BinaryIO) -> NoReturn:
    """Answer requests until the grader hangs up."""
    pid = os.getpid()

    def send(message: bytes) -> None:
        if os.getpid() != pid:  # the submission forked
            os._exit(0)
        replies.write(message)
        replies.flush()

    try:
        send(pack({"ready": pid}))
        operations = _Operations()
        while sizes := requests.read(SIZES.size):
            header, payload = map(requests.read, SIZES.unpack(sizes))
            name, options = json.loads(header)
            for reply in getattr(operations, name)(payload, **options):
                send(reply)
    except MemoryError:
        send(_OUT_OF_MEMORY)
    finally:
        os._exit(0)  # no thread or exit handler of the submission may hold the process


class _Operations:
    """Each public method is one kind of request, and yields its replies."""

    def __init__(self) -> None:
        self._namespace: dict[str, Any] = {}
        self._watch: Watch | None = None

    def open(self, payload: bytes, name: str, mentions: list[str], watch: bool) -> Iterator[bytes]:
        sources, files = marshal.loads(payload)
        try:
            self._namespace = new_main_module(name, sources, files, mentions)
        except OSError as error:
            yield pack_outcome(fault_from(error, None))
            return
        self._watch = Watch(self._namespace) if watch else None
        seed_global_generators()
        yield pack({})

    def run(self, payload: bytes) -> Iterator[bytes]:
        """One reply for each top-level statement."""
        for bytecode in marshal.loads(payload):
            fault = None
            try:
                exec(marshal.loads(bytecode), self._namespace)
            except BaseException as error:
                fault = fault_from(error, self._namespace)
            yield pack({"fault": fault and asdict(fault), **self._hazard()})

    def call(self, payload: bytes, function: str, parameters: list[str]) -> Iterator[bytes]:
        with generators_kept():  # for the statements that are still to run
            outcome = _outcome(self._namespace, function, parameters, payload)
        yield pack_outcome(outcome, **self._hazard())

    def edit(
        self,
        payload: bytes,
        function: str,
        parameters: list[str],
        proposal: int | None,
        seconds: float,
    ) -> Iterator[bytes]:
        if proposal is None:
            editor = LocalEditor(self._namespace, function, parameters, generators_kept)
            self._editing = EditingService(editor)
        yield self._editing.reply(payload, proposal, seconds)
        self._hazard()  # what an edit does is not the student's doing

    def _hazard(self) -> Header:
        hazard = self._watch.take() if self._watch else None
        return {"hazard": asdict(hazard)} if hazard else {}


def _outcome(
    namespace: dict[str, Any], name: str, parameters: Sequence[str], payload: bytes
) -> Sequence[Answer] | Fault:
    try:
        calls = pickle.loads(payload)
    except (ImportError, OSError) as error:
        return Fault("grader", detail=f"an argument needs more than NumPy and SciPy: {error}")
    try:
        return call_each(namespace, name, calls, parameters)
    except KeyboardInterrupt as error:  # no keyboard reaches a worker
        return fault_from(error, namespace)
