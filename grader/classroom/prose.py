"""The prose under each question of a script or a notebook, wherever the student typed it.

It reads text, not syntax: a proof must survive a syntax error, and its backslashes.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

# In a passage, where the stub's label stood.
PROMPT_FOLLOWS = "\N{START OF TEXT}"

# A stub's own headings, or else whatever a student would head a question with.
_STUB_HEADING = re.compile(r"(?m)^(?:# ── |(?:# )?## )Question (\d+)[ ─]*$")
_ANY_HEADING = re.compile(r"(?im)^(?:#|\*\*)[^\w\n]{0,40}(?:question|q) ?(\d+)\b[ *.:)─-]*")
_LABEL = re.compile(
    r"(?m)^(?:# )?(?:\*\*(?:Written answer|Réponse rédigée)\.\*\*"
    r"|(?:Written answer|Réponse rédigée) \((?:not checked|non corrigée)[^)\n]*\)\s?:)"
)
_PLACEHOLDER = re.compile(
    r"\*?Double-(?:click here and write your answer|cliquez ici et rédigez votre réponse)\.\*?"
    r"|Write between the quotes below, with formulas between dollar signs\."
    r"|Rédigez entre les guillemets ci-dessous, avec les formules entre signes dollar\."
    r"|YOUR (?:ANSWER|CODE) HERE"
)
_NAMED = re.compile(
    r"""(?m)^written_(?P<question>\d+)[ \t]*(?::[ \t]*str[ \t]*)?\+?=[ \t(]*[a-zA-Z]{0,2}(?:"""
    # A forgotten closing quote must not swallow the functions below.
    r"""(?P<quotes>\"\"\"|''')(?P<long>(?s:.*?))(?:(?P=quotes)|(?=^def \w+\(|^\# ── )|\Z)"""
    r"""|["'](?P<short>.*)["'])"""
)
_COMMENT_OR_STRING = re.compile(
    r"""(?m)^\#+[ ]?(?P<comment>.*)|\#.*"""
    r"""|^(?:\w+[ ]*=[ ]*)?["'](?!["'])(?P<short>.*)["'][ \t]*$"""
    r"""|(?P<top>^(?:\w+[ ]*=[ ]*|print\()?[a-zA-Z]{0,2})?"""
    r"""(?P<quotes>\"\"\"|''')(?P<long>(?s:.*?))(?:(?P=quotes)|\Z)"""
)
_CODE = re.compile(r"(?m)^(?:def|import|from|class) \w|^[\w.]+(?:\(| = )|^[%!#]")
_CELL_MARK = re.compile(r"%%.*|In\[[ \d]*\]:")


def prose_by_question(cells: Sequence[tuple[str, bool]]) -> dict[int, str]:
    """`cells` are texts, each with whether it is code."""
    named: dict[int, list[str]] = defaultdict(list)

    def take(found: re.Match[str]) -> str:
        named[int(found["question"][:9])].append(_dedented(found["long"] or found["short"] or ""))
        return ""

    cells = [(re.sub(r"\r\n?", "\n", text), code) for text, code in cells]
    cells = [(_NAMED.sub(take, text) if code else text, code) for text, code in cells]
    sections = _sections(cells)
    found = {
        number: _PLACEHOLDER.sub("", "\n\n".join([*_prose(sections[number]), *named[number]]))
        for number in {*sections, *named}
    }
    return {number: re.sub(r"\n\s*\n", "\n\n", text).strip() for number, text in found.items()}


def _sections(cells: Sequence[tuple[str, bool]]) -> dict[int, list[tuple[str, bool]]]:
    from_stub = any(_STUB_HEADING.search(text) for text, _ in cells)
    sections: dict[int, list[tuple[str, bool]]] = defaultdict(list)
    number = 0
    for text, code in cells:
        first, *rest = (_STUB_HEADING if from_stub else _ANY_HEADING).split(text)
        sections[number].append((first, code))
        for heading, below in zip(rest[::2], rest[1::2], strict=True):
            number = int(heading[:9])
            sections[number].append((f"# {below}" if code else below, code))
    return sections


def _prose(section: Sequence[tuple[str, bool]]) -> Iterator[str]:
    labelled = any(_LABEL.search(text) for text, _ in section)
    after_label = False
    for index, (text, code) in enumerate(section):
        label = _LABEL.search(text)
        if label:
            # Above the label is the statement, where only a string can be the student's.
            yield from _in_code(text[: label.start()] if code else "", comments=False)
            text = "#" * code + PROMPT_FOLLOWS + text[label.end() :]
        if index == 0 and labelled and not label:
            continue
        # One key press turns the answer's cell into code.
        in_code = code and (not after_label or _CODE.search(text))
        yield "\n".join(_in_code(text)) if in_code else text
        after_label = bool(label)


def _in_code(text: str, comments: bool = True) -> Iterator[str]:
    """Comments and strings at the margin. Those inside a function belong to it."""
    end = 0
    for found in _COMMENT_OR_STRING.finditer(text):
        if found["comment"] is not None and comments and not _CELL_MARK.match(found["comment"]):
            yield from [""] * (found.start() > end + 1)
            yield found["comment"]
            end = found.end()
        elif found["short"] or found["top"] is not None:
            yield f"\n{_dedented(found['short'] or found['long'])}\n"


def _dedented(text: str) -> str:
    return textwrap.dedent(text).strip()
