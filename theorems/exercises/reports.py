"""What grading writes: the marks, each student's feedback, and a summary of the class."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from theorems.exercises.exercise import Exercise, Outcome, Status
from theorems.exercises.grading import Marked
from theorems.exercises.submissions import some

FORMAT = 1
# A spreadsheet may also split a cell at a semicolon or a tab.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def write(out: Path, exercises: Sequence[Exercise], marks: Sequence[Marked]) -> str:
    """Write everything, and return the summary."""
    table, path = _table(exercises, marks), out / "marks.csv"
    if path.exists() and path.read_bytes() != table:
        # A teacher may have settled some marks in it.
        backups = (out / f"marks.{number}.csv" for number in count(1))
        path.rename(next(backup for backup in backups if not backup.exists()))
    path.write_bytes(table)
    (out / "feedback").mkdir(exist_ok=True)
    for marked in marks:
        for submission in marked.student.submissions[:1]:
            name = submission.name if submission.is_dir() else submission.stem
            (out / "feedback" / f"{name}.txt").write_text(_feedback(marked), "utf-8", "replace")
    summary = _summary(exercises, marks)
    (out / "summary.txt").write_text(summary + "\n", "utf-8", "replace")
    return summary


def _table(exercises: Sequence[Exercise], marks: Sequence[Marked]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    names = [exercise.name for exercise in exercises]
    writer.writerow(["student", "name", "status", "total", "out_of", *names, "note", "format"])
    for marked in marks:
        student = marked.student
        total = f"{marked.score:g}" if marked.status == "marked" else ""
        cells = [student.id, student.name, marked.status, total, f"{marked.possible:g}"]
        cells += [_points(exercise, outcome) for exercise, outcome in marked.outcomes]
        cells += [_note(marked), str(FORMAT)]
        writer.writerow(_FORMULA.sub(r"\1'", cell) for cell in cells)
    return text.getvalue().encode("utf-8-sig", "replace")


def _points(exercise: Exercise, outcome: Outcome) -> str:
    if outcome.status.is_pending or outcome.status == Status.MISSING:
        return outcome.status
    return f"{exercise.weight * outcome.passed:g}"


def _note(marked: Marked) -> str:
    notes = [] if marked.student.on_roster else ["Not on the roster."]
    if marked.student.submissions and marked.status == Status.MISSING:
        notes.append("The submission holds no answer file.")
    reasons = defaultdict(list)
    for exercise, outcome in marked.outcomes:
        if outcome.status == Status.REVIEW:
            reasons[outcome.feedback.split("\n")[0]].append(exercise.name)
    for reason, names in reasons.items():
        notes.append(reason if len(names) == len(marked.outcomes) else f"{some(names)}: {reason}")
    if unnamed := [name for name in marked.unread if not any(name in note for note in notes)]:
        notes.append(f"Not read: {some(unnamed)}.")
    return " ".join(notes)


def _feedback(marked: Marked) -> str:
    parts = [f"{marked.student.id}: {marked.headline}"]
    parts += [outcome.report(exercise.name) for exercise, outcome in marked.outcomes]
    parts += [f"Not read: {', '.join(marked.unread)}."] * bool(marked.unread)
    return "\n\n".join(parts) + "\n"


def _summary(exercises: Sequence[Exercise], marks: Sequence[Marked]) -> str:
    statuses = Counter(marked.status for marked in marks)
    lines = [f"Students: {', '.join(f'{n} {status}' for status, n in statuses.most_common())}."]
    present = [m for m in marks if m.student.submissions and m.status != Status.MISSING]
    for position, exercise in enumerate(exercises):
        outcomes = [marked.outcomes[position][1] for marked in present]
        failures = Counter(o.misconception or f"({o.status})" for o in outcomes if not o.passed)
        passed = len(outcomes) - failures.total()
        lines += ["", f"{exercise.name}: {passed} of {len(outcomes)} passed"]
        lines += [f"{number:>6}  {reason}" for reason, number in failures.most_common()]
    if noted := [f"  {marked.student.id}: {note}" for marked in marks if (note := _note(marked))]:
        lines += ["", "To look at:", *noted]
    return "\n".join(lines)
