"""`theorems exercises`"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click
from click.exceptions import Exit

from theorems.cli.progress import with_progress
from theorems.cli.terminal import (
    JOBS,
    JSON,
    refuse,
    remark,
    say,
    say_json,
    uninterrupted,
)

_TOPICS = click.argument("topics", nargs=-1, metavar="[NAME]...")
_SHEET = click.option(
    "--sheet",
    type=Path,
    metavar="FILE",
    help="A teacher's own sheet, in place of the bundled exercises.",
)


@click.group("exercises")
def group() -> None:
    """Course exercises: hand them out, check answers, and mark a class."""


@contextmanager
def _refusing() -> Iterator[None]:
    from theorems.exercises.exercise import Refusal

    try:
        yield
    except (Refusal, OSError) as error:
        refuse(error)


@group.command(short_help="Write a folder of statements and stubs.")
@click.argument("directory", type=Path, metavar="DIR")
@_TOPICS
@_SHEET
def init(directory: Path, topics: Sequence[str], sheet: Path | None) -> None:
    """Write a folder of statements and stubs. No answer is ever overwritten.

    A NAME is an exercise or a chapter. By default, all of them are taken.
    """
    from theorems.exercises import folder, sheets

    with _refusing():
        if sheet and sheet.resolve().is_relative_to(directory.resolve()):
            refuse(f"{sheet} holds the solutions, and would be handed out: choose another folder")
        exercises = sheets.load(sheet, topics)
        with uninterrupted():
            created = folder.write(directory, exercises)
        kept = [e for e in exercises if sheet and e.file not in created]
        if kept := [e for e in kept if not e.is_untouched((directory / e.file).read_bytes())]:
            files = ", ".join(exercise.file for exercise in kept)
            remark(f"these are not stubs, so delete them before you hand out the folder: {files}")
    say(f"New answer files: {len(created)}. The statements are in {directory / folder.SHEET}.")


@group.command()
@click.argument("directory", type=Path, default=".", metavar="[DIR]")
@_TOPICS
@JSON
def check(directory: Path, topics: Sequence[str], json: bool) -> None:
    """Check the answers in a folder. Exits 1 if any fails, else 0.

    A NAME is an exercise or a chapter. By default, all of them are taken.
    """
    from theorems.exercises import folder, sheets
    from theorems.exercises.exercise import Status

    with _refusing():
        exercises = sheets.chosen(folder.read(directory), topics)
    passed = partial = unchecked = 0
    for exercise in with_progress(exercises, len(exercises), "checking", json):
        outcome = folder.check(directory, exercise)
        passed += outcome.passed
        partial += outcome.partial
        unchecked += outcome.status == Status.UNCHECKED
        if json:
            about = {"name": exercise.name, "kind": exercise.kind, "file": exercise.file}
            say_json({**about, "passed": outcome.passed, **vars(outcome)})
        else:
            say(outcome.report(exercise.name))
    if not json:
        summary = f"\n{passed} of {len(exercises)} passed."
        summary += f" Grading checks {partial} of those further." * bool(partial)
        say(summary + f" Left for grading: {unchecked}." * bool(unchecked))
    raise Exit(int(passed + unchecked < len(exercises)))


@group.command()
@click.argument("name")
@click.argument("number", type=int, required=False, metavar="[N]")
@click.option(
    "--dir", "directory", type=Path, default=".", metavar="DIR", help="The folder of exercises."
)
def hint(name: str, number: int | None, directory: Path) -> None:
    """Give an exercise's next hint, or hint number N."""
    from theorems.exercises import folder

    with _refusing():
        say(folder.hint(directory, name, number))


@group.command()
@click.argument("submissions", type=Path)
@click.option("--out", type=Path, required=True, metavar="DIR", help="Where marks and feedback go.")
@_TOPICS
@_SHEET
@click.option("--roster", type=Path, metavar="CSV", help="The class, with a column `student`.")
@JOBS
@click.option(
    "--unsafe-run-code",
    is_flag=True,
    help="If there is no sandbox, run students' code with your rights.",
)
def grade(
    submissions: Path,
    out: Path,
    topics: Sequence[str],
    sheet: Path | None,
    roster: Path | None,
    jobs: int,
    unsafe_run_code: bool,
) -> None:
    """Mark a class. Exits 0 when every mark is settled, and 3 when some are left open.

    SUBMISSIONS holds a folder or a zip for each student. A NAME is an exercise or a chapter. By
    default, all of them are taken.
    """
    from theorems.exercises import reports, sheets
    from theorems.exercises.grading import Grading, choose_launcher
    from theorems.exercises.submissions import read_class

    with _refusing():
        students = read_class(submissions, roster, out, sheet)
        whole = sheets.read(sheet)
        exercises = sheets.audited(sheet, sheets.chosen(whole, topics))
        files = [exercise.file for exercise in whole]
        private = [submissions, out, *filter(None, [sheet, roster])]
        launcher, warning = choose_launcher(exercises, private, unsafe_run_code)
        if warning:
            remark(warning)
        marks = []
        try:
            for marked in Grading(exercises, launcher, out, files).run(students, jobs):
                marks.append(marked)
                remark(f"{len(marks)}/{len(students)} {marked.student.id}: {marked.headline}")
        except KeyboardInterrupt:
            remark("interrupted: run the same command to go on from here")
            raise Exit(130) from None
        with uninterrupted():
            summary = reports.write(out, exercises, marks)
    say(summary)
    raise Exit(3 * any(marked.is_pending for marked in marks))


@group.command(short_help="Write a Gradescope autograder.")
@click.option(
    "--gradescope", type=Path, required=True, metavar="ZIP", help="The autograder to write."
)
@_TOPICS
@_SHEET
def export(gradescope: Path, topics: Sequence[str], sheet: Path | None) -> None:
    """Write a Gradescope autograder, which carries this package and the solutions.

    A NAME is an exercise or a chapter. By default, all of them are taken.
    """
    from theorems.exercises import sheets
    from theorems.exercises.gradescope import write_autograder

    with _refusing():
        exercises = sheets.load(sheet, topics)
        write_autograder(gradescope, exercises)
    points = sum(exercise.weight for exercise in exercises)
    say(f"Wrote {gradescope}, for {points:g} points. It holds the solutions: keep it private.")
