"""`theorems exercises`"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from theorems.cli.terminal import (
    DEFAULT_JOBS,
    Jobs,
    Json,
    refuse,
    remark,
    say,
    say_json,
    uninterrupted,
    with_progress,
)

app = typer.Typer(
    help="Course exercises: hand them out, check answers, and mark a class.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder of exercises.")]
Topics = Annotated[
    list[str] | None,
    typer.Argument(metavar="NAME", help="Exercises or chapters. By default, all of them."),
]
Sheet = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A teacher's own sheet, in place of the bundled exercises."),
]


@contextmanager
def _refusing() -> Iterator[None]:
    from theorems.exercises.exercise import Refusal

    try:
        yield
    except (Refusal, OSError) as error:
        refuse(error)


@app.command(short_help="Write a folder of statements and stubs.")
def init(directory: Folder, topics: Topics = None, sheet: Sheet = None) -> None:
    """Write a folder of statements and stubs. No answer is ever overwritten."""
    from theorems.exercises import folder, sheets

    with _refusing():
        if sheet and sheet.resolve().is_relative_to(directory.resolve()):
            refuse(f"{sheet} holds the solutions, and would be handed out: choose another folder")
        exercises = sheets.load(sheet, topics or ())
        with uninterrupted():
            created = folder.write(directory, exercises)
        kept = [e for e in exercises if sheet and e.file not in created]
        if kept := [e for e in kept if not e.is_untouched((directory / e.file).read_bytes())]:
            files = ", ".join(exercise.file for exercise in kept)
            remark(f"these are not stubs, so delete them before you hand out the folder: {files}")
    say(f"New answer files: {len(created)}. The statements are in {directory / folder.SHEET}.")


@app.command()
def check(directory: Folder = Path(), topics: Topics = None, json: Json = False) -> None:
    """Check the answers in a folder. Exits 1 if any fails, else 0."""
    from theorems.exercises import folder, sheets
    from theorems.exercises.exercise import Status

    with _refusing():
        exercises = sheets.chosen(folder.read(directory), topics or ())
    passed = partial = unchecked = 0
    for exercise in with_progress(exercises, len(exercises), "checking"):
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
    raise typer.Exit(int(passed + unchecked < len(exercises)))


@app.command()
def hint(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An exercise.")],
    number: Annotated[int | None, typer.Argument(metavar="N", help="Which hint.")] = None,
    directory: Annotated[
        Path, typer.Option("--dir", metavar="DIR", help="The folder of exercises.")
    ] = Path(),
) -> None:
    """Give an exercise's next hint."""
    from theorems.exercises import folder

    with _refusing():
        say(folder.hint(directory, name, number))


@app.command()
def grade(
    submissions: Annotated[
        Path,
        typer.Argument(metavar="SUBMISSIONS", help="Holds a folder or a zip for each student."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where marks and feedback go.")],
    topics: Topics = None,
    sheet: Sheet = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="CSV", help="The class, with a column `student`.")
    ] = None,
    jobs: Jobs = DEFAULT_JOBS,
    unsafe_run_code: Annotated[
        bool,
        typer.Option(
            "--unsafe-run-code", help="If there is no sandbox, run students' code with your rights."
        ),
    ] = False,
) -> None:
    """Mark a class. Exits 0 when every mark is settled, and 3 when some are left open."""
    from theorems.exercises import reports, sheets
    from theorems.exercises.grading import Grading, choose_launcher
    from theorems.exercises.submissions import read_class

    with _refusing():
        students = read_class(submissions, roster, out, sheet)
        whole = sheets.read(sheet)
        exercises = sheets.audited(sheet, sheets.chosen(whole, topics or ()))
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
            raise typer.Exit(130) from None
        with uninterrupted():
            summary = reports.write(out, exercises, marks)
    say(summary)
    raise typer.Exit(3 * any(marked.is_pending for marked in marks))


@app.command(short_help="Write a Gradescope autograder.")
def export(
    gradescope: Annotated[Path, typer.Option(metavar="ZIP", help="The autograder to write.")],
    topics: Topics = None,
    sheet: Sheet = None,
) -> None:
    """Write a Gradescope autograder, which carries this package and the solutions."""
    from theorems.exercises import sheets
    from theorems.exercises.gradescope import write_autograder

    with _refusing():
        exercises = sheets.load(sheet, topics or ())
        write_autograder(gradescope, exercises)
    points = sum(exercise.weight for exercise in exercises)
    say(f"Wrote {gradescope}, for {points:g} points. It holds the solutions: keep it private.")
