"""The system calls that confined code may make. Any other fails with "not permitted"."""

import errno
import fcntl
import mmap
import os
import termios
from contextlib import suppress
from types import ModuleType
from typing import Any

from grader.running.linux import syscalls

# A worker's own descriptors. Those before them lead to /dev/null.
CHANNEL, LIFELINE = 3, 4

# Names that an architecture lacks are ignored.
_ALLOWED = """
    read readv pread64 preadv lseek close close_range dup dup2 dup3
    pipe pipe2 fsync fdatasync fadvise64 getdents getdents64 getcwd chdir fchdir
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    rmdir unlink unlinkat rename renameat renameat2 umask
    munmap mremap mprotect madvise msync brk mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm
    setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp getrlimit getrusage
    getrandom uname sysinfo wait4 exit exit_group
"""
# The calls that take room on the disk, and where some of them say how much.
SIZE_ARGUMENT = {"write": 2, "pwrite64": 2, "ftruncate": 1}
_WRITING = (*SIZE_ARGUMENT, "writev", "pwritev")
_TAKING_ROOM = (*_WRITING, "open", "openat", "mkdir", "mkdirat", "mmap")
_UNNAMED = os.O_TMPFILE & ~os.O_DIRECTORY
_THREAD = 0x10000 | 0x400  # CLONE_THREAD, and CLONE_FILES so that the quota sees its files
# Not F_SETOWN, for one, which would have the kernel signal another process.
_FCNTL = (
    fcntl.F_DUPFD,
    fcntl.F_DUPFD_CLOEXEC,
    fcntl.F_GETFD,
    fcntl.F_SETFD,
    fcntl.F_GETFL,
    fcntl.F_SETFL,
)
_IOCTL = (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)
_ALL_BITS = 2**32 - 1


class Rules:
    """A filter in the making. Raises OSError where libseccomp is missing."""

    def __init__(self, *, allowing: bool) -> None:
        try:
            import pyseccomp
        except (ImportError, RuntimeError) as error:
            raise OSError(f"libseccomp is missing: install libseccomp2 ({error})") from error
        self.library: ModuleType = pyseccomp
        default = pyseccomp.ALLOW if allowing else pyseccomp.ERRNO(errno.EPERM)
        self._filter = pyseccomp.SyscallFilter(default)

    def number(self, name: str) -> int:
        return int(self.library.resolve_syscall(self.library.Arch.NATIVE, name))

    def add(self, action: int, name: str, *tests: Any) -> None:
        if self.number(name) >= 0:
            self._filter.add_rule(action, name, *tests)

    def equal(self, argument: int, value: int, mask: int = _ALL_BITS) -> Any:
        return self.library.Arg(argument, self.library.MASKED_EQ, mask, value)

    def compiled(self) -> bytes:
        with syscalls.memory_file() as file:
            self._filter.export_bpf(file)
            file.seek(0)
            return file.read()


class WorkerFilter:
    """Compiled once, so that each worker only has to load it."""

    def __init__(self) -> None:
        rules = Rules(allowing=False)
        self.held_calls = {rules.number(name): name for name in _TAKING_ROOM}
        self._seccomp = rules.number("seccomp")
        self._plain = _program(rules, rules.library.ALLOW)
        self._holding = b""
        with suppress(OSError):
            self._holding = _program(Rules(allowing=False), rules.library.NOTIFY)

    def load(self) -> list[int]:
        """The descriptor that calls which take room wait on, unless the kernel cannot hold them."""
        with suppress(OSError):
            return [syscalls.load_filter(self._holding, self._seccomp)]
        syscalls.load_filter(self._plain)
        return []


def _program(rules: Rules, taking_room: int) -> bytes:
    seccomp, equal = rules.library, rules.equal
    allow = seccomp.ALLOW
    for name in _ALLOWED.split():
        rules.add(allow, name)
    for command in _FCNTL:
        rules.add(allow, "fcntl", equal(1, command))
    for command in _IOCTL:
        rules.add(allow, "ioctl", equal(1, command))
    for name in _WRITING:
        rules.add(allow, name, seccomp.Arg(0, seccomp.LE, CHANNEL))
        rules.add(taking_room, name, seccomp.Arg(0, seccomp.GT, CHANNEL))
    for name in ("mkdir", "mkdirat"):
        rules.add(taking_room, name)
    sharing = mmap.MAP_SHARED
    rules.add(allow, "mmap", equal(3, 0, sharing))
    rules.add(taking_room, "mmap", equal(3, sharing, sharing))
    for name, flags in (("open", 1), ("openat", 2)):
        # Early Landlock lets a file opened for reading be truncated.
        for mode, mask in ((0, os.O_TRUNC), (os.O_WRONLY, 0), (os.O_RDWR, 0)):
            for creating in (0, os.O_CREAT, _UNNAMED):
                test = equal(flags, mode | creating, mask | os.O_ACCMODE | os.O_CREAT | _UNNAMED)
                rules.add(taking_room if creating else allow, name, test)
    rules.add(allow, "sendmsg", equal(0, LIFELINE))  # closed before any submitted code runs
    rules.add(allow, "prlimit64", equal(0, 0))  # its own limits
    rules.add(allow, "clone", equal(0, _THREAD, _THREAD))
    # A filter cannot see the flags of clone3. Told that it is absent, the C library uses clone.
    rules.add(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return rules.compiled()
