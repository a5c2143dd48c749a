"""A supremum is at least its value at a point: one that the goal mentions, or a stationary one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from theorems.kernel import Proof, Refused
from theorems.prover import arithmetic, goals, inequalities, limits, normal
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, linear_in, put, solutions, tidy
from theorems.prover.context import Context
from theorems.prover.ordering import in_order
from theorems.prover.proofs import Stuck, derive, instance, need
from theorems.prover.table import Method, Stage, Table
from theorems.terms.binding import apply
from theorems.terms.formulas import le, member
from theorems.terms.functions import is_integer
from theorems.terms.term import ONE, TRUE, ZERO, Sort, Symbol, Term, element_sort, is_infinite, make
from theorems.theories.classes.methods import suprema
from theorems.theories.sums.methods import merging

_POINT = Symbol("point~0")()
_NUMERIC = ("reals", "interval", "integers", "range")


def _matched(pattern: Term, term: Term) -> Iterator[Term]:
    """What stands in `term` where `pattern` has the point."""
    if pattern == _POINT:
        yield term
    elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
        for pair in zip(pattern.args, term.args, strict=True):
            yield from _matched(*pair) if _POINT.data in pair[0].symbols else ()


def _summands(term: Term) -> list[Term]:
    if term.op == "neg":
        return [-part for part in _summands(term.args[0])]
    return [part for arg in term.args for part in _summands(arg)] if term.op == "add" else [term]


def _points(context: Context, supremum: Term, rest: Term) -> Iterator[Term]:
    domain, body = supremum.args[0], apply(supremum.args[1], _POINT)
    parts = [t for t in rest.subterms() if t.op != "lambda"]
    patterns = [t for t in body.subterms() if t.args and _POINT.data in t.symbols]
    written = [(p, x) for p in patterns for t in parts for x in _matched(p, t) if not x.loose]
    present = {*parts}
    yield from (x for p, x in written if put(p, _POINT, x) in present)
    yield from suprema.stationary_points(supremum)
    for own in (t for t in _summands(body) if _POINT.data in t.symbols):
        # A term of the bound is often the value of one of the function's.
        for other in _summands(rest):
            with suppress(Refused):
                yield from solutions(tidy(own + other), _POINT) if linear_in(own, _POINT) else ()
    yield from (end for end in domain.args if not is_infinite(end))
    names = context.effort.names.values()
    yield from (value for value in names if value.op not in ("lambda", "symbol"))
    stated = (f.conclusion for f in context.facts if not has_binder(f.conclusion))
    symbols = in_order(rest.symbols.union(*(f.symbols for f in stated)))
    yield from (s() for s in symbols if not s.arguments and s.sort in (Sort.REAL, Sort.INTEGER))
    yield from (ZERO, ZERO + 1)


def _at(context: Context, goal: Term, depth: int, supremum: Term, point: Term) -> Proof:
    (domain, f), term = supremum.args, goal.args[1]
    value, plain = apply(f, point), context.shallow()
    inside = member(point, domain)
    if not (line := linear_in(term, supremum)):
        raise Stuck
    slope, rest = line
    positive = need(arithmetic.by_factors(plain, slope, False))
    given = [need(goals.deepening(context, inside, 1))] if inside != TRUE else []
    lower = goal.with_args((ZERO, slope * value + rest))
    proof = need(goals.deepening(context, lower, depth))
    bound = suprema.upper_bound(context, supremum)
    below = instance("specialize", bound.conclusion, point, given=[bound, *given])
    parts = normal.by_ring(context, term, lower.args[1] + slope * (supremum - value))
    hidden = term, lower.args[1], slope, supremum, value
    return derive(goal, proof, below, positive, parts, opaque=hidden)


def _by_a_point(context: Context, goal: Term, depth: int) -> Proof | None:
    term = goal.args[1]
    for supremum in _suprema(context, goal):
        is_whole = element_sort(supremum.args[0]) == Sort.INTEGER
        points = dict.fromkeys(_points(context, supremum, put(term, supremum, ZERO)))
        fitting = [x for x in points if is_integer(x) or not is_whole][: limits.TRIED_POINTS]
        attempts = [partial(_at, context, goal, depth, supremum, x) for x in fitting]
        with context.effort.without_notes():
            if proof := context.effort.race(attempts, *limits.LITERAL_SHARES):
                return proof
    return None


def _averaged(context: Context, goal: Term) -> list[Term]:
    """The goal's suprema over a set that a fact sums over."""
    stated = (atom for fact in context.facts for atom in atoms_of(fact.conclusion))
    domains = {atom.args[0] for atom in stated if atom.op == "sum"}
    return [atom for atom in atoms_of(goal) if atom.op == "sup" and atom.args[0] in domains]


def _by_the_average(context: Context, goal: Term, depth: int) -> Proof | None:
    """A maximum is at least the average."""
    facts = []
    for supremum in _averaged(context, goal):
        (domain, f), bound = supremum.args, suprema.upper_bound(context, supremum)
        x, inside = context.inside(domain, f.hint)
        below = goals.by_rule(inside, "specialize", bound.conclusion, x, given=[bound])
        merger = merging.Merger(make("sum", domain, f), supremum, ((-ONE, f),))
        each = derive(le(0, merger.at(x)), below, opaque=below.conclusion.args)
        facts.append(merging.from_bodies(context, merger, x, each))
    return inequalities.of_reals(context.knowing(facts), goal.args[1], goal.op == "lt", 0, True)


def _suprema(context: Context, goal: Term) -> list[Term]:
    return [a for a in all_atoms(goal) if a.op == "sup" and a.args[0].op in _NUMERIC]


TABLE = Table(
    [
        Method("supremum at a point", Stage.BINDER, 25, _by_a_point, fits=_suprema, least_depth=1),
        Method(
            "above the average", Stage.BINDER, 24, _by_the_average, (), _averaged, least_depth=1
        ),
    ]
)
