"""A fault, in words for the student."""

import sys
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Literal, assert_never

from grader.calls import Failure
from grader.language import tr
from grader.running.faults import BLOCKING, LONGEST_TEXT, Fault
from grader.running.limits import (
    LARGEST_SIBLINGS,
    LEAST_MEMORY,
    MIB,
    MOST_NUMBERS,
    SCRATCH_BYTES,
    SCRATCH_FILES,
)

_LIMITS = ("cpu", "wall", "memory", "quota", "crash", "garbled")


def explain(fault: Fault, function: str, advice: str = "", cause: Fault | None = None) -> Failure:
    """`advice` is appended, and so is the top-level statement whose failure is the `cause`."""
    reason = describe(fault, function) + advice + (_root_cause(cause) if cause else "")
    blocked = fault.kind in BLOCKING or (cause is not None and cause.kind in (*BLOCKING, *_LIMITS))
    status, crashed = _status(fault, function), fault.kind in _LIMITS
    return Failure(status, reason, fault.call, crashed, blocked, fault.kind == "absent")


def forewarning(hazards: Iterable[Fault]) -> str:
    """For a function that passes here, but may not where marks are given."""
    lead = tr(
        "It passes here, but may lose its points when graded.",
        "Elle réussit ici, mais peut perdre ses points à la correction.",
    )
    one_of_each = {hazard.kind: hazard for hazard in hazards}.values()
    return " ".join([lead, *map(_hazard, one_of_each)]) if one_of_each else ""


def _hazard(hazard: Fault) -> str:
    subject, allowed = _printable(hazard.subject), _printable(hazard.detail)
    least = LEAST_MEMORY // MIB
    match hazard.kind:
        case "import":
            sentence = tr(
                f"The grader may not have the module {subject}. If it is yours, keep it in this "
                "folder and hand it in. Otherwise keep to NumPy, SciPy and the standard library, "
                "or ask your instructor.",
                f"Le correcteur n'a peut-être pas le module {subject}. S'il est de vous, placez-le "
                "dans ce dossier et rendez-le. Sinon, tenez-vous-en à NumPy, SciPy et la "
                "bibliothèque standard, ou demandez à votre enseignant.",
            )
        case "memory":
            sentence = tr(
                f"It takes {subject} MiB of memory, and Gradescope allows {least} MiB.",
                f"Ce code occupe {subject} Mio de mémoire, et Gradescope en accorde {least}.",
            )
        case "cpu":
            sentence = tr(
                f"Its calls take {subject} s of the {allowed} s allowed, and the grader's "
                "machine may be slower.",
                f"Ses appels prennent {subject} s sur les {allowed} s permises, et la "
                "machine du correcteur peut être plus lente.",
            )
        case _:
            sentence = _sentence(hazard, "", subject, "")
    return _place(hazard) + sentence


def _status(fault: Fault, function: str) -> Literal["todo", "error", "grader_error"]:
    if fault.kind in ("absent", "untouched") or (fault.kind, fault.subject) == (
        "unfinished",
        function,
    ):
        return "todo"
    return "grader_error" if fault.kind == "grader" else "error"


def near_name(function: str, defined: Iterable[str], asked: Collection[str]) -> str:
    """Advice for an unwritten function. Only `asked` tells a misspelling from a sibling."""
    spelt = {name.lower(): name for name in defined if asked and name not in asked}
    for match in get_close_matches(function.lower(), spelt, n=1, cutoff=0.7):
        near = _printable(spelt[match])
        return tr(
            f" You define {near}. Did you mean {function}?",
            f" Vous définissez {near}. Vouliez-vous dire {function} ?",
        )
    return ""


def _root_cause(fault: Fault) -> str:
    """Advice for a function that lacks what a failed top-level statement should have made."""
    lead = tr(
        "It depends on top-level code that failed.",
        "Elle dépend d'un code, hors des fonctions, qui a échoué.",
    )
    return f" {lead} {describe(fault)}"


def describe(fault: Fault, function: str = "") -> str:
    """The place, where it is known, then what happened."""
    sentence = _sentence(fault, function, _printable(fault.subject), _printable(fault.detail))
    return _place(fault) + sentence


def _place(fault: Fault) -> str:
    if not fault.line:
        return ""
    place = tr(f"Line {fault.line}", f"Ligne {fault.line}")
    if fault.cell:
        place = f"{tr('Cell', 'Cellule')} {fault.cell}, {place.lower()}"
    code = f", `{_printable(fault.code)}`" if fault.code else ""
    return f"{place}{code}{tr(':', ' :')} "


def _printable(text: str) -> str:
    """Submitted text, without the characters that would drive a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_TEXT])


def _sentence(fault: Fault, function: str, subject: str, detail: str) -> str:
    raised = detail if detail.endswith((".", "?", "!")) else f"{detail}."
    match fault.kind:
        case "absent":
            return tr(
                f"There is no function named {function}.",
                f"Aucune fonction ne s'appelle {function}.",
            )
        case "untouched":
            return tr("Not written yet.", "Pas encore écrite.")
        case "not_code":
            return tr(
                f"{function} is in cell {fault.cell}, which is not a code cell. Change its type.",
                f"{function} est dans la cellule {fault.cell}, qui n'est pas une cellule de code. "
                "Changez son type.",
            )
        case "under_magic":
            return tr(
                f"{function} is in cell {fault.cell}, under {subject}, which does not define it "
                "when graded. Write it in a plain Python cell.",
                f"{function} est dans la cellule {fault.cell}, sous {subject}, qui ne la définit "
                "pas à la correction. Écrivez-la dans une cellule Python ordinaire.",
            )
        case "nested":
            return tr(
                f"{function} is defined inside {subject}, where it cannot be called. Move it to "
                "the top level, with no indentation before `def`.",
                f"{function} est définie à l'intérieur de {subject}, où l'on ne peut pas "
                "l'appeler. Sortez-la, sans indentation devant `def`.",
            )
        case "conflict":
            return tr(
                "A merge conflict was left here. Keep one side, and delete the markers.",
                "Un conflit de fusion est resté ici. Gardez un seul côté et effacez les marques.",
            )
        case "newer_syntax":
            ours = "{}.{}".format(*sys.version_info)
            return tr(
                f"This may need Python {subject}, and it is read by Python {ours}: {raised}",
                f"Cette syntaxe demande peut-être Python {subject}, et c'est Python {ours} qui la "
                f"lit : {raised}",
            )
        case "process":
            return tr(
                "It starts another process, which graded code cannot do.",
                "Ce code lance un autre processus, ce qui est impossible à la correction.",
            ) + (f" {raised}" if detail else "")
        case "network":
            return tr(
                "It uses the network, which graded code cannot do.",
                "Ce code utilise le réseau, ce qui est impossible à la correction.",
            ) + (f" {raised}" if detail else "")
        case "file":
            size = LARGEST_SIBLINGS // MIB
            what = raised if detail else tr(f"It opens {subject}.", f"Ce code ouvre {subject}.")
            return tr(
                f"{what} Graded code finds only the files that are "
                f"handed in beside it and that it names by a relative path, up to {size} MiB.",
                f"{what} À la correction, le code ne trouve que "
                "les fichiers rendus avec lui et qu'il désigne par un chemin relatif, jusqu'à "
                f"{size} Mio.",
            )
        case "encoding":
            return tr(
                "A character here cannot be read. Save the file with the encoding UTF-8.",
                "Un caractère est illisible. Enregistrez le fichier avec l'encodage UTF-8.",
            )
        case "syntax":
            return tr(f"Syntax error: {raised}", f"Erreur de syntaxe : {raised}")
        case "not_function":
            return tr(
                f"The name {function} holds a value of type {subject}, not a function. "
                "Does an assignment reuse that name?",
                f"Le nom {function} désigne une valeur de type {subject}, pas une fonction. "
                "Une affectation réutilise-t-elle ce nom ?",
            )
        case "parameters":
            return tr(
                f"It is called with {detail} argument(s), but its parameters are ({subject}). "
                "Keep the parameters of the stub.",
                f"Elle est appelée avec {detail} argument(s), mais ses paramètres sont "
                f"({subject}). Gardez les paramètres du squelette.",
            )
        case "exception" | "name":
            return raised
        case "import":
            return tr(
                f"The module {subject} cannot be imported here, and nothing gets installed. This "
                "is an import problem, not a mathematical one: keep to NumPy, SciPy, the "
                "standard library, and your own modules, handed in beside this file.",
                f"Le module {subject} ne peut pas être importé ici, et rien n'est installé. C'est "
                "un problème d'import, pas de mathématiques : tenez-vous-en à NumPy, SciPy, la "
                "bibliothèque standard et vos propres modules, rendus avec ce fichier.",
            )
        case "removed":
            return tr(
                f"{subject} has no such name: it is misspelt, or belongs to another version. "
                f"{raised}",
                f"{subject} ne connaît pas ce nom : il est mal écrit, ou vient d'une autre "
                f"version. {raised}",
            )
        case "unfinished":
            return tr(
                f"{subject} still raises NotImplementedError.",
                f"{subject} lève encore NotImplementedError.",
            )
        case "input":
            return tr(
                "It waits for keyboard input. Use the arguments instead.",
                "Ce code attend une saisie au clavier. Utilisez plutôt les arguments.",
            )
        case "exit":
            return tr(
                "It exits the program. Use return to give a result.",
                "Ce code quitte le programme. Utilisez return pour donner un résultat.",
            )
        case "recursion":
            return tr(
                "The recursion is too deep. Does it reach a base case?",
                "La récursion est trop profonde. Atteint-elle un cas de base ?",
            )
        case "forbidden":
            return tr(
                f"{raised} When graded, code has no network, no other process, and no files but "
                "those of its own folder.",
                f"{raised} À la correction, le code n'a ni réseau, ni autre processus, ni d'autres "
                "fichiers que ceux de son dossier.",
            )
        case "no_return":
            return tr(
                "It never returns a value: printing a result does not return it. Use return, and "
                "write `return None` if None is your answer.",
                "Elle ne renvoie jamais de valeur : afficher un résultat ne le renvoie pas. "
                "Utilisez return, et écrivez `return None` si None est votre réponse.",
            )
        case "text":
            return tr(
                f"It returned the text {subject}. Return numbers, not a string.",
                f"Elle a renvoyé le texte {subject}. Renvoyez des nombres, pas une chaîne.",
            )
        case "symbolic":
            return tr(
                f"It returned the symbolic formula {subject}. Put the arguments' values into it.",
                f"Elle a renvoyé la formule symbolique {subject}. Substituez-y les arguments.",
            )
        case "complex":
            return tr(
                "It returned a complex number. Look for a root or a power of a negative number.",
                "Elle a renvoyé un complexe. Cherchez une racine ou une puissance d'un négatif.",
            )
        case "equals_anything":
            return tr(
                "It returned an object that claims to equal anything. Only numbers are compared.",
                "Elle a renvoyé un objet qui se dit égal à tout. Seuls des nombres sont comparés.",
            )
        case "ragged":
            return tr(
                "It returned rows of unequal lengths, which make neither a vector nor a matrix.",
                "Elle a renvoyé des lignes de longueurs inégales : ni un vecteur, ni une matrice.",
            )
        case "type":
            return tr(
                f"It returned a value of type {subject} where a number was expected.",
                f"Elle a renvoyé une valeur de type {subject} là où un nombre était attendu.",
            )
        case "too_large":
            return tr(
                f"Its answers hold more than {MOST_NUMBERS} numbers. Return only what is asked.",
                f"Ses réponses dépassent {MOST_NUMBERS} nombres. Ne renvoyez que le nécessaire.",
            )
        case "cpu" if detail:
            return tr(
                f"It was stopped after {subject} s of computing, the limit for its {detail} calls "
                "together. Look for an endless or slow loop, or a library that is too slow to be "
                "called that often.",
                f"Arrêt après {subject} s de calcul, la limite pour l'ensemble de ses {detail} "
                "appels. Cherchez une boucle infinie ou trop lente, ou une bibliothèque trop lente "
                "pour autant d'appels.",
            )
        case "cpu":
            return tr(
                f"It was stopped after {subject} s of computing. Look for an endless or slow loop.",
                f"Arrêt après {subject} s de calcul. Cherchez une boucle infinie ou trop lente.",
            )
        case "wall":
            return tr(
                f"It was stopped after sleeping or waiting for {subject} s.",
                f"Arrêt après {subject} s de sommeil ou d'attente.",
            )
        case "memory":
            limit = tr(f" ({subject} MiB here)", f" ({subject} Mio ici)") if subject else ""
            return tr(
                f"It ran out of memory{limit}. Look for a huge array, or a list that never stops "
                "growing.",
                f"La mémoire est épuisée{limit}. Cherchez un tableau énorme ou une liste sans fin.",
            )
        case "quota":
            size, count = SCRATCH_BYTES // MIB, SCRATCH_FILES
            return tr(
                f"It wrote too much to disk: a submission may keep {size} MiB in {count} files.",
                f"Ce code écrit trop sur le disque : la limite est de {size} Mio et {count} "
                "fichiers.",
            )
        case "crash":
            return tr(
                f"The Python process ended or crashed without an answer ({subject}).",
                f"Le processus Python s'est terminé ou a planté sans répondre ({subject}).",
            )
        case "garbled":
            return tr(
                "It wrote over the channel that carries its answers, so they cannot be read.",
                "Ce code a écrit dans le canal qui transmet ses réponses : elles sont illisibles.",
            )
        case "grader":
            return tr(
                f"The grader could not run it, so this says nothing about your answer ({detail}).",
                f"Le correcteur n'a pu l'exécuter : cela ne dit rien de votre réponse ({detail}).",
            )
    assert_never(fault.kind)
