"""Limits, series and derivatives as sympy's own, where those mean the same."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from theorems.terms.binding import apply
from theorems.terms.term import INFINITY, INTEGERS, REALS, Sort, Term, element_sort, make
from theorems.theories.analysis.filters import target_of, toward
from theorems.theories.analysis.notation import at_its_variable

if TYPE_CHECKING:
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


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


def read_limit(reader: Reader, expr: Any) -> Term:
    """sympy's limit at a point is from the right, unless it says otherwise."""
    body, variable, point, side = expr.args
    infinity, domain = reader.head("oo"), INTEGERS if variable.is_integer else REALS
    if point in (infinity, -infinity):
        target = INFINITY if point == infinity else -INFINITY
    else:
        target = reader.value(point)
        if (
            variable.is_integer
            or variable.is_positive is not None
            or variable.is_negative is not None
        ):
            raise reader.error(f"in {expr}, {variable} has assumptions: use a plain symbol")
        ends = {"+": (target, INFINITY), "-": (-INFINITY, target)}.get(str(side))
        domain = REALS if ends is None else Term("interval", ends, "()")
    function = reader.function(variable, element_sort(domain), lambda inner: inner.value(body))
    return make("lim", domain, function, toward(target))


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
        x.is_Symbol and not x.is_integer and k.is_Integer and k < 10 for x, k in expr.variable_count
    ):
        raise reader.error(f"{expr} must be by a real symbol, and of a written order below 10")

    def by(inner: Reader, variables: tuple[Any, ...]) -> Term:
        if not variables:
            return inner.value(expr.expr)
        function = inner.function(variables[-1], Sort.REAL, lambda r: by(r, variables[:-1]))
        return make("diff", REALS, function, inner.value(variables[-1]))

    return by(reader, expr.variables)


def read_substitution(reader: Reader, expr: Any) -> Term:
    if len(expr.variables) != 1:
        raise reader.error(f"{expr} substitutes several values: evaluate it first, with .doit()")
    function = reader.function(expr.variables[0], Sort.REAL, lambda inner: inner.value(expr.expr))
    return apply(function, reader.value(expr.point[0]))
