"""A CSV file as a platform writes it, or as a spreadsheet saves it again."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UnusableInputError
from grader.language import tr

LARGEST_MB = 50
_BOM = "\N{BYTE ORDER MARK}"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(
    r"(?=[+-]?[.,]?\d)([+-]?(?:\d{1,3}(?:[.,]\d{3})+(?=[.,])|\d{0,30}))"
    r"(?:[.,](\d*))?([eE][+-]?\d\d?)?"
)
_ROWS_ABOVE_THE_HEADER = 10
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")

Row = Sequence[str]


@dataclass(frozen=True)
class Table:
    header: Row
    rows: Mapping[int, Row]  # by the number that a spreadsheet shows, each padded to the header
    delimiter: str
    encoding: str

    def column(self, *names: str) -> int | None:
        """The first column headed by one of these names."""
        wanted = set(map(folded, names))
        return next((i for i, name in enumerate(self.header) if folded(name) in wanted), None)


def read_table(path: Path, recognised: Callable[[Table], bool]) -> Table | None:
    """The file, under the separator and the header row that make it `recognised`."""
    text, encoding = _text(path)
    csv.field_size_limit(LARGEST_MB * 2**20)  # Moodle puts a whole online text in one cell
    unclosed = None
    for delimiter in ",;\t":
        lines = io.StringIO(text, newline="")
        rows = list(csv.reader(lines, delimiter=delimiter))
        filled = [(number, row) for number, row in enumerate(rows, 1) if "".join(row).strip()]
        for top, (_, header) in enumerate(filled[:_ROWS_ABOVE_THE_HEADER]):
            below = {n: row + [""] * (len(header) - len(row)) for n, row in filled[top + 1 :]}
            if recognised(table := Table(header, below, delimiter, encoding)):
                unclosed = _unclosed_quote(text, delimiter)
                if not unclosed:
                    return table
    if unclosed:
        raise UnusableInputError(
            tr(
                f"{path}, row {unclosed}: a quotation mark is not closed, or not doubled.",
                f"{path}, ligne {unclosed} : un guillemet n'est pas refermé, ou pas doublé.",
            )
        )
    return None


def csv_text(rows: Iterable[Row], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def number(cell: str) -> float | None:
    """As Canvas reads one: the last point or comma is the decimal sign."""
    found = _NUMBER.fullmatch(_bare(unicodedata.normalize("NFKC", cell)))
    if not found:
        return None
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}{found[3] or ''}")


def folded(text: str) -> str:
    """What stays the same however a name is typed."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("'")


def inert(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _bare(cell: str) -> str:
    """Spaces set thousands apart. Any other space parts two numbers."""
    return re.sub(r"(?<=\d)\s(?=\d{3}(?!\d))", "", cell.strip().lstrip("'")).replace("−", "-")


def _unclosed_quote(text: str, delimiter: str) -> int | None:
    """Such a cell would swallow the rows below it."""
    count = 0
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            count += 1
    except csv.Error:
        return count + 1
    return None


def _text(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_MB * 2**20 + 1)
    except OSError as error:
        raise UnusableInputError(f"{path}{tr(':', ' :')} {error.strerror}.") from error
    save = tr('Save it as "CSV UTF-8".', "Enregistrez-le au format « CSV UTF-8 ».")
    if len(data) > LARGEST_MB * 2**20:
        raise UnusableInputError(
            tr(f"{path} is over {LARGEST_MB} MB.", f"{path} dépasse {LARGEST_MB} Mo.")
        )
    if data.startswith(_WORKBOOKS):
        cause = tr(f"{path} is a workbook or a zip.", f"{path} est un classeur ou un zip.")
        raise UnusableInputError(f"{cause} {save}")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding).lstrip(_BOM), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = tr(
            f"{path}, line {line}: the encoding is not UTF-8, so accents cannot be read.",
            f"{path}, ligne {line} : l'encodage n'est pas UTF-8, les accents sont illisibles.",
        )
        raise UnusableInputError(f"{cause} {save}") from error
