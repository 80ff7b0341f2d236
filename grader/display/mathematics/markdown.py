"""Markdown with formulas between dollar signs. Raw HTML in it stays text."""

import re
import textwrap
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.display.mathematics.mathml import LatexError, parse
from grader.display.mathematics.unicode import linear
from grader.display.mathematics.wrapping import formula_html

_GLUE = "\N{NO-BREAK SPACE}"
_LONGEST_UNBROKEN = 36
_INDENT = "    "
_DISPLAYED = ("math_block", "math_inline_double")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for kind in ("math_inline", *_DISPLAYED):
        parser.add_render_rule(kind, _formula_html)
    parser.add_render_rule("text", _text_html)
    return parser


def _formula_html(_: object, tokens: Any, index: int, *__: object) -> str:
    token = tokens[index]
    before, after = token.meta.get("before", ""), token.meta.get("after", "")
    try:
        tree = parse(token.content, display=token.type in _DISPLAYED)
    except LatexError:
        return f"{escape(before)}<code>{escape(token.content)}</code>{escape(after)}"
    return formula_html(tree, before, after)


def _text_html(_: object, tokens: Any, index: int, *__: object) -> str:
    return escape(_glue_punctuation(tokens[index].content), quote=False)


def to_html(markdown: str) -> str:
    parser = _parser()
    tokens = parser.parse(markdown)
    for token in tokens:
        _attach_punctuation(token.children or [])
    return str(parser.renderer.render(tokens, parser.options, {}))


def _attach_punctuation(tokens: list[Token]) -> None:
    """Move the text that touches a formula into its token, so that no line breaks between them."""
    for left, right in pairwise(tokens):
        if left.type.startswith("math_") and right.type == "text":
            text = _glue_punctuation(right.content)
            left.meta["after"], right.content = re.split(r"(?= |$)", text, maxsplit=1)
        elif left.type == "text" and right.type == "math_inline":
            rest, space, right.meta["before"] = _glue_punctuation(left.content).rpartition(" ")
            left.content = rest + space


def to_text(markdown: str, width: int = 10_000) -> str:
    """Plain text, wrapped to `width` without breaking a short formula."""
    return _block(SyntaxTreeNode(_parser().parse(markdown)), width).replace(_GLUE, " ")


def problems(markdown: str) -> list[str]:
    """Each formula that cannot be rendered, with the cause."""
    found = []
    for node in SyntaxTreeNode(_parser().parse(markdown)).walk():
        if node.type.startswith("math_"):
            try:
                parse(node.content)
            except LatexError as error:
                found.append(f"${node.content.strip()}$: {error}")
        elif node.type == "text" and re.search(r"\$|\\[a-zA-Z]", node.content):
            found.append(f"{node.content.strip()}: a dollar sign is missing")
    return found


def _glue_punctuation(text: str) -> str:
    """French sets a space before some marks, and no line may break there."""
    return re.sub(r" (?=[:;?!»](?:\s|$))|(?<=«) ", _GLUE, text)


def _block(node: SyntaxTreeNode, width: int) -> str:
    match node.type:
        case "inline":
            lines = _glue_punctuation(_inline(node)).strip("\n").split("\n")
            return "\n".join(_wrapped(line, width) for line in lines)
        case "math_block":
            return "\n".join(_wrapped(line, width) for line in _displayed(node).split("\n"))
        case "fence" | "code_block":
            return textwrap.indent(node.content.rstrip(), _INDENT)
        case "bullet_list" | "ordered_list":
            return "\n".join(_item(item, width) for item in node.children)
        case "table":
            return _table(node)
    return "\n\n".join(_block(child, width) for child in node.children)


def _wrapped(line: str, width: int) -> str:
    indent = _INDENT * 2 if line.startswith(_INDENT) else ""
    return textwrap.fill(
        line,
        max(width, 20),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _item(item: SyntaxTreeNode, width: int) -> str:
    marker = f"{item.info}. " if item.info else "- "
    body = textwrap.indent(_block(item, width - len(marker)), " " * len(marker))
    return marker + body.lstrip()


def _table(table: SyntaxTreeNode) -> str:
    rows = [[_inline(cell) for cell in row.children] for row in table.walk() if row.type == "tr"]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _inline(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return f"`{node.content}`"
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "math_inline":
            text = _formula(node)
            return text.replace(" ", _GLUE) if len(text) <= _LONGEST_UNBROKEN else text
        case "math_inline_double":
            return f"\n{_displayed(node)}\n\N{ZERO WIDTH SPACE}"
    text = "".join(map(_inline, node.children))
    return re.sub("\N{ZERO WIDTH SPACE} *", "", text)


def _displayed(node: SyntaxTreeNode) -> str:
    return "\n".join(_INDENT + line.strip() for line in _formula(node).split("\n"))


def _formula(node: SyntaxTreeNode) -> str:
    try:
        return linear(parse(node.content))
    except LatexError:
        return node.content.strip()
