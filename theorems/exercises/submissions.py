"""What each student handed in. Nothing is unpacked to disk, and nothing is passed over unnamed."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from theorems.exercises.exercise import ANSWER_BYTES, Exercise, Outcome, Refusal, Status
from theorems.exercises.folder import MANIFEST, SHEET, TESTS
from theorems.exercises.roster import Student, key, read_roster
from theorems.exercises.statements import listed

ZIP_BYTES = 50_000_000
# Other methods can inflate without bound in one read.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_File = tuple[PurePosixPath, Callable[[], bytes]]
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
# These can hold an answer to any exercise, even to one that has a file of its own.
_CONTAINERS = {".ipynb", ".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}
_MOST_NAMED = 5


@dataclass(frozen=True)
class Answer:
    """A file's contents, or why there are none. `rivals` are unread files that may hold it."""

    found: bytes | Outcome
    rivals: tuple[str, ...] = ()

    def settled(self, outcome: Outcome) -> Outcome:
        """Only a full mark is safe from a file that was not read."""
        if outcome.passed or not self.rivals:
            return outcome
        doubt = f"An answer may be in {some(self.rivals)}, which grading does not read."
        return Outcome(Status.REVIEW, f"{doubt}\n{outcome.status}: {outcome.feedback}")


@dataclass(frozen=True)
class Submission:
    answers: dict[str, Answer]  # by the exercise's name
    unread: tuple[str, ...] = ()


def some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])


def read_class(
    folder: Path, roster: Path | None, out: Path, sheet: Path | None = None
) -> list[Student]:
    """The roster's students in its order, then whoever else handed something in.

    A loose file goes to each student whose id is in its name, or else gets a row of its own.
    """
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder: it must hold a folder or a zip for each student")
    if out.resolve() == folder.resolve():
        raise Refusal("the marks need a folder of their own: change --out")
    students = read_roster(roster) if roster else {}
    own = {path.resolve() for path in (roster, sheet, out, *out.resolve().parents) if path}
    entries = [path for path in sorted(folder.iterdir()) if not _is_clutter(path.name)]
    entries = [p for p in entries if p.resolve() not in own or key(p.name) in students]
    if not entries:
        raise Refusal(f"{folder} holds no submission: it needs a folder or a zip for each student")
    loose = [path for path in entries if not path.is_dir() and path.suffix.lower() != ".zip"]
    for path in (path for path in entries if path not in loose):
        id = path.name if path.is_dir() else path.stem
        student = students.get(key(id), Student(id, on_roster=roster is None))
        students[key(id)] = replace(student, submissions=(*student.submissions, path))
    strangers = [path for s in students.values() if not s.on_roster for path in s.submissions]
    known = {id: f"-{_words(id)}-" for id, student in students.items() if student.on_roster}
    for path in (*strangers, *loose):
        name = f"-{_words(path.name)}-"
        owners = [id for id, words in known.items() if words in name]
        for id in owners or [key(path.name)] * (path in loose):
            student = students.get(id, Student(path.name))
            students[id] = replace(student, unplaced=(*student.unplaced, path.name))
    return list(students.values())


def _words(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", key(name)))


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in _CLUTTER


def read_submission(
    student: Student, exercises: Sequence[Exercise], others: Collection[str] = ()
) -> Submission:
    """`others` are the files of the sheet's exercises that are not being marked."""
    try:
        if len(student.submissions) > 1:
            both = listed([path.name for path in student.submissions])
            raise ValueError(f"there are both {both}, so keep one")
        for path in student.submissions:
            if path.is_dir():
                return _sorted(list(_in_folder(path)), student, exercises, others)
            if path.stat().st_size > ZIP_BYTES:
                raise ValueError(f"it is over {ZIP_BYTES // 10**6} MB")
            with zipfile.ZipFile(path) as archive:
                return _sorted(list(_in_zip(archive)), student, exercises, others)
    except _DAMAGE as error:
        answer = Answer(Outcome(Status.REVIEW, f"Cannot read the submission: {error}."))
        return Submission({exercise.name: answer for exercise in exercises}, student.unplaced)
    return _sorted([], student, exercises, others)


def _in_folder(top: Path) -> Iterator[_File]:
    def read(path: Path) -> bytes:
        # A link could lead to a solution, or to someone else's answer.
        if not stat.S_ISREG(path.lstat().st_mode):
            raise ValueError("it is a link, or not a plain file")
        with path.open("rb") as file:
            return file.read(ANSWER_BYTES + 1)

    def fail(error: OSError) -> None:
        raise error

    for folder, inner, names in os.walk(top, onerror=fail):
        links = [name for name in inner if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in names + links):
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


def _sorted(
    files: list[_File], student: Student, exercises: Sequence[Exercise], others: Collection[str]
) -> Submission:
    """Each file goes to the exercise that its name mentions, if there is one."""
    handout = {MANIFEST, SHEET, TESTS, *others} - {exercise.file for exercise in exercises}
    longest_first = sorted(exercises, key=lambda exercise: -len(exercise.name))
    named: dict[str, list[_File]] = {exercise.name: [] for exercise in exercises}
    strays = []
    for path, read in sorted(files, key=lambda file: file[0]):
        if path.name.lower() in handout or any(map(_is_clutter, path.parts)):
            continue
        words = f"-{_words(path.name)}-"
        exercise = next((e for e in longest_first if f"-{e.name}-" in words), None)
        if exercise and path.suffix.lower() not in _CONTAINERS:
            named[exercise.name].append((path, read))
        else:
            strays.append(path)
    answers = {}
    for exercise in exercises:
        answer = _picked(exercise, named[exercise.name])
        is_answered = isinstance(answer.found, bytes) and not exercise.is_untouched(answer.found)
        rivals = [str(p) for p in strays if not is_answered or p.suffix.lower() in _CONTAINERS]
        answers[exercise.name] = replace(
            answer, rivals=(*answer.rivals, *rivals, *student.unplaced)
        )
    unread = [name for answer in answers.values() for name in answer.rivals]
    return Submission(answers, tuple(dict.fromkeys([*unread, *map(str, strays)])))


def _picked(exercise: Exercise, files: list[_File]) -> Answer:
    """Of the copies under the right name that hold any work, the one nearest the top."""
    contents = []
    for path, read in files:
        try:
            contents.append((path, read()))
        except _DAMAGE as error:
            return Answer(Outcome(Status.REVIEW, f"Cannot read {path}: {error}."))
    copies = [(path, data) for path, data in contents if path.name.lower() == exercise.file]
    copies = [copy for copy in copies if not exercise.is_untouched(copy[1])] or [
        (path, b"") for path, _ in copies
    ]
    depth = min((len(path.parts) for path, _ in copies), default=0)
    top = [(path, data) for path, data in copies if len(path.parts) == depth]
    if len({data for _, data in top}) > 1:
        rivals = some([str(path) for path, _ in top])
        return Answer(Outcome(Status.REVIEW, f"There are different copies: {rivals}."))
    found = top[0][1] if top else Outcome(Status.MISSING, f"No file {exercise.file} was handed in.")
    unread = (path for path, data in contents if data != found and not exercise.is_untouched(data))
    return Answer(found, tuple(map(str, unread)))
