"""What a diagnosis says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    kind: str  # the name under which the benchmark counts it
    text: str
