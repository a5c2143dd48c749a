"""A student's folder: writing it, checking its answers, and giving hints."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from theorems.exercises import sheets
from theorems.exercises.exercise import ANSWER_BYTES, Exercise, Outcome, Refusal, Status, tidy
from theorems.exercises.running.sandbox import for_own_code
from theorems.exercises.statements import upgraded

FORMAT = 2
MANIFEST, SHEET, TESTS, HINTS = "exercises.json", "sheet.md", "test_exercises.py", ".hints"
_TESTS = '''"""Lets plain `pytest` check the answers in this folder."""

from pathlib import Path

import pytest

from theorems.exercises import folder

HERE = Path(__file__).parent


@pytest.mark.parametrize("exercise", folder.read(HERE), ids=lambda exercise: exercise.name)
def test_exercise(exercise):
    outcome = folder.check(HERE, exercise)
    if outcome.status == "left for grading":
        pytest.skip(outcome.feedback)
    if not outcome.passed:
        pytest.fail(outcome.report(exercise.name), pytrace=False)
'''
_TESTS_OF_FORMAT_1 = re.sub(r".*left for grading.*\n.*\n", "", _TESTS)
_OPENING = """# Exercises

Each exercise has a file in this folder for your answer. From here, run:

```sh
theorems exercises check .         # all of them; plain `pytest` does the same
theorems exercises check . NAME    # one
theorems exercises hint NAME       # its next hint
```

In a statement, `given` lines are hypotheses and `show` is the conclusion. An undeclared name is any
real number. `random` variables have any joint law, and `sum(body, i, 1, n)` sums over i.
"""


def write(folder: Path, exercises: Sequence[Exercise]) -> list[str]:
    """Add these exercises to the folder, and return the new answer files. None is overwritten."""
    if (folder / MANIFEST).exists():
        entries = {entry["name"]: entry for entry in _entries(folder)}
    elif (folder / SHEET).exists():
        raise Refusal(f"{folder / SHEET} would be overwritten: move it, or choose another folder")
    else:
        entries = {}
    entries |= {exercise.name: _entry(exercise) for exercise in exercises}
    everything = [_exercise(entry) for entry in entries.values()]
    sheet = _sheet(everything)
    folder.mkdir(parents=True, exist_ok=True)
    manifest = {"format": FORMAT, "exercises": list(entries.values())}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    (folder / SHEET).write_text(sheet, encoding="utf-8")
    tests = folder / TESTS
    if not _create(tests, _TESTS) and tests.read_text("utf-8", "replace") == _TESTS_OF_FORMAT_1:
        tests.write_text(_TESTS, encoding="utf-8")
    return [e.file for e in everything if _create(folder / e.file, e.stub)]


def read(folder: Path) -> list[Exercise]:
    entries = _entries(folder)
    try:
        return [_exercise(entry) for entry in entries]
    except (KeyError, TypeError, AttributeError):
        raise Refusal(f"{folder / MANIFEST} is damaged: copy it again from the handout") from None


def check(folder: Path, exercise: Exercise) -> Outcome:
    try:
        with (folder / exercise.file).open("rb") as file:
            data = file.read(ANSWER_BYTES + 1)
    except OSError as error:
        return Outcome(Status.MISSING, f"Cannot open {exercise.file}: {error.strerror}.")
    return exercise.check(data, for_own_code() if exercise.is_code else None)


def hint(folder: Path, name: str, number: int | None = None) -> str:
    """That hint, or the next one. An exercise folder remembers how many have been given."""
    is_folder = (folder / MANIFEST).exists()
    exercise = sheets.named(read(folder) if is_folder else sheets.all_bundled(), name)
    count, record = len(exercise.hints), folder / HINTS
    if not count:
        return f"{exercise.name} has no hint."
    if number is None:
        given = record.read_text(encoding="utf-8").split() if record.exists() else []
        number = min(given.count(exercise.name) + 1, count)
        if is_folder:
            with record.open("a", encoding="utf-8") as file:
                print(exercise.name, file=file)
    if not 1 <= number <= count:
        raise Refusal(f"{exercise.name} has hints 1 to {count}")
    text = f"Hint {number} of {count}: {exercise.hints[number - 1]}"
    again = f"theorems exercises hint {exercise.name}" + ("" if is_folder else f" {number + 1}")
    return text + (f"\nFor the next one: {again}" if number < count else "")


def _create(path: Path, text: str) -> bool:
    with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
        file.write(text)
        return True
    return False


def _entry(exercise: Exercise) -> dict[str, Any]:
    if sheets.is_bundled(exercise):
        return {"name": exercise.name, "kind": "bundled", "weight": exercise.weight}
    return sheets.to_json(exercise.handout())


def _exercise(entry: dict[str, Any]) -> Exercise:
    if entry["kind"] == "bundled":
        return sheets.bundled(entry["name"], entry["weight"])
    exercise = sheets.from_json(entry)
    # A handout has no solution in code, and one planted in it would be run.
    return replace(exercise, solution="", wrong=()) if exercise.is_code else exercise


def _entries(folder: Path) -> list[dict[str, Any]]:
    path = folder / MANIFEST
    if not path.is_file():
        raise Refusal(f"{folder} has no {MANIFEST}: make one with `theorems exercises init DIR`")
    try:
        manifest = json.loads(path.read_bytes())
        version, entries = manifest["format"], manifest["exercises"]
        if version in (1, FORMAT):
            entries = [{**entry, "name": entry["name"]} for entry in entries]
            return list(map(_migrated, entries)) if version == 1 else list(entries)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal(f"{path} is damaged: copy it again from the handout") from None
    raise Refusal(f"{path} has format {version}, and this version reads format {FORMAT}: upgrade")


def _migrated(entry: dict[str, Any]) -> dict[str, Any]:
    return entry | {key: upgraded(entry[key]) for key in entry.keys() & {"statement"}}


def _sheet(exercises: Sequence[Exercise]) -> str:
    parts = [_OPENING, "## How to answer\n"]
    for kind in sheets.KINDS.values():
        if any(exercise.kind == kind.kind for exercise in exercises):
            parts.append(f"**{kind.kind.capitalize()}.** {tidy(kind.instructions)}\n")
    for chapter, group in groupby(exercises, lambda exercise: exercise.chapter):
        parts.append(f"## {chapter or 'Exercises'}\n")
        for exercise in group:
            points = f"{exercise.weight:g} point{'s' * (exercise.weight != 1)}"
            parts.append(f"### {exercise.name}\n")
            parts.append(f"{exercise.kind.capitalize()}, {points}, in `{exercise.file}`.\n")
            parts.append(f"{exercise.task}\n\n```\n{exercise.shown}\n```\n")
    return "\n".join(parts)
