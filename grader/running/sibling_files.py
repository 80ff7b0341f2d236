"""The student's own modules and data, beside the file that is marked.

Only what the code names is taken, since the folder may be a whole home directory.
"""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.running.limits import LARGEST_SIBLINGS, MOST_SIBLINGS

# Given a test on the names in a folder: each file in or under those that pass, by relative path.
Folder = Callable[[Callable[[str], bool]], Iterable[tuple[str, Path]]]

_CODE = (".py", ".ipynb")
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_CLUTTER |= {"rectoverso.toml", "rectoverso-plan.toml"}  # written by `start`
_FOR_PEOPLE = re.compile(r".*\.(pdf|docx?|odt|pptx?|html?|jpe?g|png|heic|gif|mp4|mov|zip)", re.I)
_IMPORTED = re.compile(r"(?:^|\")[ \t]*(?:from +(\w+)|import +([\w., ]+)|%run +([^\n\\]+))", re.M)
_QUOTED = re.compile(r"""(?<=["'])[^"'\n\\]{1,260}(?=\\?["'])""")


@dataclass
class Siblings:
    files: dict[str, bytes] = field(default_factory=dict)  # by relative path
    modules: set[str] = field(default_factory=set)  # the words of their imports


def is_clutter(name: str) -> bool:
    """Left by a system or a tool: Mac metadata, checkpoints, a virtual environment."""
    return name.startswith(".") or name in _CLUTTER


def may_be_data(name: str) -> bool:
    return not _FOR_PEOPLE.fullmatch(name)


def folder_of(work: Path) -> Folder:
    """Links are not followed: a student's may lead to a solution."""

    def files(wanted: Callable[[str], bool]) -> Iterator[tuple[str, Path]]:
        return _walk(work.parent, "", lambda name: name != work.name and wanted(name))

    return files


def _walk(folder: Path, prefix: str, wanted: Callable[[str], bool]) -> Iterator[tuple[str, Path]]:
    with suppress(OSError, RecursionError):
        for name in sorted(filter(wanted, os.listdir(folder))):  # noqa: PTH208
            path = folder / name
            if is_clutter(name) or path.is_symlink():
                continue
            if path.is_dir():
                yield from _walk(path, f"{prefix}{name}/", bool)
            elif path.is_file():
                yield prefix + name, path


def gather(folder: Folder, modules: set[str], paths: set[str], in_jupyter: bool) -> Siblings:
    """What the imports and the texts of some code name, then what those modules name in turn."""
    siblings = Siblings()
    met: set[str] = set()
    room = LARGEST_SIBLINGS
    while modules or paths:
        found = folder(_named(modules, paths))
        modules, paths = set(), set()
        for name, path in found:
            if len(met) == MOST_SIBLINGS:
                return siblings
            # In Jupyter, the standard library comes before the folder.
            hidden = in_jupyter and name.removesuffix(".py") in sys.stdlib_module_names
            if hidden or name in met or not may_be_data(name):
                continue
            met.add(name)
            with suppress(OSError):
                if path.stat().st_size > room:
                    continue
                content = siblings.files[name] = path.read_bytes()
                room -= len(content)
                if name.endswith(_CODE):
                    text = content.decode(errors="replace")
                    for module, several, script in _IMPORTED.findall(text):
                        modules.update(re.findall(r"\w+", f"{module} {several}"))
                        paths.update(script.split())
                    paths.update(_QUOTED.findall(text))
                    siblings.modules |= modules
    return siblings


def _named(modules: set[str], paths: set[str]) -> Callable[[str], bool]:
    words = {part for path in paths for part in re.split(r"[/\\]", path)}
    # A name may be put together, as in f"sample_{i}.csv" or "*.csv".
    endings = {word[word.rfind(".") :] for word in words if "." in word}.difference(_CODE)

    def is_named(name: str) -> bool:
        path = PurePosixPath(name)
        is_module = path.suffix in ("", ".py") and (path.stem in modules or path.stem in words)
        return is_module or name in words or path.suffix in endings

    return is_named
