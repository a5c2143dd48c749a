"""Who is in the class, and what each student handed in. Nothing is unpacked to disk."""

import csv
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from theorems.exercises.exercise import ANSWER_BYTES, Outcome, Refusal, Status

ZIP_BYTES = 50_000_000
# Other methods can inflate without bound in one read.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_File = tuple[PurePosixPath, Callable[[], bytes]]


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    submissions: tuple[Path, ...] = ()
    on_roster: bool = True


def read_class(folder: Path, roster: Path | None, out: Path) -> list[Student]:
    """The roster's students in its order, then whoever else handed something in."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder: it must hold a folder or a zip for each student")
    if out.resolve() == folder.resolve():
        raise Refusal("the marks need a folder of their own: change --out")
    students = _read_roster(roster) if roster else {}
    for path in sorted(folder.iterdir()):
        if _is_clutter(path.name) or out.resolve().is_relative_to(path.resolve()):
            continue
        if path.is_dir() or path.suffix.lower() == ".zip":
            id = path.name if path.is_dir() else path.stem
            student = students.get(_key(id), Student(id, on_roster=roster is None))
            students[_key(id)] = replace(student, submissions=(*student.submissions, path))
    if not any(student.submissions for student in students.values()):
        raise Refusal(f"{folder} holds no submission: it needs a folder or a zip for each student")
    return list(students.values())


def _key(id: str) -> str:
    return unicodedata.normalize("NFC", id).casefold()


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def _read_roster(path: Path) -> dict[str, Student]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text: save it as CSV UTF-8") from None
    delimiter = max(",;\t", key=next(filter(str.strip, lines), "").count)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [cells for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise Refusal(f"{path}, line {reader.line_num}: {error}") from None
    header = [cell.lower() for cell in rows[0]] if rows else []
    column = next((name for name in ("student", "id") if name in header), None)
    if column is None:
        raise Refusal(f"the first row of {path} must name a column `student`, and may name `name`")
    students: dict[str, Student] = {}
    for row in rows[1:]:
        fields = dict(zip(header, row, strict=False))
        if not (id := fields.get(column)) or _key(id) in students:
            problem = "repeats a student" if id else "has no student"
            raise Refusal(f"{path}: the row {delimiter.join(row)} {problem}")
        students[_key(id)] = Student(id, fields.get("name", ""))
    return students


def answers(student: Student, files: Collection[str]) -> dict[str, bytes | Outcome]:
    """Each file's contents, or why there are none. The copy nearest the top counts."""
    if len(student.submissions) > 1:
        both = " and ".join(path.name for path in student.submissions)
        return dict.fromkeys(files, Outcome(Status.REVIEW, f"There are both {both}: keep one."))
    try:
        for path in student.submissions:
            if path.is_dir():
                return _picked(list(_in_folder(path)), files)
            if path.stat().st_size > ZIP_BYTES:
                raise ValueError(f"it is over {ZIP_BYTES // 10**6} MB")
            with zipfile.ZipFile(path) as archive:
                return _picked(list(_in_zip(archive)), files)
    except _DAMAGE as error:
        return dict.fromkeys(files, Outcome(Status.REVIEW, f"Cannot read the submission: {error}."))
    return _picked([], files)


def _in_folder(top: Path) -> Iterator[_File]:
    def read(path: Path) -> bytes:
        # A link could lead to a solution, or to someone else's answer.
        if not stat.S_ISREG(path.lstat().st_mode):
            raise ValueError("it is a link, or not a plain file")
        with path.open("rb") as file:
            return file.read(ANSWER_BYTES + 1)

    def fail(error: OSError) -> None:
        raise error

    for folder, _, names in os.walk(top, onerror=fail):
        for path in (Path(folder, name) for name in names):
            yield PurePosixPath(path.relative_to(top).as_posix()), partial(read, path)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[_File]:
    def read(member: zipfile.ZipInfo) -> bytes:
        if member.compress_type not in _METHODS or member.flag_bits & 1:
            raise ValueError("it is encrypted, or compressed in an unusual way")
        with archive.open(member) as file:
            return file.read(ANSWER_BYTES + 1)

    if sum(member.file_size for member in archive.infolist()) > ZIP_BYTES:
        raise ValueError(f"unpacked, it is over {ZIP_BYTES // 10**6} MB")
    for member in archive.infolist():
        if not member.is_dir():
            yield PurePosixPath(member.filename.replace("\\", "/")), partial(read, member)


def _picked(found: list[_File], files: Collection[str]) -> dict[str, bytes | Outcome]:
    def pick(name: str) -> bytes | Outcome:
        copies = [
            (path, read)
            for path, read in found
            if path.name.lower() == name and not any(map(_is_clutter, path.parts))
        ]
        if not copies:
            return Outcome(Status.MISSING, f"No file {name} was handed in.")
        depth = min(len(path.parts) for path, _ in copies)
        try:
            first, *others = {read() for path, read in copies if len(path.parts) == depth}
        except _DAMAGE as error:
            return Outcome(Status.REVIEW, f"Cannot read {name}: {error}.")
        return Outcome(Status.REVIEW, f"There are different copies of {name}.") if others else first

    return {name: pick(name) for name in files}
