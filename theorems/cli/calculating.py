"""`theorems bound`"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.inputs import opened, prefix
from theorems.cli.terminal import refuse, say

if TYPE_CHECKING:
    from theorems.calculator import Answer


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[PATH] ID NAME=VALUE...")
@click.option("--at-most", metavar="DELTA", help="The level that the bound should reach.")
@click.option("--solve", metavar="NAME", help="Find the value that reaches the level.")
@click.option(
    "--of", default="", metavar="NAME", help="Compute this defined number, not the bound."
)
@terminal.JSON
def bound(
    words: Sequence[str], at_most: str | None, solve: str | None, of: str, json: bool
) -> None:
    """Compute an entry's bound, or solve it for one name, such as the sample size.

    Give your own file or folder, if any; an entry; and values, as in eps=0.05 or delta=1/n.
    """
    from theorems import calculator

    with opened(words) as (library, names):
        if not library.is_built_in and len(library.entries()) == 1 and "=" in [*names, "="][0]:
            names = [library.entries()[0].id, *names]
        if not names or "=" in names[0]:
            refuse(f"name an entry before the values: `theorems list{prefix(words)}` shows them")
        pairs = [text.partition("=") for text in names[1:]]
        if not all(name and value for name, _, value in pairs):
            refuse("a value is given as NAME=VALUE, without spaces, as in eps=0.05")
        given = {name: value for name, _, value in pairs}
        if len(given) < len(pairs):
            refuse("a name is given two values")
        try:
            answer = calculator.bound(
                library.get(names[0]), given, at_most=at_most, solve=solve, of=of
            )
        except calculator.BadQuestion as error:
            refuse(error)
    if json:
        terminal.say_json(answer.to_json())
    else:
        _report(answer, at_most)
    raise Exit(1 if answer.meets_level is False else 0)


def _report(answer: Answer, level: str | None) -> None:
    label = answer.formula.partition(" = ")[0]
    if answer.solved and answer.solution is None:
        say(f"{answer.solved} = {answer.closed_form}")
        say(f"  there {label} == {level}, by algebra that is not checked")
    elif answer.solved:
        say(f"{answer.solved} = {answer.solution}")
        digits = "" if isinstance(answer.solution, int) else " of six digits"
        which = f"the {answer.extreme} {answer.solved}{digits} with {label} <= {level}"
        others = "" if answer.extreme_is_proved else " that was found"
        say(f"  {which}{others}, confirmed by exact evaluation: there, {label} = {answer.value}")
        if answer.closed_form:
            say(f"  {label} == level at {answer.solved} = {answer.closed_form}")
    else:
        say(f"{label} = {answer.value}")
        if answer.meets_level is not None:
            relation = "at most" if answer.meets_level else "not confirmed to be at most"
            say(f"  this is {relation} {level}")
    if answer.exceeds_one:
        say("  this exceeds 1, so it says nothing about a probability")
    say(f"  by {answer.id} ({answer.status}): {answer.statement}")
    say(f"  where {answer.formula}")
    if answer.assuming:
        say(f"  assuming {'; '.join(answer.assuming)}")
    if answer.assumes:
        say(f"  resting on what is not proved: {', '.join(answer.assumes)}")
    if answer.missing:
        say(f"  missing from {answer.id}: {answer.missing}")
