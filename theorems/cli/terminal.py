"""What the commands share: options, the progress bar, and printing."""

from __future__ import annotations

import json
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn, TypeVar

import typer

T = TypeVar("T")
Json = Annotated[
    bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")
]
Axioms = Annotated[
    bool, typer.Option("--axioms", help="List the axioms and rules that each proof rests on.")
]
_OWN = "Put your own .thm file or folder first, or else the library is the built-in one."
Entries = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATH] [NAME]", help=f"Entries, groups or chapters. {_OWN}"),
]
Entry = Annotated[list[str], typer.Argument(metavar="[PATH] ID", help=f"An entry. {_OWN}")]
Timeout = Annotated[
    float,
    typer.Option(
        min=0.01,
        max=86_400,
        metavar="SECONDS",
        help="The work allowed for one step, in seconds on an idle machine.",
    ),
]
Jobs = Annotated[int, typer.Option(min=1, max=256, metavar="N", help="How many workers to run.")]
Examples = Annotated[int, typer.Option(min=1, metavar="N", help="How many cases to try.")]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same cases.")]
DEFAULT_JOBS = min(os.cpu_count() or 1, 8)

# What a shell reports for any program whose reader has gone, as with `| head`.
_CLOSED_PIPE = 141
_COLORS = {"proved": "green", "conditional": "green", "tested": "cyan", "unknown": "yellow"}
_COLORS |= {"needs-context": "yellow", "skipped": "bright_black"}
_COLORS |= {f"{word} in part": "cyan" for word in ("proved", "conditional", "tested")}


def say(text: str = "", verdict: str = "") -> None:
    """Print a line in which users' text stays text. The word `verdict` is colored."""
    text = _printable(text)
    if verdict and sys.stdout and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        before, found, after = f" {text} ".partition(f" {verdict} ")
        styled = typer.style(found, fg=_COLORS.get(verdict, "red"), bold=True)
        text = (before + styled + after)[1:].rstrip()
    _write(text)


def say_json(value: object) -> None:
    _write(json.dumps(value))


def _write(line: str) -> None:
    try:
        typer.echo(line)
    except OSError as error:
        # Python would otherwise try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(_CLOSED_PIPE) from None
        refuse(f"cannot write the output ({error.strerror})")


def remark(message: object) -> None:
    typer.echo(f"theorems: {_printable(str(message))}", err=True)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def refuse(message: object) -> NoReturn:
    remark(message)
    raise typer.Exit(2)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for this, so that files which belong together are all written."""
    pending: list[int] = []
    numbers = signal.SIGINT, signal.SIGTERM
    before = [signal.signal(n, lambda number, _: pending.append(number)) for n in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
        if pending:
            signal.raise_signal(pending[0])


def with_progress(items: Iterable[T], total: int | None, doing: str) -> Iterator[T]:
    """Show a bar on a terminal, below what is printed meanwhile."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = doing, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    progress = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = progress.add_task(doing, total=total)
    with progress:
        for item in items:
            progress.stop()
            yield item
            progress.advance(task)
            progress.start()
