"""The one jinja2 environment, which renders every file in `templates/`."""

import re
from base64 import b64encode
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from grader.content import TEMPLATES
from grader.display.mathematics import to_html, to_text
from grader.display.mathematics.untrusted import prose_html
from grader.display.statuses import LOOKS, points, total
from grader.display.verdict_lines import verdict_lines
from grader.language import current_language, tr


def render(template_name: str, /, **context: object) -> str:
    return _environment().get_template(template_name).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        autoescape=select_autoescape(["html.j2"]),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals |= {
        "tr": tr,
        "language": current_language,
        "lang_option": _lang_option,
        "looks": LOOKS,
        "verdict_lines": verdict_lines,
    }
    environment.filters |= {
        "plain": to_text,
        "html": _html,
        "total": total,
        "points": points,
        "prose": lambda text: Markup(prose_html(text)),
        "ticks": _ticks,
        "base64": _base64,
    }
    return environment


def _lang_option() -> str:
    """What a command quoted in a file or a page needs, to answer in the same language."""
    return "" if current_language() == "en" else f" --lang {current_language()}"


def _ticks(text: object) -> Markup:
    """Plain text, in which only what is between backticks is set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode()


def _html(markdown: str, inline: bool = False) -> Markup:
    """With `inline`, a title or another single line comes without its paragraph."""
    html = to_html(markdown).strip()
    return Markup(html.removeprefix("<p>").removesuffix("</p>") if inline else html)
