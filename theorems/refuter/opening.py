"""A conclusion for every real x is the same claim about a free number x."""

from dataclasses import replace

from theorems.terms.binding import apply, fresh
from theorems.terms.statement import Statement
from theorems.terms.term import Term, element_sort, make


def opened(statement: Statement) -> list[Statement]:
    """Statements that together say the same, with no conclusion over an infinite set."""
    if not any(map(_is_endless, statement.conclusions)):
        return [statement]
    parts = []
    for conclusion in statement.conclusions:
        hypotheses = list(statement.hypotheses)
        taken = {s.name for s in (*statement.symbols, *statement.definitions)}
        while _is_endless(conclusion):
            domain, body = conclusion.args
            x = fresh(body.hint, element_sort(domain), taken=taken)
            taken.add(x.name)
            if domain.op == "interval":
                (low, high), (left, right) = domain.args, domain.data
                hypotheses.append(make("le" if left == "[" else "lt", low, x()))
                hypotheses.append(make("le" if right == "]" else "lt", x(), high))
            conclusion = apply(body, x())
        parts.append(replace(statement, hypotheses=tuple(hypotheses), conclusions=(conclusion,)))
    return parts


def _is_endless(term: Term) -> bool:
    return term.op == "forall" and term.args[0].op in ("reals", "integers", "interval")
