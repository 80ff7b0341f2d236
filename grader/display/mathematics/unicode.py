"""A MathML tree as Unicode text, with the parentheses that one line needs to be unambiguous."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from grader.display.mathematics.mathml import ACCENTS, BARS, CLOSERS, OPENERS, core, is_sign
from grader.language import tr

_RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzNT⊤′″*∗⋆†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴺᵀᵀ′″***†",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+−=()aijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐᵢⱼₖₘₙₚₜₓ", strict=True))
_ACCENT_NAMES = {"^": "hat", "―": "bar", "~": "tilde", "˙": "dot"}
_SPACED = frozenset("=≠<>≤≥⩽⩾≈∼~≃≡∝∈∉⊂⊆⊃→⟶←↔↦⇒⟹⇔⟺∣≪≫⪰⪯≻≽≔:+−±∓×·⋅∗∘⊗∪∩∖∧∨⊥⟂")
_QUAD = "\N{EM SPACE}"
_LARGE = frozenset("∑∏∫∬⋃⋂")
_FACTOR = re.compile(
    rf"(?:[\d.]+|[∂√]?[^\s/])[\u0300-\u036f{''.join([*_RAISED.values(), *_LOWERED.values()])}!]*"
    r"(?:_\w+)?(?:\^.)?[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]*"
)


def linear(node: Element) -> str:
    return re.sub(rf" ?{_QUAD} ?", "   ", re.sub(r" +", " ", _text(node))).strip()


def _text(node: Element) -> str:
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return "".join(map(_common, node.text or ""))
        case "mspace":
            return _space(node)
        case "mphantom":
            return ""
        case "mfrac":
            return _fraction(node)
        case "msqrt":
            return f"√{_factor(_row(node).strip())}"
        case "mroot":
            return f"{_factor(linear(node[0]))}^(1/{_factor(linear(node[1]))})"
        case "mover" if node[1].text in ACCENTS:
            return _accented(linear(node[0]), node[1].text)
        case "mover" if core(node).text in _SPACED:
            return f"{linear(node[0])}[{linear(node[1])}]"
        case "msub" | "munder":
            return _base(node[0]) + _script(node[1], _LOWERED)
        case "msup" | "mover":
            return _base(node[0]) + _script(node[1], _RAISED)
        case "msubsup" | "munderover":
            return _base(node[0]) + _script(node[1], _LOWERED) + _script(node[2], _RAISED)
        case "mtable":
            return "\n".join(" ".join(row) for row in _cells(node))
    return _row(node)


def _common(letter: str) -> str:
    """Few terminal fonts have the mathematical alphabets. An indicator's 1 must stay apart."""
    rare = letter == "\N{NO-BREAK SPACE}" or (ord(letter) > 0xFFFF and letter.isalpha())
    return unicodedata.normalize("NFKC", letter) if rare else letter


def _space(node: Element) -> str:
    if node.get("linebreak"):
        return "\n"
    width = node.get("width", "")
    return _QUAD if re.match(r"[1-9]", width) else " " if re.match(r"[0.]", width) else ""


def _row(row: Element) -> str:
    nodes = list(row)
    text = ""
    for index, node in enumerate(nodes):
        before = [other for other in nodes[:index] if other.tag != "mspace"][-1:]
        after = [other for other in nodes[index + 1 :] if other.tag != "mspace"][:1]
        symbol = core(node)
        part = _text(node)
        if node.tag == "mtable" and before and before[0].text in OPENERS | BARS:
            part = _table(node, cases=before[0].text == "{", closed=bool(after and after[0].text))
        elif _is_fraction(node):
            if not all(_separates(n, OPENERS) for n in before) or not all(
                _separates(n, CLOSERS) for n in after
            ):
                part = f"({part})"
        elif symbol.text in _SPACED and not is_sign(node, before[0] if before else None):
            part = f" {part} " if len(nodes) > 1 else part
        elif symbol.text in _LARGE:
            part = f"{part} " if text[-1:] in OPENERS else f" {part} "
        elif node.tag == "msqrt":
            part += "" if all(_separates(n, CLOSERS | {"/"}) for n in after) else " "
        elif symbol.tag == "mo" and symbol.text in (",", ";"):
            part += " "
        if before and _runs_on(_text(before[0]), part):
            text += " "
        text += part
    return text


def _runs_on(left: str, right: str) -> bool:
    """Whether a script spelt with _ or ^ needs a space to show where it ends."""
    if re.search(r"\^(.|\(.*\))$", left):
        return bool(re.match(r"[\w√(]", right))
    return bool(re.search(r"_[^\s({]+$", left) and re.match(r"[\w√]", right))


def _is_fraction(node: Element) -> bool:
    while len(node) == 1 and node.tag != "msqrt":
        node = node[0]
    return node.tag == "mfrac" and node.get("linethickness") != "0"


def _separates(node: Element, brackets: frozenset[str]) -> bool:
    symbol = core(node)
    return symbol.tag == "mtext" or symbol.text in _SPACED | brackets | {",", ";", "."}


def _fraction(node: Element) -> str:
    above, below = map(linear, node)
    if node.get("linethickness") == "0":
        above, below = _factor(above), _factor(below)
        return tr(f"{above} choose {below}", f"{below} parmi {above}")
    compound = re.search(r"[ /−]", _outline(above))
    return f"{f'({above})' if compound else above}/{_factor(below)}"


def _outline(text: str) -> str:
    """The text with each bracketed group reduced to one character."""
    while (shorter := re.sub(r"[(\[{][^()\[\]{}]*[)\]}]", "□", text)) != text:
        text = shorter
    return re.sub(r"([|‖]).*?\1", "□", text)


def _factor(text: str) -> str:
    return text if _FACTOR.fullmatch(_outline(text)) else f"({text})"


def _base(node: Element) -> str:
    text = linear(node)
    return f"({text})" if _is_fraction(node) or node.tag == "msqrt" else text


def _accented(base: str, accent: str) -> str:
    if re.fullmatch(r"\w[₀-₉ₐ-ₜᵢⱼ]*", base):
        return base[0] + ACCENTS[accent] + base[1:]
    return f"{_ACCENT_NAMES.get(accent, accent)}({base})"


def _script(node: Element, alphabet: dict[str, str]) -> str:
    text = linear(node)
    tight = re.sub(r" ?([+−=,<>≤≥→∈∣≠]) ?", r"\1", text)
    if set(tight) <= alphabet.keys() and not re.search(r"[a-z]{3}", tight):
        return "".join(alphabet[letter] for letter in tight)
    if alphabet is _LOWERED:
        return f"_{tight}" if tight.isalnum() or len(tight) == 1 else f"_{{{tight}}}"
    return f"^{text}" if len(text) == 1 else f"^({tight})"


def _cells(table: Element) -> list[list[str]]:
    rows = [[linear(cell) for cell in row] for row in table]
    return [[cell for cell in row if cell] for row in rows if any(row)]


def _table(table: Element, *, cases: bool, closed: bool) -> str:
    """The inside of a matrix, row by row, or of a definition by cases."""
    rows = _cells(table)
    if not cases:
        return ", ".join(f"[{', '.join(row)}]" for row in rows)
    lines = [", ".join(cell.rstrip(",;") for cell in row) for row in rows]
    return f" {' ; '.join(lines)} {'' if closed else '}'}"
