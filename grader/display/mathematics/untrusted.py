"""Anyone's text, with its formulas drawn and nothing else interpreted: no link, image or style."""

import re
from html import escape
from itertools import accumulate

from grader.display.mathematics.mathml import parse
from grader.display.mathematics.wrapping import formula_html

_LONGEST_FORMULA = 2000
_MOST_FORMULAS = 500
_DEEPEST = 20  # brackets in brackets: the cost of wrapping grows fast with them
_BODY = rf"(?s:.{{1,{_LONGEST_FORMULA}}}?)"
_FORMULA = re.compile(
    rf"\s?\$\$(?P<block>{_BODY})\$\$\s?|\s?\\\[(?P<brackets>{_BODY})\\\]\s?"
    rf"|(?P<environment>\\begin\{{(?P<name>\w{{1,20}}\*?)\}}{_BODY}\\end\{{(?P=name)\}})\s?"
    rf"|\\\((?P<parentheses>{_BODY})\\\)"
    rf"|(?<!\\)\$(?P<inline>(?:[^$\n]|\n(?!\n)){{1,{_LONGEST_FORMULA}}})\$(?!\d)"
)
# A macro can expand without end.
_MACRO = re.compile(r"\\(?:(?:re)?new|provide|[gex]?def|let|Declare)")
_ATTRIBUTES = frozenset(
    {
        *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
        *("lspace", "mathvariant", "movablelimits", "rspace", "stretchy", "width"),
    }
)
_SHORT_VALUE = re.compile(r"[a-z ]+|\d(?:\.\d+)?(?:em|pt)?")


def prose_html(text: str) -> str:
    """To be shown with its line breaks kept."""
    pieces, end = [], 0
    for _, found in zip(range(_MOST_FORMULAS), _FORMULA.finditer(text), strict=False):
        pieces += [escape(text[end : found.start()]), _formula(found) or escape(found[0])]
        end = found.end()
    return "".join(pieces) + escape(text[end:])


def _formula(found: re.Match[str]) -> str | None:
    inline = found["inline"] or found["parentheses"]
    latex = inline or found["block"] or found["brackets"] or found["environment"]
    depths = accumulate((one in "([{") - (one in ")]}") for one in latex)
    if _MACRO.search(latex) or max(depths) > _DEEPEST:
        return None
    try:
        tree = parse(re.sub(r"\\(?:begin|end)\{equation\*?\}", "", latex), display=not inline)
        for node in tree.iter():
            node.attrib = {
                name: value
                for name, value in node.attrib.items()
                if name in _ATTRIBUTES and _SHORT_VALUE.fullmatch(value)
            }
        return formula_html(tree)
    except Exception:  # whatever the converter makes of a slip, the source is shown instead
        return None
