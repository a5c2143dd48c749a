"""Limits, series and derivatives as sympy's own, where those mean the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from theorems.terms.binding import apply, mentions_first
from theorems.terms.term import INFINITY, INTEGERS, REALS, Sort, Term, element_sort, make
from theorems.theories.analysis.filters import target_of, toward
from theorems.theories.analysis.notation import as_limit, at_its_variable, diverges
from theorems.theories.analysis.orders import of_order

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

_FAR = 1000  # Toward oo, no value below this matters.


def along(writer: Writer, term: Term, head: str) -> Any:
    variable, domain, body = writer.opened(term.args[0], term.args[1])
    growing = writer.under(term.args[0], term.args[1]).write(term.args[2].args[0])
    return writer.head(head)(variable, domain, body, growing)


def read_along(reader: Reader, expr: Any) -> Term:
    inside = type(reader).condition if expr.op == "eventually" else type(reader).value
    term = reader.binder(expr, inside)
    # sympy has rearranged the distance from a point.
    variable, growing = expr.args[0], expr.args[3]
    if isinstance(distance := 1 / growing, reader.head("Abs")):
        for point in (variable - distance.args[0], variable + distance.args[0]):
            if not point.has(variable):
                return term.with_args((*term.args[:2], toward(reader.value(point))))
    return term


def limit(writer: Writer, term: Term) -> Any:
    domain, target = term.args[0], target_of(term.args[2])
    if target is None or domain not in (REALS, INTEGERS):
        return along(writer, term, "LimitAlong")
    variable, _, body = writer.opened(domain, term.args[1])
    return writer.head("Limit")(body, variable, writer.write(target), "+-")


def _approach(
    reader: Reader, expr: Any, variable: Any, point: Any, side: str, body: Callable[[Reader], Term]
) -> Term:
    """The limit of `body`. Only toward an infinity can the variable be an integer."""
    infinity = reader.head("oo")
    if point in (infinity, -infinity):
        target = INFINITY if point == infinity else -INFINITY
        domain = INTEGERS if reader.sort_of(variable) == Sort.INTEGER else REALS
        near = [point]
    else:
        target = reader.value(point)
        ends = {"+": (target, INFINITY), "-": (-INFINITY, target)}.get(side)
        domain = REALS if ends is None else Term("interval", ends, "()")
        near = [reader.head("S")(f"{sign}1") for sign in side] if point == 0 else [point]
    reader.refuse_assumed(expr, variable, element_sort(domain), *near)
    function = reader.function(
        variable, element_sort(domain), body, _FAR if point == infinity else None
    )
    return make("lim", domain, function, toward(target))


def read_limit(reader: Reader, expr: Any) -> Term:
    """sympy's limit at a point is from the right, unless it says otherwise."""
    body, variable, point, side = expr.args
    return _approach(reader, expr, variable, point, str(side), lambda inner: inner.value(body))


def read_relation(op: str, reader: Reader, expr: Any) -> Term:
    """One side may be an infinite limit, or end in an order of growth."""
    infinity = reader.head("oo")
    for side, other in (expr.args, expr.args[::-1]):
        if op == "eq" and other in (infinity, -infinity):
            limit = as_limit(reader.value(side))
            if limit.op != "lim":
                raise reader.error(f"in {expr}, only a Limit or an infinite Sum can equal oo")
            return diverges(limit, 1 if other == infinity else -1)
        if any(part.is_Order for part in reader.head("Add").make_args(other)):
            is_above = op == ("le" if side is expr.lhs else "ge")
            return _of_order(reader, expr, side, other, 0 if op == "eq" else 1 if is_above else -1)
    return make(op, *map(reader.value, expr.args))


def _of_order(reader: Reader, expr: Any, side: Any, other: Any, sign: int) -> Term:
    """`side - other`, or with no `sign` its size, is eventually at most a multiple of abs(b)."""
    parts = reader.head("Add").make_args(other)
    order, *more = (part for part in parts if part.is_Order)
    if more or side.has(type(order)) or len(order.variables) != 1:
        raise reader.error(
            f"{expr} must have one O, in one variable: name it, as in O(b, (x, 0)) or O(b, (n, oo))"
        )
    (variable,), (point,) = order.variables, order.point
    is_large = order.expr.subs(variable, reader.head("Dummy")(positive=True) + _FAR).is_nonnegative

    def pair(inner: Reader) -> Term:
        rest = [-inner.value(part) for part in parts if not part.is_Order]
        gap = make("add", inner.value(side), *rest) if rest else inner.value(side)
        b = inner.value(order.expr)
        size = make("abs", b) if point is reader.head("oo") and not is_large else b
        return make("tuple", -gap if sign < 0 else gap, size)

    is_one_sided = point == 0 and (variable.is_nonnegative or variable.is_nonpositive)
    way = ("+" if variable.is_nonnegative else "-") if is_one_sided else "+-"
    limit = _approach(reader, expr, variable, point, way, pair)
    if reader.outcomes[-1] in limit.symbols:
        raise reader.error(f"{expr} is random, so its constant could depend on the outcome or not")
    return of_order("O", limit, is_signed=bool(sign))


def series(writer: Writer, term: Term) -> Any:
    variable, indices, body = writer.opened(*term.args)
    return writer.head("Sum")(body, (variable, *indices.args))


def derivative(writer: Writer, term: Term) -> Any:
    point = writer.write(term.args[2])
    if (body := at_its_variable(term)) is not None and point.is_Symbol:
        return writer.head("Derivative")(writer.write(body), point, evaluate=False)
    variable, _, body = writer.opened(term.args[0], term.args[1])
    slope = writer.head("Derivative")(body, variable, evaluate=False)
    return writer.head("Subs")(slope, variable, point)


def read_derivative(reader: Reader, expr: Any) -> Term:
    if not all(
        x.is_Symbol and reader.sort_of(x) == Sort.REAL and k.is_Integer and k < 10
        for x, k in expr.variable_count
    ):
        raise reader.error(f"{expr} must be by a real symbol, and of a written order below 10")

    def by(inner: Reader, variables: tuple[Any, ...]) -> Term:
        if not variables:
            return inner.value(expr.expr)
        function = inner.function(
            variables[-1], Sort.REAL, lambda r: by(r, variables[:-1]), binds=False
        )
        # Its `doit` is 0. The Derivative of a Dummy is one that was written as a term.
        if not (mentions_first(function.args[0]) or variables[-1].is_Dummy):
            raise reader.error(
                f"in {expr}, nothing depends on {variables[-1]}: write the term out in it, or use"
                " a Function"
            )
        return make("diff", REALS, function, inner.value(variables[-1]))

    return by(reader, expr.variables)


def read_substitution(reader: Reader, expr: Any) -> Term:
    if expr.variables[1:] and expr.point.has(*expr.variables):
        raise reader.error(f"{expr} depends on the order: substitute one at a time")

    def at(inner: Reader, done: int) -> Term:
        if done == len(expr.variables):
            return inner.value(expr.expr)
        variable, point = expr.variables[done], expr.point[done]
        sort = Sort.INTEGER if variable.is_integer else Sort.REAL
        reader.refuse_assumed(expr, variable, sort, point)
        # Under a mean, a hypothesis may tie a law to the variable.
        has_mean = expr.has(reader.head("Average"))
        function = inner.function(variable, sort, lambda r: at(r, done + 1), binds=has_mean)
        value = reader.integer(point, expr) if variable.is_integer else reader.value(point)
        return apply(function, value)

    return at(reader, 0)
