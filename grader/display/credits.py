"""Where an exercise comes from."""

from grader.bank.exercise import AUTHORS, Exercise
from grader.language import tr


def credit(exercise: Exercise) -> str:
    """One plain sentence, or nothing for an instructor's own exercise."""
    about = exercise.about
    if about.is_original:
        return tr("Written for this bank.", "Rédigé pour cette banque.")
    if about.source is None:
        return ""
    author = AUTHORS.get(about.source, about.source)
    work = {
        "rioul": f"{author}, Modèles probabilistes et statistiques",
        "sabourin": tr(f"{author}'s lecture slides", f"les transparents du cours d'{author}"),
    }.get(about.source, author)
    if about.page:
        work += f", p. {about.page}"
    elif about.chapter:
        work += tr(f", part {about.chapter}", f", partie {about.chapter}")
    if about.ours:
        return tr(
            f"Written for this bank, from a title in {work}.",
            f"Rédigé pour cette banque, d'après un titre relevé dans {work}.",
        )
    return tr(f"After {work}.", f"D'après {work}.")
