"""Keeping what a file or a student's code says from acting on a terminal, a page or a table."""

import re

# Control characters, and those that reverse the direction of the text after them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(name: str) -> str:
    return printable(name).replace("\n", r"\n").replace("\t", r"\t")
