"""LaTeX as a MathML tree, in the subset that browsers draw (MathML Core)."""

import re
import unicodedata
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

OPENERS = frozenset("([{⟨⌊⌈")
CLOSERS = frozenset(")]}⟩⌋⌉")
BARS = frozenset("|‖")
SCRIPTED = frozenset({"msub", "msup", "msubsup", "munder", "mover", "munderover"})
ACCENTS = {
    "^": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "―": "\N{COMBINING MACRON}",
    "~": "\N{COMBINING TILDE}",
    "˙": "\N{COMBINING DOT ABOVE}",
    "¨": "\N{COMBINING DIAERESIS}",
    "ˇ": "\N{COMBINING CARON}",
}

# Usual LaTeX that latex2mathml lacks, in terms of what it has.
_REWRITES = (
    (r"\\(begin|end)\{(?:aligned|gathered|split)\}", r"\\\1{align*}"),
    (r"\\arg\s*\\(max|min)(?![a-zA-Z])", r"\\operatorname*{arg\1}"),
    (r"\\not\s*=", r"\\neq "),
    (r"\\not\s*\\in(?![a-zA-Z])", r"\\notin "),
    (r"\{,\}", r"\\text{,}"),
    (r"\\bar(?![a-zA-Z])", r"\\overline "),  # its own bar merges with a capital's serifs
)
_ARITIES = dict.fromkeys(SCRIPTED | {"mfrac", "mroot"}, 2) | {"msubsup": 3, "munderover": 3}
_TIGHT = {"lspace": "0", "rspace": "0"}
_SIGNS = frozenset("+−±∓")


class LatexError(ValueError):
    """A formula that cannot be rendered."""


def parse(latex: str, *, display: bool = False) -> Element:
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise LatexError("unbalanced braces")
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    try:
        tree = convert_to_element(latex, display="block" if display else "inline")
    except Exception as error:  # its exceptions share no base class
        raise LatexError(type(error).__name__) from error
    for node in tree.iter():
        _decode(node)
    for node in reversed(list(tree.iter())):
        _tidy(node)
    return tree


def core(node: Element) -> Element:
    """The symbol that a node is built on, under its scripts and its wrappers."""
    while len(node) and (node.tag in SCRIPTED or (len(node) == 1 and node.tag != "msqrt")):
        node = node[0]
    return node


def is_name(node: Element) -> bool:
    """Whether this is a word such as log or Var, with or without scripts."""
    symbol = core(node)
    return symbol.tag == "mi" and len(symbol.text or "") > 1


def is_sign(node: Element, previous: Element | None) -> bool:
    """Whether this is a plus or a minus with nothing on its left to add to."""
    if node.text not in _SIGNS:
        return False
    if previous is None:
        return True
    symbol = core(previous)
    return symbol.tag == "mo" and symbol.text not in CLOSERS | BARS | {"!", "…", "⋯"}


def _decode(node: Element) -> None:
    if len(node) != _ARITIES.get(node.tag, len(node)):
        raise LatexError("a fraction or a script lacks an argument")
    if not node.text:
        return
    if node.text == "&" or re.search(r"\\[a-zA-Z]", node.text):
        raise LatexError(f"{node.text} is not supported here")
    node.text = unescape(node.text)
    if node.tag == "mo" and (node.text[0].isalpha() or node.text == "∞"):
        node.tag, node.attrib = "mi", {"mathvariant": "normal"}
    # Browsers ignore the other variants, and expect Unicode's mathematical alphabets.
    if node.get("mathvariant", "normal") != "normal":
        variant = node.attrib.pop("mathvariant")
        node.text = "".join(_styled(letter, variant) for letter in node.text)


def _styled(letter: str, variant: str) -> str:
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter


def _tidy(node: Element) -> None:
    if node.tag == "mover" and node[1].text in ACCENTS:
        node.set("accent", "true")
    if node.tag == "mo" and node.text in BARS | {"/", "…"}:
        node.attrib |= _TIGHT
        node.attrib.setdefault("stretchy", "false")
    if node.tag in SCRIPTED:
        for operator in (one for script in node[1:] for one in script.iter("mo")):
            operator.attrib |= _TIGHT
    if node.tag in _ARITIES or not len(node):
        return
    if node.tag == "mrow" and all(child.get("mathvariant") == "normal" for child in node):
        node[0].text = "".join(child.text or "" for child in node)
        del node[1:]
    spaced = [node[0]]
    for previous, child in pairwise(node):
        if is_sign(child, previous):
            child.attrib |= _TIGHT
        if (is_name(previous) and _is_operand(child)) or (is_name(child) and _ends(previous)):
            spaced.append(Element("mspace", width="0.167em"))
        spaced.append(child)
    node[:] = spaced


def _is_operand(node: Element) -> bool:
    symbol = core(node)
    fenced = symbol.tag == "mrow" and len(symbol) > 0 and symbol[0].text in OPENERS
    return symbol.tag not in ("mo", "mspace", "mtext") and not fenced


def _ends(node: Element) -> bool:
    symbol = core(node)
    return symbol.tag not in ("mo", "mspace", "mtext") or symbol.text in CLOSERS
