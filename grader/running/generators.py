"""Random generators among a function's arguments. A sampler is given thousands."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np


def unrelated_seed(seed: Any) -> int:
    """A generator carries the seed that it descends from, which also drew the parameters."""
    return int.from_bytes(hashlib.sha256(seed.generate_state(8).tobytes()).digest()[:16])


@dataclass
class StoredGenerator:
    """Each copy of it is a generator. NumPy's own pickles and copies take five times as long."""

    state: Mapping[str, Any]
    seed: int  # serves only to spawn others

    def __deepcopy__(self, memo: object) -> np.random.Generator:
        bits = getattr(np.random, self.state["bit_generator"])(self.seed)
        bits.state = self.state
        return np.random.Generator(bits)


def stored(argument: object) -> object:
    if not isinstance(argument, np.random.Generator):
        return argument
    bits = argument.bit_generator
    return StoredGenerator(bits.state, unrelated_seed(bits.seed_seq))
