"""A formula as HTML that can wrap. Browsers never break a <math>, so a long one becomes several."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from grader.display.mathematics.mathml import CLOSERS, OPENERS, core, is_sign

_SHORT = 12  # symbols: so few fit on any screen
# Where to break, best first. Brackets make any of these worse than all of them outside.
_GAP, _RELATION, _SUM, _FACTOR = range(4)
_RELATIONS = frozenset("=≠<>≤≥≈∼∝→⟶⇒⟹⇔⟺∈")
_OPERATORS = _RELATIONS | {"+", "−"}
_PRIMES = frozenset("′″‴")


def formula_html(tree: Element, before: str = "", after: str = "") -> str:
    """`before` and `after` are text that touches the formula, and must stay on its line."""
    _adjust_symbols(tree)
    row = list(tree[0]) if len(tree) == 1 and tree[0].tag == "mrow" else list(tree)
    costs = _costs(row)
    for index in costs:
        if row[index].text in _OPERATORS:
            row[index].set("form", "infix")  # at the edge of a piece it would be spaced as a sign
    if tree.get("display") == "block":
        return f'<span class="displayed">{_nested(row, costs, after)}</span>'
    # In running text a line ends with its operator, whereas a display's next line starts with it.
    cuts = [index + (row[index].text in _OPERATORS) for index in _inline_breaks(row, costs)]
    pieces = [_math(piece) for piece in _cut(row, cuts if _size(row) > _SHORT else [])]
    pieces[0] = escape(before, quote=False) + pieces[0]
    pieces[-1] += escape(after, quote=False)
    return "<wbr>".join(f'<span class="formula">{piece}</span>' for piece in pieces)


def _adjust_symbols(tree: Element) -> None:
    for node in list(tree.iter()):
        if node.tag in ("msup", "msubsup"):
            _lower_prime(node)
        elif node.tag == "mi" and node.text == "~":  # \sim, which is a relation
            node.tag, node.text = "mo", "∼"


def _lower_prime(scripted: Element) -> None:
    """A font's prime is small and raised already: as an exponent it would be a speck."""
    exponent = scripted[-1]
    prime, *rest = list(exponent) if exponent.tag == "mrow" and len(exponent) else [exponent]
    if prime.text not in _PRIMES:
        return
    primed = Element("mrow")
    primed.extend([scripted[0], prime])
    scripted[0] = primed
    if rest:
        exponent.remove(prime)
    else:
        scripted.remove(exponent)
        scripted.tag = "msub" if scripted.tag == "msubsup" else "mrow"


def _costs(row: Sequence[Element]) -> dict[int, int]:
    """How bad it is to start a line at each place where one may start."""
    costs, depth = {}, 0
    for index, node in enumerate(row):
        if index and (kind := _break_before(node, row[index - 1])) is not None:
            costs[index] = kind + (_FACTOR + 1) * depth
        symbol = core(node).text
        depth = max(0, depth + (symbol in OPENERS) - (symbol in CLOSERS))
    return costs


def _break_before(node: Element, previous: Element) -> int | None:
    if previous.tag == "mspace" and previous.get("width") in ("1em", "2em"):
        return _GAP
    if node.text in _RELATIONS:
        return _RELATION
    if node.text in ("+", "−") and not is_sign(node, previous):
        return _SUM
    first = core(node)
    first = first[0] if first.tag == "mrow" and len(first) else first
    large = first.text in ("∑", "∏", "∫", "exp") or first.get("fence") == "true"
    product = core(previous).text in CLOSERS and first.text in OPENERS
    after_comma = previous.text == "," and node.tag != "mspace"
    return _FACTOR if (large and core(previous).tag != "mo") or product or after_comma else None


def _inline_breaks(row: Sequence[Element], costs: dict[int, int]) -> list[int]:
    """Text breaks wherever it may, so allow it inside brackets only in a long stretch."""
    outside = [at for at, cost in costs.items() if cost < _FACTOR]
    stretches = pairwise([0, *outside, len(row)])
    long = [range(start, end) for start, end in stretches if _size(row[start:end]) > 2 * _SHORT]
    return [at for at in costs if at in outside or any(at in one for one in long)]


def _nested(row: Sequence[Element], costs: dict[int, int], after: str, start: int = 0) -> str:
    """Boxes in boxes: a browser breaks inside a box only if that is wider than the line."""
    inside = {at - start: cost for at, cost in costs.items() if start < at < start + len(row)}
    if not inside or _size(row) <= _SHORT:
        return f'<span class="formula">{_math(row, True)}{escape(after, quote=False)}</span>'
    cuts = [at for at, cost in inside.items() if cost == min(inside.values())]
    boxes = (
        _nested(piece, costs, after if at == cuts[-1] else "", start + at)
        for at, piece in zip([0, *cuts], _cut(row, cuts), strict=True)
    )
    return f"<span>{''.join(boxes)}</span>"


def _cut(row: Sequence[Element], cuts: Sequence[int]) -> Iterator[Sequence[Element]]:
    inner = sorted({at for at in cuts if at < len(row)})
    return (row[start:end] for start, end in zip([0, *inner], [*inner, len(row)], strict=True))


def _size(row: Sequence[Element]) -> int:
    return sum(len(text) for node in row for text in node.itertext())


def _math(row: Sequence[Element], displayed: bool = False) -> str:
    math = Element("math", {"displaystyle": "true"} if displayed else {})
    math.extend(row)
    return tostring(math, encoding="unicode", short_empty_elements=False)
