"""Formulas as a document reads them, and the tables that say how they should be read."""

from pathlib import Path

from theorems.notation.latex.chains import parted
from theorems.notation.latex.context import Context
from theorems.notation.latex.layout import lay_out
from theorems.notation.latex.reading import Surroundings, read_link
from theorems.notation.latex.tokens import Unread, tokenize
from theorems.notation.latex.usage import Usage
from theorems.terms.text import to_text


def table(name):
    """Each formula with the indented lines below it."""
    rows = []
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            rows[-1][1].append(line.strip())
        elif line and not line.startswith("#"):
            rows.append((line, []))
    return rows


def outcomes(formula, *context):
    """For each link, its Reading or the Unread that it raises."""
    try:
        row = lay_out(list(tokenize(formula)))
    except Unread as why:
        return [why]
    found, around = [], Surroundings(usage=(Usage.of([row]),))
    for link in parted(row).links:
        try:
            found.append(read_link(link, Context(context), around, by_convention=False))
        except Unread as why:
            found.append(why)
    return found


def described(outcome):
    """The claim, the lines that it needs, and whether a failure would leave it unrefuted."""
    if isinstance(outcome, Unread):
        return f"refused: {outcome}"
    guess = ["(a guess)"] * bool(outcome.doubts or outcome.caveats)
    claim = to_text(outcome.block.statement.conclusions[0])
    return "; ".join([claim, *outcome.added, *guess])
