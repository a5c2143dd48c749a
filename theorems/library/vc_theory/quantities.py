"""The counts of a class and the suprema of symmetrization, as terms of a statement."""

from collections.abc import Sequence
from typing import Any

from theorems.evaluation.shapes import is_read
from theorems.library.contract import SMALL_CLASS, SMALL_DOMAIN, short
from theorems.library.outputs import Computation, Place, Unsuited
from theorems.library.patterns import Sum, as_mean, as_sum, match, over_size
from theorems.numbers import Real
from theorems.terms.term import Term
from theorems.theories.classes.tables import table_of

Column = tuple[Any, ...]
_LONGEST = 200


def small_table(at: Place, members: Term, value: Term) -> list[list[Any]]:
    """A row for each member. `value` is under the lambdas of a member and a point."""
    at.elements(members, SMALL_CLASS)
    rows = table_of(at.evaluator, members, value, at.scope)
    if len(rows[0]) > 2 * SMALL_DOMAIN:
        raise Unsuited
    return [[at.plain(entry) for entry in row] for row in rows]


def _binary(rows: Sequence[Sequence[Any]]) -> list[list[int]]:
    """With 0 and 1 for the two values of a class."""
    levels = {entry for row in rows for entry in row}
    if len(levels) > 2:
        raise Unsuited
    one = 1 if levels <= {0, 1} else max(levels)
    return [[int(entry == one) for entry in row] for row in rows]


def _count(op: str, term: Term, name: str) -> Computation | None:
    if term.op != op:
        return None
    members, values, *sizes = term.args

    def compute(at: Place) -> Real:
        table = _binary(small_table(at, members, values.args[0].args[0]))
        rows = [[row[0], *row] for row in table]  # so that the first points are not the best
        numbers = [at.number(size) for size in sizes]
        if any(n > _LONGEST for n in numbers):
            raise Unsuited
        return at.output(at.check.integer(at.check.call(rows, *numbers)), name)

    return compute


def growth(term: Term) -> Computation | None:
    return _count("growth", term, "the growth function")


def vc_dimension(term: Term) -> Computation | None:
    return _count("vcdim", term, "the VC dimension")


def traces(term: Term) -> Computation | None:
    """card(trace(F, Z)), on one sample."""
    if term.op != "card" or term.args[0].op != "trace" or len(term.args[0].args) != 3:
        return None
    members, values, sample = term.args[0].args

    def compute(at: Place) -> Real:
        points, value = at.evaluator.vector(sample, at.scope), values.args[0].args[0]
        if not points:
            raise Unsuited
        functions = at.elements(members, SMALL_CLASS)
        rows, columns = _table([tuple(at.number(value, z, f) for f in functions) for z in points])
        result = at.check.call(_binary(rows), columns)
        if not hasattr(result, "__len__"):
            at.check.broken(f"returned {short(result)}, which is not a collection of rows")
        return at.output(len(result), "the number of traces")

    return compute


def _table(columns: Sequence[Column]) -> tuple[list[list[Any]], list[int]]:
    """A table with each of these columns once, and where each one is in it."""
    places = {column: k for k, column in enumerate(dict.fromkeys(columns))}
    return [list(row) for row in zip(*places, strict=True)], [places[c] for c in columns]


def _sampled(at: Place, members: Term, mean: Sum) -> list[Column]:
    """For each index, the term of each member. The sum is under the member's lambda."""
    if mean.indices.loose:
        raise Unsuited
    functions, indices = at.elements(members, SMALL_CLASS), at.elements(mean.indices, _LONGEST)
    return [tuple(at.number(mean.body, i, f) for f in functions) for i in indices]


def _gap(term: Term) -> tuple[Term, Term] | None:
    """The two sides of sup(abs(a - b), f in F)."""
    found = match(term.args[1].args[0], "abs(a - b)") if term.op == "sup" else None
    return (found["a"], found["b"]) if found else None


def uniform_deviation(term: Term) -> Computation | None:
    sides = sorted(_gap(term) or (), key=lambda side: side.op == "E")
    if not (sides and (mean := as_mean(sides[0])) and sides[1].op == "E") or sides[1].args[1:]:
        return None
    members, value = term.args[0], sides[1].args[0].args[0]

    def compute(at: Place) -> Real:
        drawn, functions = _sampled(at, members, mean), at.elements(members, SMALL_CLASS)
        law = at.law(lambda outcome: tuple(at.number(value, outcome, f) for f in functions))
        rows, places = _table([*law, *drawn])
        weights = [*law.values(), *[0] * (len(rows[0]) - len(law))]
        return at.output(at.check.call(rows, weights, places[len(law) :]), "the supremum")

    return compute


def ghost_deviation(term: Term) -> Computation | None:
    first, second = map(as_mean, sides) if (sides := _gap(term)) else (None, None)
    if not (first and second and first.indices == second.indices):
        return None

    def compute(at: Place) -> Real:
        sample, ghost = (_sampled(at, term.args[0], mean) for mean in (first, second))
        rows, places = _table([*sample, *ghost])
        result = at.check.call(rows, places[: len(sample)], places[len(sample) :])
        return at.output(result, "the supremum")

    return compute


def _absolute_mean(term: Term) -> Sum | None:
    if term.op == "abs":
        return as_mean(term.args[0])
    outer = over_size(term)
    whole = as_sum(outer[0].args[0]) if outer and outer[0].op == "abs" else None
    return whole if outer and whole and whole.indices == outer[1] else None


def rademacher_deviation(term: Term) -> Computation | None:
    mean = _absolute_mean(term.args[1].args[0]) if term.op == "sup" else None
    if not (mean and mean.body.op == "mul"):
        return None
    sign, value = sorted(mean.body.args, key=is_read, reverse=True)
    if not is_read(sign):
        return None

    def compute(at: Place) -> Real:
        rows, places = _table(_sampled(at, term.args[0], Sum(mean.indices, value)))
        signs = [column[0] for column in _sampled(at, term.args[0], Sum(mean.indices, sign))]
        if not set(signs) <= {-1, 1}:
            raise Unsuited
        return at.output(at.check.call(rows, places, signs), "the supremum")

    return compute
