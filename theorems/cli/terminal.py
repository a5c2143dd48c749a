"""What the commands share: options and printing."""

from __future__ import annotations

import json
import math
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TypeVar

import click
from click.exceptions import Exit

F = TypeVar("F", bound=Callable[..., None])
# A formula may start with a minus sign.
FORMULAS = {"ignore_unknown_options": True}
JSON = click.option("--json", is_flag=True, help="Print one JSON object a line, and nothing else.")
AXIOMS = click.option(
    "--axioms", is_flag=True, help="List the axioms and rules that each proof rests on."
)
ENTRIES = click.argument("words", nargs=-1, metavar="[PATH] [NAME]...")
MACROS = click.option(
    "--macros", multiple=True, type=Path, metavar="FILE", help="A file of LaTeX definitions."
)
JOBS = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=min(os.cpu_count() or 1, 8),
    metavar="N",
    help="How many workers to run.",
)
EXAMPLES = click.option(
    "--examples", type=click.IntRange(1), default=100, metavar="N", help="How many cases to try."
)
SEED = click.option("--seed", default=0, metavar="S", help="The same seed gives the same cases.")

# What a shell reports for any program whose reader has gone, as with `| head`.
_CLOSED_PIPE = 141
_COLORS = {"proved": "green", "conditional": "green", "tested": "cyan", "unknown": "yellow"}
_COLORS |= {"needs-context": "yellow", "skipped": "bright_black"}
_COLORS |= {f"{word} in part": "cyan" for word in ("proved", "conditional", "tested")}


def timeout(
    default: float = 10, help: str = "The work allowed for one step, in seconds on an idle machine."
) -> Callable[[F], F]:
    def number(_context: object, _option: object, seconds: float) -> float:
        if math.isnan(seconds):
            raise click.BadParameter("nan is not a number of seconds.")
        return seconds

    kind = click.FloatRange(0.01, 86_400)
    return click.option(
        "--timeout", type=kind, default=default, callback=number, metavar="SECONDS", help=help
    )


def say(text: str = "", verdict: str = "") -> None:
    """Print a line in which users' text stays text. The word `verdict` is colored."""
    text = _printable(text)
    if verdict and sys.stdout and sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        before, found, after = f" {text} ".partition(f" {verdict} ")
        styled = click.style(found, fg=_COLORS.get(verdict, "red"), bold=True)
        text = (before + styled + after)[1:].rstrip()
    _write(text)


def say_json(value: object) -> None:
    _write(json.dumps(value))


def _write(line: str) -> None:
    try:
        click.echo(line)
    except OSError as error:
        # Python would otherwise try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise Exit(_CLOSED_PIPE) from None
        refuse(f"cannot write the output ({error.strerror})")


def remark(message: object) -> None:
    click.echo(f"theorems: {_printable(str(message))}", err=True)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def refuse(message: object) -> NoReturn:
    remark(message)
    raise Exit(2)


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
