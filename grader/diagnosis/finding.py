"""What a diagnosis says."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    kind: str  # the name under which the benchmark counts it
    text: str
    code: Sequence[Sequence[str]] = ()  # as in `Result.code`
