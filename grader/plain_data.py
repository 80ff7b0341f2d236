"""Dataclasses as JSON, and back again by their type hints."""

import json
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")

_hints = cache(get_type_hints)


def to_json(value: object) -> str:
    """On one line."""
    return json.dumps(value, default=vars, separators=(",", ":"))


def rebuilt(kind: type[T], data: Any) -> T:
    """A field that is gone is ignored, and one that is new takes its default."""
    return cast(T, _rebuilt(kind, data))


def _rebuilt(kind: Any, data: Any) -> Any:
    if not isinstance(data, list | dict):
        return data
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{k: _rebuilt(hints[k], v) for k, v in dict(data).items() if k in hints})
    if origin is UnionType:
        return _rebuilt(inner[0], data)
    if not inner:
        return data
    if isinstance(data, dict):
        return {key: _rebuilt(inner[1], value) for key, value in data.items()}
    if origin is tuple and inner[-1] is not ...:
        return tuple(map(_rebuilt, inner, data))
    items = [_rebuilt(inner[0], item) for item in data]
    return items if origin is list else tuple(items)
