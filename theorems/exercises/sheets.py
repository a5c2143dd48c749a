"""A list of exercises: the bundled ones or a teacher's, chosen, audited, and stored as JSON."""

import difflib
import runpy
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import asdict, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from theorems.exercises.chapters import CHAPTERS
from theorems.exercises.exercise import STUB, Exercise, Refusal, Status, Wrong
from theorems.exercises.kinds.case import Counterexample, Extremal
from theorems.exercises.kinds.code import Code
from theorems.exercises.kinds.derivation import Derivation
from theorems.exercises.kinds.formula import Formula
from theorems.exercises.kinds.property import Property
from theorems.exercises.running.guest import decode, encode
from theorems.exercises.running.sandbox import for_own_code
from theorems.notation import NotationError
from theorems.notation.blocks import UPGRADE

KINDS: dict[str, type[Exercise]] = {
    kind.kind: kind for kind in (Code, Formula, Counterexample, Extremal, Derivation, Property)
}


@cache
def all_bundled() -> tuple[Exercise, ...]:
    return tuple(
        replace(exercise, chapter=chapter, practice=True)
        for chapter in CHAPTERS
        for exercise in import_module(
            f"theorems.exercises.chapters.{chapter.replace('-', '_')}"
        ).EXERCISES
    )


def bundled(name: str, weight: float = 1) -> Exercise:
    """A bundled exercise, for a sheet of your own."""
    return replace(named(all_bundled(), name), weight=weight)


def is_bundled(exercise: Exercise) -> bool:
    return replace(exercise, weight=1) in all_bundled()


def named(exercises: Sequence[Exercise], name: str) -> Exercise:
    """By its name or its file's."""
    for exercise in exercises:
        if Path(name).name in (exercise.name, exercise.file):
            return exercise
    names = [exercise.name for exercise in exercises]
    chapters = [chapter for chapter in dict.fromkeys(e.chapter for e in exercises) if chapter]
    close = difflib.get_close_matches(name.lower(), names + chapters, 1)
    advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
    raise Refusal(f"there is no exercise {name!r}: {advice}")


def chosen(exercises: Sequence[Exercise], topics: Sequence[str]) -> list[Exercise]:
    """Those of these chapters and names, in their order; all of them for no topic."""
    chapters = {exercise.chapter for exercise in exercises}
    names = {named(exercises, topic).name for topic in topics if topic not in chapters}
    return [e for e in exercises if not topics or e.name in names or e.chapter in topics]


def load(sheet: Path | None, topics: Sequence[str] = ()) -> list[Exercise]:
    """To hand out. Grading also takes a derivation that has since become too easy."""
    exercises = chosen(read(sheet), topics)
    for e in exercises:
        if (
            isinstance(e, Derivation)
            and not (is_bundled(e) or any(e.flaws()))
            and e.needs_no_steps()
        ):
            why = "the search proves it with no steps: lower its `effort`, or ask for more"
            raise Refusal(f"{sheet} is not ready:\n{e.name}: {why}")
    return audited(sheet, exercises)


def read(sheet: Path | None) -> Sequence[Exercise]:
    """From a teacher's Python file, which is run in its own folder, or else the bundled ones."""
    if sheet is None:
        return all_bundled()
    if not sheet.is_file():
        raise Refusal(f"{sheet} is not a file: a sheet is a Python file that defines EXERCISES")
    path = sheet.resolve()
    try:
        with chdir(path.parent):
            found = runpy.run_path(str(path)).get("EXERCISES")
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise Refusal(f"{sheet}{''.join(lines[-1:])}: {_worded(error)}") from None
    if not (found and isinstance(found, list | tuple)) or not all(
        isinstance(item, Exercise) for item in found
    ):
        raise Refusal(f"{sheet} must define EXERCISES, a list of exercises")
    name, count = Counter(exercise.name for exercise in found).most_common(1)[0]
    if count > 1:
        raise Refusal(f"{sheet} has {count} exercises named {name}: rename one")
    return found


def audited(sheet: Path | None, exercises: list[Exercise]) -> list[Exercise]:
    if found := [flaw for e in exercises if not is_bundled(e) for flaw in flaws(e)]:
        raise Refusal("\n".join([f"{sheet} is not ready:", *found]))
    return exercises


def flaws(exercise: Exercise) -> Iterator[str]:
    """The solution must pass, and the stub and each wrong answer must be rejected."""
    if not exercise.solution:
        yield f"{exercise.name}: it needs a solution"
        return
    # The teacher may see every value.
    exercise = replace(exercise, practice=True)
    launcher = for_own_code() if exercise.is_code else None
    try:
        solution, failing = exercise.written(exercise.solution), list(exercise.must_fail())
        outcome = exercise.check(solution.encode(), launcher)
        # A function's cases have no results unless its solution runs.
        found = list(exercise.flaws()) if outcome.passed or not exercise.is_code else []
    except ValueError as error:
        yield f"{exercise.name}: {_worded(error)}"
        return
    if not (found or outcome.passed):
        found = [f"the solution must pass\n{outcome.report('it got')}"]
    if found:
        yield from (f"{exercise.name}: {flaw}" for flaw in found)
        return
    for what, text in failing:
        outcome = exercise.check(text.encode(), launcher)
        # A derivation with a gap is never refuted, and is still a wrong answer to list.
        is_open = outcome.status == Status.REVIEW and not isinstance(exercise, Derivation)
        if outcome.passed or is_open:
            yield f"{exercise.name}: {what} must be rejected\n{outcome.report('it got')}"
        elif outcome.status == Status.UNREADABLE and what != STUB:
            yield f"{exercise.name}: {what} must be readable\n{outcome.report('it got')}"


def _worded(error: Exception) -> str:
    if not isinstance(error, NotationError):
        return str(error)
    # That command rewrites .thm files, and not the text in a sheet.
    return f"its statement is unreadable at {error}".replace(UPGRADE, "")


def to_json(exercise: Exercise) -> dict[str, Any]:
    fields = asdict(exercise)
    return {"kind": exercise.kind, **{name: encode(value) for name, value in fields.items()}}


def from_json(data: dict[str, Any]) -> Exercise:
    fields = {name: decode(value) for name, value in data.items() if name != "kind"}
    fields["wrong"] = [Wrong(**wrong) for wrong in fields["wrong"]]
    return KINDS[data["kind"]](**fields)
