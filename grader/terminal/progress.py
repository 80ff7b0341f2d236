"""How far a folder has come through the bank, and what to do next."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.bank.catalogue import Bank
from grader.language import tr
from grader.results.result import Result
from grader.terminal.console import command_line, hanging, styled

_BAR = 30


def progress(bank: Bank, results: Sequence[Result], folder: Path) -> Iterator[str]:
    """A function counts as solved if it passes in any file: a notebook beside a stub, say."""
    solved = {(one.exercise, one.function) for one in results if one.status == "pass"}
    present = {(one.exercise, one.function) for one in results}
    asked = {
        one.id: {(one.id, f.name) for f in one.functions if f.points or (one.id, f.name) in present}
        for one in bank
        if one.functions
    }
    unfinished = [name for name, functions in asked.items() if not functions <= solved]
    done, functions = len(asked) - len(unfinished), sum(map(len, asked.values()))
    filled = _BAR * len(solved) // max(functions, 1)
    yield f"{styled('█' * filled, 'green')}{styled('░' * (_BAR - filled), dim=True)} " + tr(
        f"exercises {done}/{len(asked)}, functions {len(solved)}/{functions}",
        f"exercices {done}/{len(asked)}, fonctions {len(solved)}/{functions}",
    )
    lead = styled(tr("Next: ", "Ensuite : "), bold=True)
    if left := [one for one in results if (one.exercise, one.function) not in solved]:
        begun = {one.file for one in results if one.status != "todo"}
        order = list(asked)
        # Mend what is wrong, then finish what is begun, then go on in reading order.
        first = min(
            left,
            key=lambda one: (
                ("fail", "error", "todo", "grader_error").index(one.status),
                one.file not in begun,
                order.index(one.exercise),
            ),
        )
        yield hanging(lead, _task(first))
    elif unfinished:
        suffix = ["--notebook"] if any(one.file.endswith(".ipynb") for one in results) else []
        yield lead + command_line("start", folder, unfinished[0], *suffix)
    else:
        yield styled(tr("The whole bank is solved.", "Toute la banque est résolue."), "green")


def _task(result: Result) -> str:
    name, file = result.function, result.file
    match result.status:
        case "todo":
            return tr(f"write {name} in {file}.", f"écrivez {name} dans {file}.")
        case "grader_error":
            return tr(
                f"show the grader error on {name} to your instructor.",
                f"signalez à votre enseignant l'erreur du correcteur sur {name}.",
            )
    return tr(f"correct {name} in {file}.", f"corrigez {name} dans {file}.")
