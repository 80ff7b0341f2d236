"""The audit of one exercise. Each fault is a sentence that names the file and the repair."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from grader.audit.bank_files import solution_faults, text_faults
from grader.audit.gaps import FEWEST_INPUTS, QUICK, Effort, GapSearch, are_listable, possible_inputs
from grader.audit.model_soundness import model_faults
from grader.audit.probes import SLIGHT, Probe, probe
from grader.bank.exercise import Exercise
from grader.bank.hidden_reference import for_marks, store_examples
from grader.bank.modules import place
from grader.bank.prepared import prepare
from grader.bank.signatures import Function
from grader.bank.solutions import Solutions
from grader.calls import Failure
from grader.errors import AuthoringError, NumericalError
from grader.handouts.stubs import stub_file
from grader.language import speaking
from grader.results.examination import Examination
from grader.running.live import LiveFunctions

SEEDS = 3
_NARROW = "Narrow the ranges (a larger n often helps), or ask for another quantity."
_TYPES = "Annotate with float, int, Sample, Vector or Matrix, and `| None`."


@dataclass
class Audit:
    faults: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # in the inputs; the check is otherwise sound
    accepted: int = 0
    rejected: int = 0
    coarse: dict[str, float] = field(default_factory=dict)  # resolutions that simulation limits


def validate(
    exercise: Exercise, folder: Path, seeds: Sequence[int] = range(SEEDS), effort: Effort = QUICK
) -> Audit:
    solutions, audit = Solutions(folder, exercise.id), Audit()
    if not solutions.reference_file.is_file():
        return Audit([f"{solutions.reference_file}: write the reference solution."])
    try:
        audit.faults += [*text_faults(exercise), *solution_faults(exercise, solutions)]
        if not audit.faults:
            audit.faults += model_faults(exercise)
        if not audit.faults:
            exercise = for_marks(exercise, folder)
            examinations = cache(partial(Examination, exercise))
            audit.faults += _stub_faults(examinations(seeds[0]))
            _try_answers(map(examinations, seeds), solutions, audit)
            if not audit.faults:
                store_examples(exercise)
                others = range(seeds[0], seeds[0] + effort.seeds)
                audit.gaps += _gaps([*map(examinations, others)], solutions, effort)
    except AuthoringError as error:
        audit.faults.append(str(error))
    return audit


def _stub_faults(examination: Examination) -> Iterator[str]:
    exercise = examination.exercise
    for language in exercise.languages:
        names: dict[str, Any] = {}
        try:
            with speaking(language):
                exec(compile(stub_file(exercise), f"{exercise.id}.py", "exec"), names)
        except NameError as error:
            path = exercise.folder / "exercise.py"
            yield f"{path}: stubs cannot use the type {error.name}. {_TYPES}"
            return
        for result in examination.mark(LiveFunctions(names), ""):
            if result.status not in ("todo", "grader_error"):  # the latter is told with its cause
                yield f"{exercise.folder}: the untouched stub of {result.function} is not 'todo'."


def _gaps(
    examinations: Sequence[Examination], solutions: Solutions, effort: Effort
) -> Iterator[str]:
    exercise = examinations[0].exercise
    for function in exercise.functions:
        prepared = [examination.prepared(function) for examination in examinations]
        trials = [one for one in prepared if not isinstance(one, Failure)]
        where = f"{exercise.folder / 'exercise.py'}: {function.name}"
        for examination, one in zip(examinations, prepared, strict=True):
            if isinstance(one, Failure):
                yield _unprepared(exercise, function, examination.seed)
                break
        if are_listable(trials):
            yield (
                f"{where} has only about {possible_inputs(trials):.0f} possible inputs, so "
                f"feedback could list its answers. Widen its ranges to {FEWEST_INPUTS} or more."
            )
        for gap in GapSearch(solutions.reference[function.name], trials, effort).gaps():
            yield f"{where} lets a wrong answer through: {gap} Draw such inputs on every seed."


def _try_answers(examinations: Iterable[Examination], solutions: Solutions, audit: Audit) -> None:
    faults: dict[tuple[str, str], str] = {}
    for examination in examinations:
        exercise, seed = examination.exercise, examination.seed
        for function in exercise.functions:
            if isinstance(examination.prepared(function), Failure):
                faults.setdefault((function.name, ""), _unprepared(exercise, function, seed))
                continue
            for tried in probe(examination, function, solutions):
                if not tried.as_expected:
                    fault = f"{_fault(exercise, solutions, tried)} (seed {seed})"
                    details = "".join(f"\n    {line}" for line in tried.result.message.splitlines())
                    faults.setdefault((function.name, tried.name), fault + details)
                    if tried.origin == "reference":
                        break  # what is derived from a refused reference would only repeat this
                elif tried.is_right:
                    audit.accepted += 1
                    if tried.resolution > SLIGHT:
                        known = audit.coarse.get(function.name, 0)
                        audit.coarse[function.name] = max(known, tried.resolution)
                else:
                    audit.rejected += 1
    audit.faults += faults.values()


def _unprepared(exercise: Exercise, function: Function, seed: int) -> str:
    """Preparing again gives the exception itself, which students are spared."""
    path, check = exercise.folder / "exercise.py", f"the check of {function.name}"
    try:
        prepare(exercise, function, seed)
    except NumericalError as error:
        return f"{path}: {check} cannot keep its promise: {error} (seed {seed}). {_NARROW}"
    except Exception as error:
        return (
            f"{place(path, error)}: {check} raises {type(error).__name__}: {error} (seed {seed}). "
            "A function that names the data gets one sample in each row of x."
        )
    return f"{path}: {check} fails now and then. Draw at random only from `rng`."


def _fault(exercise: Exercise, solutions: Solutions, tried: Probe) -> str:
    function, check = tried.result.function, exercise.folder / "exercise.py"
    if tried.result.status == "grader_error":
        return f"{check}: the check of {function} cannot keep its promise on this model. {_NARROW}"
    if tried.origin == "perturbed":
        return (
            f"{check}: {function} accepts {tried.name}. Choose ranges where the answer is away "
            "from 0; if such an answer is right too, declare it with .detecting(None)."
        )
    if tried.origin == "mistake":
        problem = "does not run" if tried.raised else "passes: choose ranges that expose it"
        return f"{solutions.variants_file}: the mistake {tried.name} of {function} {problem}."
    path = solutions.variants_file if tried.origin == "other" else solutions.reference_file
    return f"{path}: {function} refuses {tried.name}. Correct the answer, or else the model."
