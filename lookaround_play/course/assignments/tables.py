"""CSV files, as course sites and spreadsheets save them."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from lookaround_play.core.errors import InputError
from lookaround_play.course.assignments.format import write_file

MAX_TABLE_BYTES = 20_000_000
_DELIMITERS = ",;\t"
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),  # Blackboard's usual download
    (codecs.BOM_UTF16_BE, "utf-16"),
]


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]  # each as long as the header
    encoding: str = "utf-8-sig"  # Excel needs the byte order mark to show accents

    def column(self, heading: str) -> int | None:
        headings = [each.strip().casefold() for each in self.header]
        return headings.index(heading.casefold()) if heading.casefold() in headings else None

    def cell(self, row: list[str], heading: str) -> str:
        column = self.column(heading)
        return "" if column is None else row[column].strip()

    def has(self, headings: Iterable[str]) -> bool:
        return all(self.column(heading) is not None for heading in headings)

    def write(self, path: Path, *, overwrite: bool) -> None:
        text = io.StringIO()
        csv.writer(text).writerows([self.header, *self.rows])
        write_file(path, text.getvalue().encode(self.encoding), overwrite=overwrite)


def read_table(
    path: Path, is_header: Callable[[Table], object], wanted: str, encoding: str = "utf-8"
) -> Table:
    """The header decides the delimiter. Empty rows, and any above the header, are dropped.

    A byte order mark overrules `encoding`, and then the table is written back in UTF-8.
    """
    with path.open("rb") as file:
        content = file.read(MAX_TABLE_BYTES + 1)
    if len(content) > MAX_TABLE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_TABLE_BYTES:,} bytes.")
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark)), None)
    try:
        lines = io.StringIO(content.decode(marked or encoding), newline="").readlines()
        for start, line in enumerate(lines[:20]):
            for delimiter in _DELIMITERS:
                if is_header(Table(next(csv.reader([line], delimiter=delimiter)), [])):
                    table = _parse(path, lines, start, delimiter)
                    return table if marked else table._replace(encoding=encoding)
    except UnicodeError:
        name = (marked or encoding).upper().removesuffix("-SIG")
        raise InputError(f"{path} is not {name} text. Save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"{path} is not a whole CSV file ({error}). Save it as CSV.") from None
    raise InputError(f"{path} is not {wanted}.")


def _parse(path: Path, lines: list[str], start: int, delimiter: str) -> Table:
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    header, rows = next(reader), []
    for row in filter(lambda row: "".join(row).strip(), reader):
        if len(row) > len(header):
            raise InputError(
                f"{path}, line {start + reader.line_num}: there are more cells than headings. "
                "Put quotes round a cell that holds a comma, and write 7.5 for 7,5."
            )
        if delimiter != ",":  # it will be written with commas between the cells
            row = [re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", cell) for cell in row]
        rows.append(row + [""] * (len(header) - len(row)))
    return Table(header, rows)


def number_in(cell: str) -> float | None:
    """7.5 or 7,5, but not 1,000, which could mean either of two numbers."""
    match = re.fullmatch(r"\d{1,9}(\.\d+|,\d\d?)?", cell.strip())
    return float(match[0].replace(",", ".")) if match else None
