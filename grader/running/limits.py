"""What a submission may use. docs/confinement.md states these limits."""

from dataclasses import dataclass

MIB = 2**20

LARGEST_FILE = 50 * MIB  # a notebook with its pictures
LARGEST_SOURCE = 1 * MIB  # the code in it
MOST_LINES = 20_000
MOST_SYNTAX_ERRORS = 300
LARGEST_SIBLINGS = 16 * MIB  # all the modules and data that it needs
MOST_SIBLINGS = 500
MOST_VERSIONS = 5  # of one function
LEAST_MEMORY = 300 * MIB  # that any route gives: Gradescope's
MOST_NUMBERS = 2**23  # in all the answers of one function: 64 MiB
SCRATCH_BYTES = 32 * MIB  # all the files of a worker's folder
SCRATCH_FILES = 1000  # and its folders


@dataclass(frozen=True)
class Limits:
    """Seconds are those spent computing or asleep. Waiting for a processor costs nothing."""

    function_seconds: float = 6.0  # all the calls of one function, plus `call_seconds` for each
    call_seconds: float = 0.0015
    longest_function_seconds: float = 20.0  # nbgrader gives a cell 30
    needed_seconds: float = 10.0  # all the top-level statements that functions depend on
    other_seconds: float = 1.0  # all the other top-level statements
    memory: int = 1024 * MIB  # beyond Python and the libraries loaded beforehand
    pauses: tuple[float, ...] = (0, 0.3, 1, 3)  # before each new try, when the machine fails

    def for_calls(self, count: int) -> float:
        return min(self.function_seconds + count * self.call_seconds, self.longest_function_seconds)
