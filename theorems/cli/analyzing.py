"""`theorems loss`"""

from typing import Annotated

import typer

from theorems.cli import terminal
from theorems.cli.inputs import refuse_options
from theorems.cli.terminal import refuse, say


def loss(
    words: Annotated[
        list[str],
        typer.Argument(metavar="EXPRESSION", help='A function of the margin: "max(0, 1 - t)^2".'),
    ],
    json: terminal.Json = False,
    timeout: terminal.Timeout = 10.0,
) -> None:
    """Say whether a margin loss is convex and calibrated, and give its psi.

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
    raise typer.Exit(3 if is_open else 0)
