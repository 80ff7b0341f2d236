"""Messages between the grader and a worker. A reply is plain data, and none of it is trusted."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any, get_args

import numpy as np

from grader.calls import Answer, Answers
from grader.running.faults import Fault, Kind, MachineError
from grader.running.limits import MIB, MOST_NUMBERS
from grader.running.solvers import is_solver

# A message is the sizes of its two parts, a JSON object, then raw bytes.
SIZES = struct.Struct("<QQ")
_LARGEST_HEADER = 2 * MIB
_MOST_DIMENSIONS = 16

Header = dict[str, Any]


class GarbledError(Exception):
    """What came from a worker is not a reply."""


def pack(header: Header, payload: bytes = b"") -> bytes:
    text = json.dumps(header).encode()
    return SIZES.pack(len(text), len(payload)) + text + payload


def holds_reply(received: bytearray) -> bool:
    """Whether a whole message has come. One that would be too large is refused at once."""
    if len(received) < SIZES.size:
        return False
    header_size, payload_size = map(int, SIZES.unpack_from(received))
    if header_size > _LARGEST_HEADER or payload_size > 8 * MOST_NUMBERS:
        raise GarbledError
    return len(received) >= SIZES.size + header_size + payload_size


def take_reply(received: bytearray) -> tuple[Header, bytes] | None:
    """Remove the first message from `received`, if all of it is there."""
    if not holds_reply(received):
        return None
    header_size, payload_size = SIZES.unpack_from(received)
    middle = SIZES.size + header_size
    try:
        header = json.loads(received[SIZES.size : middle])
    except (ValueError, RecursionError) as error:
        raise GarbledError from error
    if not isinstance(header, dict):
        raise GarbledError
    payload = bytes(received[middle : middle + payload_size])
    del received[: middle + payload_size]
    return header, payload


def pack_outcome(outcome: Sequence[Answer] | Fault, **more: object) -> bytes:
    if isinstance(outcome, Fault):
        return pack({"fault": asdict(outcome)})
    shapes = (None if answer is None else answer.shape for answer in outcome)
    runs = [[len(list(run)), shape] for shape, run in groupby(shapes)]
    header = {"runs": runs, "solver": outcome.solver if isinstance(outcome, Answers) else ""}
    return pack(header | more, b"".join(a.tobytes() for a in outcome if a is not None))


def unpack_outcome(header: Header, payload: bytes, calls: int) -> list[Answer] | Fault:
    """Exactly one answer for each of the `calls`, or a fault."""
    if "fault" in header:
        return unpack_fault(header["fault"], calls)
    runs = header.get("runs")
    if not isinstance(runs, list) or len(payload) % 8:
        raise GarbledError
    numbers = np.frombuffer(payload, np.float64).copy()
    answers = Answers()
    if is_solver(header.get("solver")):
        answers.solver = header["solver"]
    for run in runs:
        match run:
            case [count, None] if _within(count, calls - len(answers)):
                answers += [None] * count
            case [count, list(shape)] if _within(count, calls - len(answers)) and _is_shape(shape):
                size = count * math.prod(shape)
                if size > numbers.size:
                    raise GarbledError
                block, numbers = numbers[:size].reshape(count, *shape), numbers[size:]
                answers += [block[row, ...] for row in range(count)]
            case _:
                raise GarbledError
    if len(answers) != calls or numbers.size:
        raise GarbledError
    return answers


def unpack_fault(fields: object, calls: int) -> Fault:
    try:
        fault = Fault(**fields)  # type: ignore[arg-type]
    except TypeError as error:
        raise GarbledError from error
    if (
        fault.kind in get_args(Kind)
        and all(isinstance(text, str) for text in (fault.subject, fault.detail, fault.code))
        and all(_within(number, 10**9) for number in (fault.cell, fault.line))
        and (fault.call is None or _within(fault.call, calls - 1))
    ):
        if (fault.kind, fault.subject) == ("grader", "disk"):
            raise MachineError(fault.detail)
        return fault
    raise GarbledError


def describe_exit(status: int) -> str:
    return f"signal {-status}" if status < 0 else f"status {status}"


def _within(number: object, most: int) -> bool:
    return type(number) is int and 0 <= number <= most


def _is_shape(shape: list[Any]) -> bool:
    return (
        len(shape) <= _MOST_DIMENSIONS
        and all(_within(length, MOST_NUMBERS) for length in shape)
        and math.prod(filter(None, shape)) <= MOST_NUMBERS
    )
