"""One pass of `check` over its paths, printed file by file."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from grader.bank.catalogue import Bank
from grader.classroom.uploads import Upload
from grader.classroom.which_file_counts import choose
from grader.errors import AuthoringError, UnusableInputError
from grader.handouts.student_folder import answer_files
from grader.language import tr
from grader.results.practice import NoExerciseError, Practice, Work, read_work
from grader.results.result import Result, as_document, counted
from grader.terminal.console import hanging
from grader.terminal.progress import progress
from grader.terminal.verdicts import is_unwritten, summary, verdicts


@dataclass
class Checking:
    paths: Sequence[str]
    bank: Bank
    practice: Practice
    as_json: bool
    _marked: dict[str, list[Result]] = field(default_factory=dict)
    _works: dict[str, Work] = field(default_factory=dict)
    _unusable: set[str] = field(default_factory=set)

    def run(self, changed: Collection[Path] | None = None) -> int:
        """Check every file, or again only those that a change touches. Gives the exit status."""
        files = self._files()
        for file in files:
            used = (Path(file).parent / name for name in self._uses(file))
            if changed is None or any(path.resolve() in changed for path in (Path(file), *used)):
                self._check(file)
        results = [result for file in files for result in counted(self._marked.get(file, []))]
        unusable, checked = self._unusable.intersection(files), self._marked.keys() & set(files)
        if checked:
            self._warn_of_rivals(files)
            self._conclude(results)
        elif not unusable:
            where = ", ".join(self.paths)
            _warn(
                tr(
                    f"There is no exercise in {where}: `rectoverso start` writes some.",
                    f"Aucun exercice dans {where} : `rectoverso start` en écrit.",
                )
            )
        if unusable or not checked:
            return 2
        return int(any(result.status != "pass" for result in results))

    def getting_ready(self) -> Iterator[None]:
        """Steps to take while nothing is saved, for the latest file first."""
        return self.practice.getting_ready(list(reversed(self._works.values())))

    def _uses(self, file: str) -> frozenset[str]:
        work = self._works.get(file)
        return frozenset(work.submission.siblings.files if work else ())

    def _files(self) -> list[str]:
        found = (map(str, answer_files(Path(p))) if Path(p).is_dir() else [p] for p in self.paths)
        return list({Path(file).resolve(): file for files in found for file in files}.values())

    def _check(self, file: str) -> None:
        self._marked.pop(file, None)
        self._unusable.discard(file)
        named = file in self.paths
        try:
            work = read_work(file, self.bank)
        except AuthoringError:
            raise
        except UnusableInputError as error:
            if named or not isinstance(error, NoExerciseError):
                self._unusable.add(file)
            _warn(str(error))
            return
        self._works.pop(file, None)
        self._works[file] = work
        self._marked[file] = self.practice.mark(work)
        results = counted(self._marked[file])
        if not results:
            _warn(
                tr(
                    f"{file} asks only for written answers, which your instructor marks.",
                    f"{file} ne demande que des réponses rédigées, que votre enseignant corrige.",
                )
            )
        elif not self.as_json and (named or not all(map(is_unwritten, results))):
            click.echo("\n".join(verdicts(work.exercise, results, file)) + "\n")

    def _warn_of_rivals(self, files: Sequence[str]) -> None:
        """Say which file would count, were several for one exercise handed in together."""
        groups: dict[tuple[Path, str], dict[Upload, list[Result]]] = defaultdict(dict)
        for file in (file for file in files if self._marked.get(file)):
            path, results = Path(file), self._marked[file]
            upload = Upload((path.name,), file, uses=self._uses(file))
            groups[path.resolve().parent, results[0].exercise][upload] = results
        for (_, exercise_id), marks in groups.items():
            for note in choose(list(marks), exercise_id, marks).notes:
                _warn(tr(f"When graded: {note.text}", f"À la correction : {note.text}"))

    def _conclude(self, results: Sequence[Result]) -> None:
        if self.as_json:
            click.echo(json.dumps(as_document(results, self.practice.seed)))
        elif results:
            click.echo(summary(results, self.practice.seed))
            for folder in [path for path in map(Path, self.paths) if path.is_dir()][:1]:
                click.echo("\n".join(progress(self.bank, results, folder)))


def _warn(message: str) -> None:
    click.echo(hanging("", message), err=True)
