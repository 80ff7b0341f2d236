"""What a student is told of a repair: where it is, and its sort, but never the edit itself."""

from grader.calls import Excerpt, Proposal
from grader.diagnosis.finding import Finding
from grader.language import Text, tr

SLIPS = {
    "absolute value": Text("a missing absolute value", "une valeur absolue oubliée"),
    "axis": Text("rows and columns mixed up", "une confusion entre lignes et colonnes"),
    "bound": Text("a bound that is not enforced", "une borne qui n'est pas imposée"),
    "brackets": Text("missing or misplaced brackets", "des parenthèses oubliées ou mal placées"),
    "centring": Text("values that are not centred", "des valeurs qui ne sont pas centrées"),
    "comparison": Text("a wrong comparison", "une mauvaise comparaison"),
    "complement": Text(
        "a quantity taken for its complement", "une quantité prise pour son complément"
    ),
    "condition": Text(
        "a condition that takes in the wrong cases", "une condition qui retient les mauvais cas"
    ),
    "constant": Text("a wrong constant", "une constante fausse"),
    "constant factor": Text("a wrong constant factor", "un facteur constant faux"),
    "constant term": Text("a wrong or missing constant term", "un terme constant faux ou oublié"),
    "divisor": Text("the divisor that this function uses", "le diviseur qu'emploie cette fonction"),
    "exchanged": Text("two quantities in each other's place", "deux quantités interverties"),
    "extra condition": Text("a condition that does not belong", "une condition en trop"),
    "extra entry": Text("an entry that does not belong", "un élément en trop"),
    "extra factor": Text("a factor that does not belong", "un facteur en trop"),
    "extra step": Text("a step that does not belong", "une étape en trop"),
    "extra term": Text("a term that does not belong", "un terme en trop"),
    "factor": Text("a factor that is missing or in excess", "un facteur oublié ou en trop"),
    "fixed value": Text(
        "a fixed number where a variable belongs", "un nombre fixe à la place d'une variable"
    ),
    "function": Text(
        "one function or attribute taken for another",
        "une fonction ou un attribut pris pour un autre",
    ),
    "inverse": Text("a matrix taken for its inverse", "une matrice prise pour son inverse"),
    "location or scale": Text(
        "an argument that the function reads as another",
        "un argument que la fonction lit comme un autre",
    ),
    "logarithm": Text(
        "a quantity taken for its logarithm", "une quantité confondue avec son logarithme"
    ),
    "logic": Text("a slip in the logic of a condition", "une erreur de logique dans une condition"),
    "minus": Text("a wrong sign", "une erreur de signe"),
    "missing function": Text(
        "a function that is not applied", "une fonction qu'il reste à appliquer"
    ),
    "normalisation": Text("a missing normalisation", "une normalisation oubliée"),
    "off by one": Text("a count or an index off by one", "un nombre ou un indice décalé de un"),
    "operator": Text("a wrong operation", "une mauvaise opération"),
    "option": Text("an option that this function needs", "une option dont cette fonction a besoin"),
    "order": Text("things in the wrong order", "des éléments dans le mauvais ordre"),
    "power": Text("a wrong power", "une mauvaise puissance"),
    "product": Text(
        "entry-by-entry and matrix operations mixed up",
        "une confusion entre opérations terme à terme et matricielles",
    ),
    "range": Text("entries wrongly kept or left out", "des éléments gardés ou omis à tort"),
    "rate or scale": Text(
        "a quantity taken for its reciprocal, as a rate for a scale",
        "une quantité prise pour son inverse, comme un taux pour une échelle",
    ),
    "reciprocal": Text(
        "a quantity taken for its reciprocal", "une quantité prise pour son inverse"
    ),
    "reduction": Text("entries that are not combined", "des éléments qui restent à combiner"),
    "row or column": Text("a row taken for a column", "une ligne prise pour une colonne"),
    "sign": Text("a wrong sign", "une erreur de signe"),
    "spread": Text(
        "the kind of spread that this function expects",
        "la mesure de dispersion qu'attend cette fonction",
    ),
    "square or root": Text("a square or a square root", "un carré ou une racine carrée"),
    "strictness": Text("what happens at equality", "ce qui se passe en cas d'égalité"),
    "term": Text("a term that is missing or in excess", "un terme oublié ou en trop"),
    "too coarse": Text(
        "too few steps, or too coarse a step", "un calcul trop court ou un pas trop grossier"
    ),
    "transpose": Text("a matrix taken for its transpose", "une matrice prise pour sa transposée"),
    "upside down": Text("a ratio that is upside down", "un quotient renversé"),
    "value": Text("the value given in this case", "la valeur donnée dans ce cas"),
    "variable": Text("one variable taken for another", "une variable prise pour une autre"),
}


TRACES = {
    "NaN": Text("The NaN comes from the marked code.", "Le NaN vient du code indiqué."),
    "infinity": Text("The infinity comes from the marked code.", "L'infini vient du code indiqué."),
    "true branch": Text(
        "The marked condition is true on every wrong call: check it, and what it leads to.",
        "La condition indiquée est vraie à chaque appel fautif : vérifiez-la, ainsi que ce qu'elle "
        "entraîne.",
    ),
    "false branch": Text(
        "The marked condition is false on every wrong call: check it, and what happens then.",
        "La condition indiquée est fausse à chaque appel fautif : vérifiez-la, ainsi que ce qui se "
        "passe alors.",
    ),
}


def traced(trace: Proposal) -> Finding | None:
    text = TRACES.get(sort := trace.sorts[0])
    kind = "trace, " + ("branch" if sort.endswith("branch") else "not finite")
    return Finding(kind, str(text), _code(trace)) if text else None


def located(repair: Proposal, is_only_answer: bool) -> Finding | None:
    """Where many answers are right, an edit may reach one that the student never meant."""
    if not SLIPS.keys() >= set(repair.sorts):  # a worker can say anything
        return None
    what = tr(" and ", " et ").join(str(SLIPS[sort]) for sort in dict.fromkeys(repair.sorts))
    advice = tr(f"Look for {what}.", f"Cherchez {what}.")
    kind = "repair, one edit"
    if len(repair.sorts) > 1:
        kind = "repair, two edits"
        text = tr(
            "Two small changes to the marked code make it pass.",
            "Deux petites retouches du code indiqué suffisent.",
        )
    elif repair.has_choice:
        text = tr(
            "A small change at any one of the marked places makes it pass.",
            "Une petite retouche à l'un des endroits indiqués suffit.",
        )
    elif is_only_answer:
        text = tr(
            "A small change to the marked code makes it pass.",
            "Une petite retouche du code indiqué suffit.",
        )
    else:
        text = tr(
            "One way to pass is a small change to the marked code.",
            "Une façon de réussir est de retoucher un peu le code indiqué.",
        )
    return Finding(kind, f"{text} {advice}", _code(repair))


def _code(proposal: Proposal) -> list[list[str]]:
    return [[_place(one), *one.pieces] for one in proposal.excerpts]


def _place(excerpt: Excerpt) -> str:
    line = tr(f"line {excerpt.line}", f"ligne {excerpt.line}")
    cell = excerpt.cell and tr(f"cell {excerpt.cell}", f"cellule {excerpt.cell}")
    return f"{excerpt.file or cell}, {line}" if excerpt.file or cell else line
