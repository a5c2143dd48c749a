"""A claim typed in LaTeX, on the command line or in Python."""

import re
from collections.abc import Sequence
from dataclasses import replace

from theorems.notation.errors import NotationError
from theorems.notation.files import read_block
from theorems.notation.latex import ESCAPED, is_latex, statements
from theorems.notation.latex.chains import parted
from theorems.notation.latex.context import Context
from theorems.notation.latex.hypotheses import variables_of
from theorems.notation.latex.items import Row
from theorems.notation.latex.layout import lay_out
from theorems.notation.latex.links import Link
from theorems.notation.latex.macros import Macros
from theorems.notation.latex.reading import Surroundings, read_link
from theorems.notation.latex.tokens import Unread, tokenize
from theorems.notation.latex.usage import Usage
from theorems.notation.lines import is_block
from theorems.terms.statement import Block

MOST_LINKS = 200
_DELIMITED = re.compile(r"\s*(?:\$\$?|\\\[|\\\()(.*?)(?:\$\$?|\\\]|\\\))\s*", re.DOTALL)


def read_latex(
    claim: str,
    given: Sequence[str] = (),
    integers: Sequence[str] = (),
    macros: Macros | None = None,
) -> Block:
    """A hypothesis is LaTeX, the notation, or a line such as `function f`.

    Raises NotationError, since whoever types a claim wants all of it read.
    """
    lines = [f"integer {names}" for names in integers]
    lines += [text if is_block(text) else f"given {text}" for text in given if not is_latex(text)]
    try:
        row = _row(claim, macros)
        if statements.is_statement(row):
            return read_block("\n".join([*lines, *statements.lines_of(row)]))
        rows = [_row(text, macros) for text in given if is_latex(text)]
        stated = tuple(piece for row in rows for piece in _with_range_apart(row))
        links = parted(row).links
        if not links:
            raise Unread("this is not a relation: compare it, as in `... \\ge 0`")
        around = Surroundings(usage=(Usage.of([row, *stated]),))
        return _whole(links, stated, Context(tuple(lines)), around)
    except Unread as why:
        raise NotationError(f"this LaTeX is not read: {why}") from None


def _row(text: str, macros: Macros | None) -> Row:
    if ESCAPED.search(text):
        raise Unread('a backslash became a control character: write a raw string, as in r"\\frac"')
    found = _DELIMITED.fullmatch(text)
    return lay_out(list((macros or Macros()).expand(tokenize(found[1] if found else text))))


def _with_range_apart(hypothesis: Row) -> list[Row]:
    """`a_i > 0 for i = 1, ..., n` is taken as two conditions, as it is beside a formula."""
    formula = parted(hypothesis)
    if len(formula.links) > 1 or any(link.problem or link.doubt for link in formula.links):
        return [hypothesis]
    rows = [row for link in formula.links for row in (*link.conditions, link.row)]
    rows = rows or list(formula.premises)
    indices = Usage.of([hypothesis]).subscripts & set("ijk")
    has_range = len(rows) == 2 and any(x.text in indices for x in variables_of(rows[0]))
    return rows if has_range else [hypothesis]


def _whole(
    links: Sequence[Link], stated: tuple[Row, ...], context: Context, around: Surroundings
) -> Block:
    first, *rest = links
    if len(links) > MOST_LINKS:
        raise Unread(f"it has over {MOST_LINKS} links")
    for link in links:
        if link.problem or link.doubt:
            raise Unread(link.problem or link.doubt)
    if any(link.is_first or link.conditions != first.conditions for link in rest):
        raise Unread("it makes several claims: check them one at a time, or in a document")
    more = tuple((link.sign, link.right) for link in rest)
    chain = replace(first, conditions=(*first.conditions, *stated), rest=more)
    reading = read_link(chain, context, around, by_convention=False, is_strict=True)
    for name in reading.unknown_functions:
        raise Unread(f"{name}(..) is an unknown function: give `function {name}` as a hypothesis")
    for doubt in reading.doubts:
        raise Unread(f"{doubt}, which is only a guess: write out what is meant")
    return replace(reading.block, added=reading.added)
