"""Limits on input, so that anything past them is refused quickly."""

import math

from theorems.terms.term import Term

BRACKETS = 50
LINE_LENGTH = 50_000
BLOCK_ITEMS = 2_000  # lines and relations
EXPANSIONS = 10_000  # uses of definitions in a block, and in those that it uses
DEFINITIONS = 2_000  # in a file, with those that it imports
IMPORTS = 50  # files that each import the next
DEPTH = 120
SIZE = 50_000
LITERAL_DIGITS = 1_000
DIGITS = 100_000
# In tokens of LaTeX: one formula, what one use of a macro gives, and what all of a document's do.
FORMULA_TOKENS = 10_000
EXPANSION = 10_000
ALL_EXPANSIONS = 2_000_000


def digits(term: Term) -> float | None:
    """Roughly how many digits a power or factorial of plain numbers has; None for other terms."""
    values = [_rough(arg) for arg in term.args]
    match term.op, values:
        case "pow", [float(base), float(power)] if base:
            return abs(power * math.log10(abs(base))) if abs(base) != 1 else 0.0
        case "factorial", [float(n)] if n > 1:
            return n * math.log10(n)
    return None


def _rough(term: Term) -> float | None:
    if term.symbols or term.loose:
        return None
    try:
        match term.op, [_rough(arg) for arg in term.args]:
            case "number", _:
                return float(term.data)
            case _, values if None in values:
                return None
            case "neg", [float(value)]:
                return -value
            case "add", values:
                return sum(value or 0.0 for value in values)
            case "mul", values:
                return math.prod(value or 0.0 for value in values)
            case "div", [float(top), float(bottom)] if bottom:
                return top / bottom
            case "pow", [float(base), float(power)] if base > 0:
                return math.pow(base, power)
            case "factorial", [float(n)] if n >= 0:
                return math.gamma(n + 1)
    except OverflowError:
        # Past the range of floats: too large for an exponent, though fine for a base.
        return 1e308
    return None
