"""An integral runs from the first end of an open interval to the second, which may be smaller."""

from theorems.terms.term import INFINITY, REALS, Term, is_infinite, make


def ends_of(domain: Term) -> tuple[Term, Term]:
    return (-INFINITY, INFINITY) if domain == REALS else (domain.args[0], domain.args[1])


def from_to(start: Term, end: Term) -> Term:
    is_line = (start, end) == (-INFINITY, INFINITY)
    return REALS if is_line else Term("interval", (start, end), "()")


def between(domain: Term, brackets: str = "()") -> Term:
    """The points between the two ends, in either order. An infinite end is never among them."""
    ends = start, end = ends_of(domain)
    if domain == REALS:
        return REALS
    is_written = start.op == end.op == "number" and start.data <= end.data
    if not (is_written or any(map(is_infinite, ends))):
        ends = make("min", start, end), make("max", start, end)
    sides = ("()"[k] if is_infinite(ends[k]) else brackets[k] for k in (0, 1))
    return Term("interval", ends, "".join(sides))
