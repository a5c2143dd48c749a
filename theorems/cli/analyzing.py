"""`theorems loss`"""

from collections.abc import Sequence

import click
from click.exceptions import Exit

from theorems.cli import terminal
from theorems.cli.inputs import refuse_options
from theorems.cli.terminal import refuse, say


@click.command(context_settings=terminal.FORMULAS)
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@terminal.JSON
@terminal.timeout()
def loss(words: Sequence[str], json: bool, timeout: float) -> None:
    """Say whether a margin loss is convex and calibrated, and give its psi.

    EXPRESSION is a function of the margin, such as "max(0, 1 - t)^2".

    Each answer is labeled with its evidence. Exits with 2 if the expression is not a loss, else 3
    if a question has no answer, else 0.
    """
    from theorems.checking.workers import Workers

    refuse_options(words, "loss")
    if len(words) > 1:
        refuse('give one expression, in quotes: loss "max(0, 1 - t)"')
    with Workers(1, preload="theorems.surrogates.transform") as workers:
        from theorems.checking.steps import Settings
        from theorems.surrogates import BadLoss, Evidence, analyze

        try:
            analysis = analyze(words[0], Settings(timeout), workers)
        except BadLoss as error:
            refuse(error)
    if json:
        terminal.say_json(analysis.to_json())
    else:
        for line, evidence in analysis.lines():
            say(line, evidence)
    is_open = any(answer.evidence == Evidence.UNKNOWN for answer in analysis.answers.values())
    raise Exit(3 if is_open else 0)
