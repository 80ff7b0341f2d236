"""An assignment: the questions that an instructor chose from a bank, and their points.

A plan is its TOML form, with one table an exercise. An empty table takes the whole exercise.

    hints = false                           # for every exercise, or inside one's table
    closed_forms = true

    [pareto_review]
    questions = [1, "ml_mse", "written_6"]  # whole questions, functions or written answers
    points = { 1 = 4, ml_mse = 2 }          # a whole question's points are shared among its parts
"""

import json
import math
import textwrap
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise
from grader.bank.signatures import Function
from grader.errors import UnusableInputError, did_you_mean
from grader.language import tr

WRITTEN_POINTS = 1.0
# When Gradescope shows its verdicts, in its own words.
VERDICTS = ("visible", "after_due_date", "after_published", "hidden")

_SWITCHES = ("written", "hints", "closed_forms")


@dataclass(frozen=True)
class Written:
    """A question's answer in prose, which an instructor grades."""

    question: int
    points: float = WRITTEN_POINTS

    @property
    def name(self) -> str:
        return f"written_{self.question}"


Part = Function | Written


@dataclass(frozen=True)
class Selection:
    """What is asked of one exercise, with the assignment's points."""

    exercise: Exercise
    functions: tuple[Function, ...]
    written: tuple[Written, ...]
    hints: bool = True
    # Closed forms were asked of all its functions at once, not by name.
    closed_by_default: bool = field(default=False, compare=False)

    @classmethod
    def whole(cls, exercise: Exercise) -> "Selection":
        written = (Written(one.number) for one in exercise.wording().questions if one.written)
        return cls(exercise, exercise.functions, tuple(written))

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.functions, *self.written)

    @property
    def questions(self) -> tuple[int, ...]:
        return tuple(sorted({part.question for part in self.parts}))


@dataclass(frozen=True)
class Assignment:
    selections: tuple[Selection, ...]
    verdicts: str = VERDICTS[0]

    def __iter__(self) -> Iterator[Selection]:
        return iter(self.selections)

    @property
    def ids(self) -> list[str]:
        return [selection.exercise.id for selection in self]

    @property
    def has_written(self) -> bool:
        return any(selection.written for selection in self)

    @classmethod
    def from_ids(cls, bank: Bank, ids: Sequence[str], *, written: bool = True) -> "Assignment":
        """Every question of the named exercises, or of the whole bank if none is named."""
        whole = map(Selection.whole, bank.select(ids))
        return _of_parts(one if written else replace(one, written=()) for one in whole)

    @classmethod
    def from_toml(
        cls, bank: Bank, text: str, ids: Sequence[str] = (), *, written: bool = True
    ) -> "Assignment":
        """Without `written`, it has only the written answers that the plan itself asks for."""
        try:
            plan = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise _refusal(
                f"This is not valid TOML: {error}.", f"Ce n'est pas du TOML valide : {error}."
            ) from error
        settings = {
            key: plan.pop(key)
            for key in (*_SWITCHES, "verdicts")
            if key in plan and not isinstance(plan[key], dict)
        }
        verdicts = settings.pop("verdicts", VERDICTS[0])
        if verdicts not in VERDICTS:
            choices = ", ".join(map(json.dumps, VERDICTS))
            raise _refusal(
                f"verdicts is one of: {choices}.", f"verdicts vaut au choix : {choices}."
            )
        for key in (key for key, table in plan.items() if not isinstance(table, dict)):
            raise _refusal(
                f"Write [{key}] alone on its line, and its settings below it. Above the first "
                f"exercise, a plan takes {', '.join(_SWITCHES)} and verdicts, not {key!r}.",
                f"Écrivez [{key}] seul sur sa ligne, et ses réglages en dessous. Avant le premier "
                f"exercice, un plan accepte {', '.join(_SWITCHES)} et verdicts, mais pas {key!r}.",
            )
        if plan and ids:
            raise _refusal(
                "Name the exercises in the plan or on the command line, not both.",
                "Nommez les exercices soit dans le plan, soit sur la ligne de commande.",
            )
        tables = plan or {name: {} for name in ids}
        if not tables:
            raise _refusal(
                "Name at least one exercise, on a line such as [its_id].",
                "Nommez au moins un exercice, sur une ligne comme [son_identifiant].",
            )
        defaults = {"written": written, **settings}
        chosen = (_selection(bank[name].whole, defaults | table) for name, table in tables.items())
        return replace(_of_parts(chosen), verdicts=verdicts)

    @classmethod
    def from_file(
        cls, bank: Bank, plan: Path, ids: Sequence[str] = (), *, written: bool = True
    ) -> "Assignment":
        try:
            data = plan.read_bytes()
            text = data.decode(json.detect_encoding(data), errors="replace").replace("\xa0", " ")
            return cls.from_toml(bank, "\n".join(text.splitlines()), ids, written=written)
        except (OSError, UnusableInputError) as error:
            raise _refusal(f"{plan}: {error}", f"{plan} : {error}") from error

    def automatic(self) -> "Assignment":
        """The part that is marked by running it."""
        kept = tuple(replace(selection, written=()) for selection in self if selection.functions)
        return replace(self, selections=kept)

    def to_toml(self) -> str:
        """A plan that `from_toml` reads back as this assignment."""
        verdicts = [] if self.verdicts == VERDICTS[0] else [f'verdicts = "{self.verdicts}"\n']
        return "\n".join([*verdicts, *map(_table, self)])


def open_assignment(
    bank: Bank, ids: Sequence[str], plan: Path | None, *, written: bool = True
) -> Assignment:
    """The assignment of a command that takes exercise ids and `--plan`."""
    if plan:
        return Assignment.from_file(bank, plan, ids, written=written)
    return Assignment.from_ids(bank, ids, written=written)


def _of_parts(selections: Iterable[Selection]) -> Assignment:
    """An exercise with only written answers has no part left where those are not asked."""
    kept = tuple(selection for selection in selections if selection.parts)
    if not kept:
        raise _refusal(
            "The assignment has only written answers. Ask for them with 'written = true' in a "
            "plan.",
            "Le devoir n'a que des réponses rédigées. Demandez-les par 'written = true' dans un "
            "plan.",
        )
    return Assignment(kept)


def _selection(exercise: Exercise, table: Mapping[str, Any]) -> Selection:
    where = f"[{exercise.id}]"
    for key in table.keys() - {"questions", "points", *_SWITCHES}:
        taken = f"questions, points, {', '.join(_SWITCHES)}"
        above = tr(" Put it above the first exercise.", " Placez-le avant le premier exercice.")
        advice = above if key == "verdicts" else ""
        raise _refusal(
            f"{where} takes {taken}, not {key!r}.{advice}",
            f"{where} accepte {taken}, mais pas {key!r}.{advice}",
        )
    offered = Selection.whole(exercise).parts
    labels = table.get("questions", [part.name for part in offered])
    if not isinstance(labels, list) or not labels:
        raise _refusal(
            f"{where}: write a list such as 'questions = [1, 2]'.",
            f"{where} : écrivez une liste comme 'questions = [1, 2]'.",
        )
    wanted = {part for label in labels for part in _labelled(label, offered, where)}
    chosen = [part for part in offered if part in wanted]
    points = _points(table.get("points", {}), chosen, where)
    if not _switch(table, "written", where):
        # Before points are shared, so that none go to a part that nobody marks.
        named = [*table.get("questions", ()), *table.get("points", ())]
        groups = [_labelled(label, chosen, where) for label in named]
        asked = {group[0] for group in groups if len(group) == 1}
        chosen = [part for part in chosen if isinstance(part, Function) or part in asked]
        points = _points(table.get("points", {}), chosen, where)
    parts = [replace(part, points=points[part.name]) for part in chosen]
    functions = [part for part in parts if isinstance(part, Function)]
    closed = _closed_forms(table, exercise, functions, where)
    return Selection(
        exercise,
        tuple(replace(one, closed_form=one.name in closed) for one in functions),
        tuple(part for part in parts if isinstance(part, Written)),
        hints=_switch({"hints": True, **table}, "hints", where),
        closed_by_default=table.get("closed_forms") is True,
    )


def _switch(table: Mapping[str, Any], key: str, where: str) -> bool:
    if not isinstance(value := table.get(key, False), bool):
        raise _refusal(
            f"{where}: write '{key} = true' or '{key} = false'.",
            f"{where} : écrivez '{key} = true' ou '{key} = false'.",
        )
    return value


def _closed_forms(
    table: Mapping[str, Any], exercise: Exercise, functions: Sequence[Function], where: str
) -> set[str]:
    labels = table.get("closed_forms")
    if not isinstance(labels, list):
        required = _switch(table, "closed_forms", where)
        labels = [function.question for function in functions if required]
    names = {one.name for label in labels for one in _labelled(label, functions, where)}
    if not names:
        return names
    numerical = exercise.about.numerical or ()
    for name in (label for label in labels if label in numerical):
        raise _refusal(
            f"{where}: {name} has no closed form to ask for.",
            f"{where} : {name} n'a pas de formule explicite à exiger.",
        )
    return names.difference(numerical)


def _labelled(label: object, parts: Sequence[Part], where: str) -> list[Part]:
    found = [part for part in parts if str(label) in (part.name, str(part.question))]
    if not found:
        names = [part.name for part in parts]
        numbers = map(str, sorted({part.question for part in parts}))
        choices = f"{', '.join([*numbers, *names])}.{did_you_mean(str(label), names)}"
        raise _refusal(
            f"{where}: {label!r} is not among {choices}",
            f"{where} : {label!r} ne figure pas parmi {choices}",
        )
    return found


def _points(given: Any, chosen: Sequence[Part], where: str) -> Mapping[str, float]:
    if not isinstance(given, dict):
        example = f"points = {{ {chosen[0].name} = 2 }}"
        raise _refusal(
            f"{where}: give points by question or by name: '{example}'.",
            f"{where} : donnez les points par question ou par nom : '{example}'.",
        )
    points: dict[str, float] = {}
    for label, total in given.items():
        if type(total) not in (int, float) or not 0 <= total < math.inf:
            raise _refusal(
                f"{where}: the points of {label} must be a number, 0 or more.",
                f"{where} : les points de {label} doivent être un nombre positif ou nul.",
            )
        among = tr("points of the chosen questions", "points des questions choisies")
        parts = _labelled(label, chosen, f"{where}, {among}")
        weight = sum(part.points for part in parts)
        for part in parts:
            if part.name in points:
                raise _refusal(
                    f"{where}: give points to question {part.question} or to {part.name}, not "
                    "both.",
                    f"{where} : donnez des points soit à la question {part.question}, soit à "
                    f"{part.name}.",
                )
            points[part.name] = total * (part.points / weight if weight else 1 / len(parts))
    return {part.name: part.points for part in chosen} | points


def _refusal(en: str, fr: str) -> UnusableInputError:
    return UnusableInputError(tr(en, fr))


def _table(selection: Selection) -> str:
    def key(name: str) -> str:
        return name if name.isascii() and name.isidentifier() else quoted(name)

    def quoted(name: str) -> str:
        return json.dumps(name, ensure_ascii=False)

    def listed(setting: str, parts: Iterable[Part]) -> str:
        line = f"{setting} = [{', '.join(quoted(part.name) for part in parts)}]"
        return textwrap.fill(line, 86, subsequent_indent="  ", break_long_words=False)

    usual = {part.name: part.points for part in Selection.whole(selection.exercise).parts}
    closed = [function for function in selection.functions if function.closed_form]
    lines = [
        f"[{key(selection.exercise.id)}]",
        listed("questions", selection.parts),
        *([listed("closed_forms", closed)] if closed else []),
        *([] if selection.hints else ["hints = false"]),
        *(
            f"points.{key(part.name)} = {part.points!r}"
            for part in selection.parts
            if part.points != usual[part.name]
        ),
    ]
    return "\n".join(lines) + "\n"
