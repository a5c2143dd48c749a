"""Covering numbers, packing numbers and the pseudo-dimension, as terms of a statement."""

from fractions import Fraction

from theorems.evaluation.shapes import is_bound
from theorems.library.contract import SMALL_CLASS
from theorems.library.outputs import Computation, Place, Unsuited
from theorems.library.vc_theory.quantities import small_table
from theorems.numbers import Real
from theorems.terms.binding import apply
from theorems.terms.term import Symbol, Term

# The search for a least cover is exponential.
_MOST_ROWS, _MOST_COLUMNS = 6, 4
_POINT = Symbol("the point")


def _balls(op: str, term: Term) -> Computation | None:
    if term.op != op:
        return None
    members, function, radius = term.args

    def compute(at: Place) -> Real:
        functions, eps = at.elements(members, SMALL_CLASS), at.number(radius)
        vectors = [at.evaluator.vector(function.args[0], (f, *at.scope)) for f in functions]
        rows = [[at.plain(entry) for entry in vector] for vector in vectors]
        is_small = len(set(vectors)) <= _MOST_ROWS and len(rows[0]) <= _MOST_COLUMNS
        if not is_small or isinstance(eps, float):
            raise Unsuited
        result = at.check.integer(at.check.call(rows, Fraction(eps)))
        return at.output(result, f"the {op} number")

    return compute


def covering_number(term: Term) -> Computation | None:
    return _balls("covering", term)


def packing_number(term: Term) -> Computation | None:
    return _balls("packing", term)


def pseudo_dimension(term: Term) -> Computation | None:
    """The VC dimension of the functions (z, t) -> indicator(t <= value)."""
    member = term.args[1].args[0].args[0] if term.op == "vcdim" else term
    if member is term or member.op != "indicator" or member.args[0].op not in ("le", "ge"):
        return None
    level, value = member.args[0].args[:: 1 if member.args[0].op == "le" else -1]
    if level.op != "entry" or not is_bound(level.args[0], 0):
        return None
    own_level, own_value = (apply(Term("lambda", (t,)), _POINT()) for t in (level, value))
    if own_level in set(own_value.subterms()):
        return None

    def compute(at: Place) -> Real:
        result = at.check.call(small_table(at, term.args[0], value))
        return at.output(at.check.integer(result), "the pseudo-dimension")

    return compute
