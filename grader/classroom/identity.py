"""Who a student is, on the platform that their files came from."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

Platform = Literal["folder", "moodle", "canvas", "blackboard", "brightspace"]

_UNDECOMPOSED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


@dataclass(frozen=True)
class Identity:
    """`id` is Moodle's participant or group number, Canvas's user id (`anon_…` if anonymous),
    Blackboard's username or Brightspace's user number. A folder has none."""

    platform: Platform = "folder"
    id: str = ""
    name: str = ""  # as the platform wrote it
    late: bool = False  # only Canvas tells

    @property
    def label(self) -> str:
        if self.platform == "blackboard":
            return self.id
        return "_".join(filter(None, (self.name, self.id)))


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key under which É comes with E, as English and French both have it."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_UNDECOMPOSED))
    return "".join(one for one in letters if not unicodedata.combining(one)), name
