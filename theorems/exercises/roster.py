"""Who is in the class."""

import csv
import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from theorems.exercises.exercise import Refusal

_ID_COLUMNS = ("student", "id")
_DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Student:
    """`unplaced` are entries beside the submissions that may be this student's."""

    id: str
    name: str = ""
    submissions: tuple[Path, ...] = ()
    on_roster: bool = True
    unplaced: tuple[str, ...] = ()


def key(id: str) -> str:
    return unicodedata.normalize("NFC", id).casefold()


def read_roster(path: Path) -> dict[str, Student]:
    """The students by `key`, in the order of the rows."""
    try:
        lines = list(io.StringIO(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text: save it as CSV UTF-8") from None
    start, delimiter = _header(path, lines)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        (_, header), *rows = [(start + reader.line_num, _trimmed(row)) for row in reader]
    except csv.Error as error:
        raise Refusal(f"{path}, line {start + reader.line_num}: {error}") from None
    header = [cell.lower() for cell in header]
    column = next(name for name in _ID_COLUMNS if name in header)
    students: dict[str, Student] = {}
    for line, row in rows:
        if not row:
            continue
        about = f"{path}, line {line}: the row {delimiter.join(row)}"
        if header == [column, "name"]:
            # Only the name can have been split, as in `Family, Given` without quotes.
            row = [row[0], f"{delimiter} ".join(row[1:])]
        if len(row) > len(header):
            advice = f"put quotes around a cell that holds {delimiter!r}, or name every column"
            raise Refusal(f"{about} has {len(row)} cells, and the header {len(header)}: {advice}")
        fields = dict(zip(header, row, strict=False))
        if not (id := fields.get(column)) or key(id) in students:
            raise Refusal(f"{about} {'repeats a student' if id else 'has no student'}")
        students[key(id)] = Student(id, fields.get("name", ""))
    return students


def _header(path: Path, lines: list[str]) -> tuple[int, str]:
    """Its place and its delimiter. A spreadsheet may put `sep=;` or a title above it."""
    for place, line in enumerate(lines):
        delimiter = max(_DELIMITERS, key=line.count)
        cells = {cell.strip().strip('"').lower() for cell in line.split(delimiter)}
        if not cells.isdisjoint(_ID_COLUMNS):
            return place, delimiter
    raise Refusal(f"the first row of {path} must name a column `student`, and may name `name`")


def _trimmed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
