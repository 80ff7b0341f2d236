"""Markdown with LaTeX, as Unicode text or as HTML. One parser serves both."""

from grader.display.mathematics.markdown import problems, to_html, to_text

__all__ = ["problems", "to_html", "to_text"]
