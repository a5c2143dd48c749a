"""A statement in a form for which worlds can be made: free names, and vectors by coordinates."""

from theorems.terms.binding import apply, fresh
from theorems.terms.statement import Names, Statement
from theorems.terms.term import ENDLESS, Term, element_sort, is_infinite, make
from theorems.theories.linear.coordinates import in_coordinates

_MOST_DIMENSIONS = 3


def opened(statement: Statement) -> list[Statement]:
    """Statements that together say the same, with no conclusion over an infinite set."""
    if not any(map(_is_endless, statement.conclusions)):
        return [statement]
    parts = []
    for conclusion in statement.conclusions:
        hypotheses, lines = list(statement.hypotheses), statement.declarations
        taken = {s.name for s in (*statement.symbols, *statement.definitions)}
        while _is_endless(conclusion):
            domain, body = conclusion.args
            avoided = taken if domain.op == "space" else taken | statement.vectors
            x = fresh(body.hint, element_sort(domain), taken=avoided)
            taken.add(x.name)
            if domain.op == "space":
                lines += (Names("vector", (x.name,)),)
            if domain.op == "onward":
                hypotheses.append(make("le", domain.args[0], x()))
                lines += (Names("integer", (x.name,)),)
            if domain.op == "interval":
                (low, high), (left, right) = domain.args, domain.data
                if not is_infinite(low):
                    hypotheses.append(make("le" if left == "[" else "lt", low, x()))
                if not is_infinite(high):
                    hypotheses.append(make("le" if right == "]" else "lt", x(), high))
            conclusion = apply(body, x())
        parts.append(Statement(lines, tuple(hypotheses), (conclusion,)))
    return parts


def in_small_space(statement: Statement) -> Statement:
    """Coordinates for the vectors, if there are any: k vectors span at most k dimensions."""
    used = [symbol for symbol in statement.symbols if symbol.name in statement.vectors]
    spanned = sum(2 if symbol.arguments else 1 for symbol in used)
    return in_coordinates(statement, max(1, min(spanned, _MOST_DIMENSIONS)))


def _is_endless(term: Term) -> bool:
    return term.op == "forall" and term.args[0].op in ENDLESS - {"subsets"}
