"""Autograded exercises in statistical estimation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.interactive.checking import Report, check
    from grader.interactive.exploration import Exploration, explore

__all__ = ["Exploration", "Report", "check", "explore"]

# Imported on first use: every command and every worker imports this package.
_HOMES = {
    "Exploration": "exploration",
    "Report": "checking",
    "check": "checking",
    "explore": "exploration",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.interactive.{_HOMES[name]}"), name)
