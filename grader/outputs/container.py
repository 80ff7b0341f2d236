"""Grading in a Linux container, where the instructor's own system cannot confine code."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import tarfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path, PurePath, PurePosixPath

from grader.content import EXERCISES, TEMPLATES
from grader.display.rendering import render
from grader.errors import UnusableInputError
from grader.language import tr
from grader.outputs import installed
from grader.running.workers import OTHER_USER

_ENGINES = ("docker", "podman")
_MOUNTS = PurePosixPath("/host")
_COMMAND = "RECTOVERSO_COMMAND"


def inside(path: PurePath) -> PurePosixPath:
    """Where an absolute path of this machine is in the container."""
    drive = path.drive.replace(":", "").replace("\\", "/").strip("/")
    return _MOUNTS.joinpath(drive, *path.parts[1:])


def run(command: Sequence[str], paths: Collection[Path], packages: Sequence[str]) -> int:
    """Run a Python module on the present folder and on `paths`, and give its exit status."""
    engine = _engine()
    image = _image(engine, packages)
    options = ["--rm", "--init", "--network=none", f"--env={_COMMAND}"]
    options += ["--cap-add=SYS_PTRACE"]  # for the quota to see the open files of another user
    options += [f"--volume={folder}:{inside(folder)}" for folder in _folders([Path(), *paths])]
    options += [f"--workdir={inside(Path().resolve())}"]
    environment = os.environ | {_COMMAND: json.dumps(command)}
    return subprocess.run([engine, "run", *options, image], env=environment).returncode


def _engine() -> str:
    for engine in filter(None, map(shutil.which, _ENGINES)):
        if not subprocess.run([engine, "info"], capture_output=True).returncode:
            return engine
    raise UnusableInputError(
        tr(
            "No container engine is running. Install Docker Desktop or Podman, and start it.",
            "Aucun moteur de conteneurs ne tourne. Installez Docker Desktop ou Podman, puis "
            "lancez-le.",
        )
    )


def _folders(paths: Collection[Path]) -> list[Path]:
    """The fewest existing folders that hold them all."""
    folders = {
        next(folder for folder in (path, *path.parents) if folder.is_dir())
        for path in map(Path.resolve, paths)
    }
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def _image(engine: str, packages: Sequence[str]) -> str:
    """Named after its content, so that it is built once for each installation."""
    context = io.BytesIO()
    with tarfile.open(fileobj=context, mode="w") as archive:
        for name, content in _contents(packages):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    image = f"localhost/rectoverso:{hashlib.sha256(context.getvalue()).hexdigest()[:16]}"
    missing = subprocess.run([engine, "image", "inspect", image], capture_output=True).returncode
    build = [engine, "build", f"--tag={image}", "-"]
    if missing and subprocess.run(build, input=context.getvalue()).returncode:
        raise UnusableInputError(
            tr(
                "The image could not be built: the cause is above. Building needs the network.",
                "L'image n'a pas pu être construite : la cause est ci-dessus. Il faut pour cela "
                "un accès au réseau.",
            )
        )
    return image


def _contents(packages: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    names = {"mounts": _MOUNTS, "command": _COMMAND, "other_user": OTHER_USER}
    yield "Dockerfile", render("container/Dockerfile.j2", python=installed.PYTHON, **names).encode()
    yield "requirements.txt", installed.requirements("matplotlib", *packages).encode()
    yield from installed.code()
    for folder in (EXERCISES, TEMPLATES):
        for file in sorted(folder.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                name = file.relative_to(folder.parent).as_posix()
                yield f"grader/bundled/{name}", file.read_bytes()
