"""The headings under which the bank is listed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from grader.bank.exercise import AUTHORS, Exercise
from grader.language import Text, tr

_NOTES = {
    1: Text("From data to a model", "Des données au modèle"),
    2: Text("Densities and notation", "Densités et notations"),
    3: Text("Two schools of inference", "Deux écoles d'inférence"),
    4: Text("Judging an estimator by its risk", "Juger un estimateur par son risque"),
    5: Text("Trading bias against variance", "Arbitrer entre biais et variance"),
    6: Text("The best unbiased estimator", "Le meilleur estimateur sans biais"),
    7: Text("What a sample tells about θ", "Ce qu'un échantillon dit de θ"),
    8: Text("How small a variance can be", "Minorer la variance"),
    9: Text("The most likely parameter", "Le paramètre le plus vraisemblable"),
    10: Text("Estimators linear in the data", "Estimer par une combinaison linéaire"),
    11: Text("Fitting by squared residuals", "Minimiser les carrés des résidus"),
    12: Text("From prior to posterior", "De l'a priori à l'a posteriori"),
    13: Text("The posterior mean", "La moyenne a posteriori"),
    14: Text("The posterior mode and its rivals", "Le mode a posteriori et ses concurrents"),
    15: Text(
        "The best affine estimate, and revision", "La meilleure estimation affine, et révisions"
    ),
    16: Text("Chains and their transitions", "Les chaînes et leurs transitions"),
    17: Text("Notation for chains", "Notations pour les chaînes"),
    18: Text("Which states lead to which", "Accessibilité entre états"),
    19: Text("A chain at equilibrium", "Une chaîne à l'équilibre"),
    20: Text("Chains that cycle", "Les chaînes à comportement cyclique"),
    21: Text("Forgetting the start", "L'oubli de la loi initiale"),
    22: Text("Coming back to a state", "Revenir à un état"),
    23: Text("Counting visits", "Compter les passages"),
    24: Text("Averages along a path", "Moyennes le long d'une trajectoire"),
    25: Text("Sampling one coordinate at a time", "Simuler une coordonnée à la fois"),
}
_SLIDES = {
    1: Text("Likelihood as a contrast", "La vraisemblance comme contraste"),
    2: Text("Regression on features", "Régression sur des descripteurs"),
    3: Text("Matching moments", "Égaler les moments"),
    4: Text("Minimisers and roots", "Minimiseurs et zéros"),
}
_OURS = {
    1: Text("More on point estimation", "Compléments d'estimation ponctuelle"),
    2: Text("Intervals, tests and decisions", "Intervalles, tests et décisions"),
    3: Text("Censored, dependent or latent data", "Données censurées, dépendantes ou latentes"),
    4: Text("More on Bayesian inference", "Compléments d'inférence bayésienne"),
}
_TITLES = {"rioul": _NOTES, "sabourin": _SLIDES}


@dataclass(frozen=True)
class Chapter:
    number: int | None
    title: str
    exercises: list[Exercise]


@dataclass(frozen=True)
class Part:
    """The exercises of one source."""

    title: str
    chapters: list[Chapter]


def contents(exercises: Iterable[Exercise]) -> list[Part]:
    """Group exercises that come in reading order."""
    parts = groupby(exercises, lambda one: (one.about.source, one.about.is_original))
    return [_part(source, is_original, group) for (source, is_original), group in parts]


def _part(source: str | None, is_original: bool, exercises: Iterable[Exercise]) -> Part:
    if is_original:
        title = tr("Written for this bank", "Exercices rédigés pour cette banque")
        return Part(title, _chapters(_OURS, exercises))
    return Part(_part_title(source), _chapters(_TITLES.get(source or "", {}), exercises))


def _part_title(source: str | None) -> str:
    if source is None:
        return tr("Exercises of this course", "Exercices propres à ce cours")
    author = AUTHORS.get(source, source)
    return {
        "rioul": tr(f"After {author}'s notes", f"D'après le polycopié d'{author}"),
        "sabourin": tr(f"After {author}'s slides", f"D'après les transparents d'{author}"),
    }.get(source, author)


def _chapters(titles: Mapping[int, Text], exercises: Iterable[Exercise]) -> list[Chapter]:
    return [
        Chapter(number, str(titles.get(number or 0, "")), list(group))
        for number, group in groupby(exercises, lambda exercise: exercise.about.chapter)
    ]
