"""The values of a case, as a page lists them."""

import re
from collections.abc import Mapping
from itertools import groupby

from theorems.terms.latex import printer_of
from theorems.terms.statement import Statement

_NAME = re.compile(r"([^\W\d][\w']*)(?:\[(\w+)\])?")
_INDEX = re.compile(r"\[\d+\]")
_FRACTION = re.compile(r"Fraction\((-?\d+), (\d+)\)")


def named_values(case: Mapping[str, str], statement: Statement) -> list[tuple[str, str]]:
    """Names in LaTeX. A long run of a sequence's terms with one value is given once."""
    printer = printer_of(statement)

    def typeset(found: re.Match[str]) -> str:
        name = printer.name(found[1])
        return f"{{{name}}}_{{{found[2]}}}" if found[2] else name

    named = []
    for (_, value), run in groupby(case, lambda key: (_INDEX.sub("[]", key), case[key])):
        names = [_NAME.sub(typeset, key) for key in run]
        if names[3:]:
            names = [rf"{names[0]}, \dots, {names[-1]}"]
        named += [(name, value) for name in names]
    return named


def plain_fractions(value: str) -> str:
    """An experiment's case holds Python's text for its values."""
    return _FRACTION.sub(lambda found: found[1] + f"/{found[2]}" * (found[2] != "1"), value)
