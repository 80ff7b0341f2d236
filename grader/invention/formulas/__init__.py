"""Formulas that are built once, then set in LaTeX for the statement and in Python for the check."""

from grader.invention.formulas.algebra import PI, Formula, call, exp, log, number, sqrt, symbol
from grader.invention.formulas.latex import latex
from grader.invention.formulas.python import evaluate, logarithm, python

__all__ = [
    "PI",
    "Formula",
    "call",
    "evaluate",
    "exp",
    "latex",
    "log",
    "logarithm",
    "number",
    "python",
    "sqrt",
    "symbol",
]
