"""The quota of a confined worker, enforced before the disk is touched.

The seccomp filter holds each call that could take room until the grader lets it through. Unlike a
file system of limited size, this needs neither root nor a user namespace.
"""

import errno
import fcntl
import os
import re
import select
import stat
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from grader.running.faults import MachineError
from grader.running.limits import MIB, SCRATCH_BYTES
from grader.running.linux.seccomp import SIZE_ARGUMENT
from grader.running.quota import OverQuotaError, Quota

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_NOTIFICATION, _RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_CONTINUE = 1
_KEPT_FREE = 1 * MIB  # of the disk, for the grader's own files


class WriteGate(Quota):
    """Adds up what is asked for, and measures only when that sum passes the quota."""

    def __init__(self, folder: Path, pid: int, listener: int, names: Mapping[int, str]) -> None:
        super().__init__(folder, pid)
        self.listener = self._listener = listener
        self._names = names
        self._poll = select.poll()
        self._poll.register(listener, select.POLLIN)
        self._bytes = self._count = -1  # at least this much is left

    def answer(self) -> None:
        if not any(event & select.POLLIN for _, event in self._poll.poll(0)):
            return  # the worker has ended, and asking would block
        request = bytearray(_NOTIFICATION.size)
        try:
            fcntl.ioctl(self._listener, _RECEIVE, request)
            ticket, _, _, number, _, _, *arguments = _NOTIFICATION.unpack(request)
            self._admit(self._names[number], arguments)
            fcntl.ioctl(self._listener, _SEND, _RESPONSE.pack(ticket, 0, 0, _CONTINUE))
        except OSError as error:
            withdrawn = error.errno in (errno.ENOENT, errno.EINTR)  # by a signal
            if not withdrawn:
                raise MachineError(f"its scratch folder cannot be watched: {error}") from error

    def _admit(self, call: str, arguments: list[int]) -> None:
        if call.startswith(("open", "mkdir")):
            self._take(0, 1)
        elif call not in SIZE_ARGUMENT:
            # The size is out of sight, or a file with holes is about to be filled through memory.
            self.room()
            self._bytes = -1
        elif self._may_be_a_file(arguments[0]):
            self._take(arguments[SIZE_ARGUMENT[call]], 0)

    def _may_be_a_file(self, descriptor: int) -> bool:
        try:
            return stat.S_ISREG((self._process / "fd" / str(descriptor)).stat().st_mode)
        except OSError as error:  # a container may not let root look at another user's process
            return isinstance(error, PermissionError)

    def _take(self, size: int, count: int) -> None:
        if size > self._bytes or count > self._count:
            self._bytes, self._count = self.room()
            if size > self._bytes or count > self._count:
                raise OverQuotaError
        if not self.folder.exists():
            raise MachineError(f"{self.folder} has been removed")
        disk = os.statvfs(self.folder)
        if disk.f_bavail * disk.f_frsize < size + _KEPT_FREE:
            raise MachineError(f"the disk of {self.folder.parents[1]} is full")
        self._bytes -= size
        self._count -= count

    def _unlinked(self) -> Iterator[tuple[object, int]]:
        yield from super()._unlinked()
        # A file that only a memory map keeps alive cannot be measured, so it counts for the most.
        with suppress(OSError):
            mapped = rb" (\d+) +%s/.* \(deleted\)\n" % re.escape(os.fsencode(self.folder))
            for inode in re.findall(mapped, (self._process / "maps").read_bytes()):
                yield int(inode), SCRATCH_BYTES
