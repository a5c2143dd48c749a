"""What two statements share if they differ only in names and in the grouping of products."""

from dataclasses import fields, is_dataclass

from theorems.terms.statement import Names
from theorems.terms.term import ONE, Symbol, Term, make, number


def outline(statement):
    places = {}

    def visit(part):
        match part:
            case Symbol(name, sort, arguments):
                return places.setdefault(name, len(places)), sort, arguments
            case Names(kind, names):
                return kind, [places.setdefault(name, len(places)) for name in names]
            case Term("number", _, value) if value < 0:
                return visit(-number(-value))
            case Term("number", _, value) if value.denominator > 1:
                return visit(make("div", value.numerator, value.denominator))
            case Term("mul" | "div"):
                return [[visit(factor) for factor in side] for side in _factors(part)]
            case Term("and" | "or" as op):
                return op, [visit(arg) for arg in _operands(op, part)]
            case Term(op, args, data):
                return op, visit(args), visit(data)
            case tuple():
                return [visit(each) for each in part]
        if is_dataclass(part):
            return type(part), [visit(getattr(part, field.name)) for field in fields(part)]
        return part

    conclusions = [piece for term in statement.conclusions for piece in _pieces(term)]
    return visit((statement.declarations, statement.hypotheses, tuple(conclusions)))


def _factors(term):
    """Those above the line, and those below it."""
    match term:
        case Term("mul", args):
            sides = [_factors(arg) for arg in args]
            return [[factor for side in sides for factor in side[k]] for k in (0, 1)]
        case Term("div", (top, bottom)):
            above, below = _factors(top)
            return above, [*below, bottom]
        case Term("number", _, value) if value > 0 and value.denominator > 1:
            return _factors(make("div", value.numerator, value.denominator))
    return [term] * (term != ONE), []


def _operands(op, term):
    return [part for arg in term.args for part in _operands(op, arg)] if term.op == op else [term]


def _pieces(conclusion):
    """`show` makes a conclusion of each link of a chain."""
    match conclusion:
        case Term("forall", (domain, Term(_, (body,)) as function)):
            return [make("forall", domain, function.with_args((p,))) for p in _pieces(body)]
    return _operands("and", conclusion)
