"""The few system calls that Python does not wrap."""

import ctypes
import os
import signal
import struct
from contextlib import suppress
from typing import BinaryIO

_LIBC = ctypes.CDLL(None, use_errno=True)

_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_CLOSE_RANGE = 436  # on every architecture
_CLOSE_ON_EXEC = 1
_CAPABILITY_VERSION_3 = 0x20080522


def libc(function: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    result: int = getattr(_LIBC, function)(*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{function}: {os.strerror(number)}")
    return result


def die_with_parent(parent: int) -> None:
    libc("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


def close_from(first: int) -> None:
    """Some builds of `os.closerange` try every number up to `ulimit -n`, which may be 2³⁰."""
    try:
        libc("syscall", _CLOSE_RANGE, first, 2**32 - 1, 0)
    except OSError:
        for descriptor in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
            if descriptor >= first:
                with suppress(OSError):
                    os.close(descriptor)


def memory_file() -> BinaryIO:
    """A temporary file that a full disk does not prevent. conda's Python lacks `memfd_create`."""
    return os.fdopen(libc("memfd_create", b"rectoverso", _CLOSE_ON_EXEC), "w+b")


def give_up_privileges() -> None:
    """Drop every capability, root's too, for good."""
    libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    libc("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))


def load_filter(program: bytes, listening_through: int | None = None) -> int:
    """With the number of the `seccomp` call, gives the descriptor that held calls wait on."""
    instructions = ctypes.create_string_buffer(program, len(program))
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    if listening_through is not None:
        return libc("syscall", listening_through, _SET_MODE_FILTER, _NEW_LISTENER, header)
    return libc("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, header, 0, 0)
