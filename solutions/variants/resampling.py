from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring import Right, Sample, Text, Wrong


def medians(x: Sample, rng: Generator, size: int | None = None) -> Any:
    return np.median(x[rng.integers(len(x), size=(2000, size or len(x)))], axis=1)


def balanced(x: Sample, rng: Generator) -> Any:
    """Each observation is drawn equally often over all the resamples."""
    return np.median(rng.permutation(np.tile(x, 3000)).reshape(3000, -1), axis=1).std()


def left_out(x: Sample, statistic: Callable[[Sample], float]) -> Any:
    return np.array([statistic(x[kept]) for kept in ~np.eye(len(x), dtype=bool)])


def pseudo_values(x: Sample, statistic: Callable[[Sample], float]) -> Any:
    return len(x) * statistic(x) - (len(x) - 1) * left_out(x, statistic)


def differences(x: Sample, y: Sample) -> Any:
    """Of the means, in every split. The observed one comes first."""
    both = np.concatenate([x, y])
    chosen = np.array(list(combinations(range(len(both)), len(x))))
    inside = (chosen[:, :, None] == np.arange(len(both))).any(axis=1)
    return inside @ both / len(x) - ~inside @ both / len(y)


def share(compare: Callable[..., Any]) -> Any:
    def p_value(x: Sample, y: Sample) -> Any:
        found = differences(x, y)
        return np.mean(compare(found, found[0]))

    return p_value


RIGHT = [
    Right("ideal_mean_se", "squares", lambda x: np.linalg.norm(x - x.mean()) / len(x)),
    Right("bootstrap_se", "fewest_resamples", lambda x, rng: medians(x, rng).std()),
    Right("bootstrap_se", "balanced", balanced),
    Right(
        "bootstrap_se",
        "spawned",
        lambda x, rng: medians(x, np.random.default_rng(rng.integers(2**32))).std(),
    ),
    Right("same_maximum", "first_time", lambda n: sum((1 - 1 / n) ** k for k in range(n)) / n),
    Right(
        "jackknife_estimate",
        "pseudo_values",
        lambda x, statistic: pseudo_values(x, statistic).mean(),
    ),
    Right(
        "jackknife_se",
        "pseudo_values",
        lambda x, statistic: pseudo_values(x, statistic).std(ddof=1) / len(x) ** 0.5,
    ),
    Right(
        "permutation_p_value",
        "relative_margin",
        share(lambda found, seen: abs(found) >= abs(seen) * (1 - 1e-13)),
    ),
]

WRONG = [
    Wrong(
        "ideal_mean_se",
        "bessel",
        lambda x: x.std(ddof=1) / len(x) ** 0.5,
        Text(
            "The empirical law gives mass 1/n to each value, so its variance has the divisor n.",
            "La loi empirique donne la masse 1/n à chaque valeur : sa variance a pour diviseur n.",
        ),
    ),
    Wrong(
        "bootstrap_se",
        "of_the_mean",
        lambda x, rng: rng.choice(x, (2000, len(x))).mean(axis=1).std(),
        Text(
            "This is the standard error of the mean, not of the median.",
            "C'est l'erreur type de la moyenne, et non celle de la médiane.",
        ),
    ),
    Wrong(
        "bootstrap_se",
        "no_replacement",
        lambda x, rng: 0.0,
        Text(
            "Drawing without replacement only reorders the sample, so the median never moves.",
            "Un tirage sans remise ne fait que permuter l'échantillon : la médiane ne bouge pas.",
        ),
    ),
    Wrong(
        "bootstrap_se",
        "divided_again",
        lambda x, rng: medians(x, rng).std() / len(x) ** 0.5,
        Text(
            "The spread of the medians is the standard error already: do not divide it by √n.",
            "L'écart type des médianes est déjà l'erreur type : ne le divisez pas par √n.",
        ),
    ),
    Wrong(
        "bootstrap_se",
        "shorter",
        lambda x, rng: medians(x, rng, len(x) - 1).std(),
        Text(
            "A resample has as many values as the sample.",
            "Un rééchantillon a autant de valeurs que l'échantillon.",
        ),
    ),
    Wrong(
        "bootstrap_se",
        "off_centre",
        lambda x, rng: np.mean((medians(x, rng) - np.median(x)) ** 2) ** 0.5,
        Text(
            "A standard deviation is taken about the mean of the medians, not the sample's median.",
            "L'écart type se calcule autour de la moyenne des médianes, "
            "non de la médiane observée.",
        ),
    ),
    Wrong(
        "same_maximum",
        "limit",
        lambda n: 1 - np.exp(-1),
        Text("This is the limit as n grows.", "C'est la limite quand n tend vers l'infini."),
    ),
    Wrong(
        "same_maximum",
        "complement",
        lambda n: (1 - 1 / n) ** n,
        Text(
            "This is the probability that the maximum is never drawn.",
            "C'est la probabilité que le maximum ne soit jamais tiré.",
        ),
    ),
    Wrong(
        "jackknife_estimate",
        "plain_mean",
        lambda x, statistic: left_out(x, statistic).mean(),
        Text(
            "Smaller samples have more bias, not less. Combine this with the whole sample's value.",
            "Un échantillon réduit a davantage de biais. "
            "Combinez ceci à la valeur sur l'échantillon entier.",
        ),
    ),
    Wrong(
        "jackknife_se",
        "not_inflated",
        lambda x, statistic: left_out(x, statistic).std(),
        Text(
            "These samples share all but one value, so their spread must be scaled up.",
            "Ces échantillons ne diffèrent que d'une valeur : il faut amplifier leur dispersion.",
        ),
    ),
    Wrong(
        "jackknife_se",
        "off_centre",
        lambda x, statistic: np.sqrt(
            (len(x) - 1) * np.mean((left_out(x, statistic) - statistic(x)) ** 2)
        ),
        Text(
            "Deviations are taken from the mean of the values that leave one out.",
            "Les écarts se prennent à la moyenne des valeurs calculées sans une observation.",
        ),
    ),
    Wrong(
        "permutation_p_value",
        "strict",
        share(lambda found, seen: abs(found) > abs(seen)),
        Text(
            "Splits that tie with the observed one count too, and so does that one.",
            "Les répartitions ex æquo avec celle observée comptent aussi, tout comme celle-ci.",
        ),
    ),
    Wrong(
        "permutation_p_value",
        "no_tolerance",
        share(lambda found, seen: abs(found) >= abs(seen)),
        Text(
            "Equal differences can differ by rounding. Compare them with a tiny margin.",
            "L'arrondi peut séparer des écarts égaux. Comparez-les avec une marge infime.",
        ),
    ),
    Wrong(
        "permutation_p_value",
        "one_sided",
        share(lambda found, seen: found >= seen),
        Text(
            "Differences are compared in absolute value.",
            "Les différences se comparent en valeur absolue.",
        ),
    ),
    Wrong(
        "permutation_p_value",
        "doubled",
        lambda x, y: min(1, 2 * share(np.greater_equal)(x, y), 2 * share(np.less_equal)(x, y)),
        Text(
            "With unequal sizes the two tails differ, so doubling one of them is another p-value.",
            "Si les tailles diffèrent, les deux queues aussi : "
            "en doubler une donne une autre p-valeur.",
        ),
    ),
]
