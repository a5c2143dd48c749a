"""The worked examples of definitions, run as doctests."""

import doctest
from fractions import Fraction

import algorithms


def mistake_in(example: str) -> str:
    """What goes wrong in an example, which may use `algorithms` and `Fraction`; or nothing."""
    names = {"algorithms": algorithms, "Fraction": Fraction}
    test = doctest.DocTestParser().get_doctest(example, names, "the example", None, 0)
    lines: list[str] = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    runner.run(test, out=lines.append)
    return "".join(lines).strip("*\n")
