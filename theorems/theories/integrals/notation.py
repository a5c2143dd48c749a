"""How integrals are read and printed, as text, in LaTeX and in sympy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import bind
from theorems.terms.operators import Printed
from theorems.terms.term import INFINITY, Sort, Term, is_infinite, make
from theorems.theories.integrals.ends import ends_of, from_to

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def _oriented(start: Term, end: Term, body: Term) -> Term:
    """Only the first end can be -oo, and only the second oo."""
    if start == INFINITY or end == -INFINITY:
        return -make("integral", from_to(end, start), body)
    return make("integral", from_to(start, end), body)


def read(terms: Elaborator, node: Node) -> Term:
    if len(node.children) != 4 or node.children[1].kind != "name":
        raise node.token.error("write integral(t, x, a, b), where a may be -oo and b may be oo")
    body, name, *ends = node.children
    if terms.scope.kind_of(name.token.text) != "real":
        raise name.token.error(f"an integral runs over real numbers: rename {name.token.raw}")
    start, end = (
        (-INFINITY if e.kind == "neg" else INFINITY) if terms.is_infinite(e) else terms.real(e)
        for e in ends
    )
    if start == end and is_infinite(end):
        raise node.token.error("both ends are the same infinity: write -oo for the lower one")
    with terms.scope.binding(name.token, "real") as x:
        return _oriented(start, end, bind(x, terms.real(body), name.token.text.partition("#")[0]))


def as_text(printer: text.Printer, term: Term) -> Printed:
    domain, body = term.args
    inner, ends = printer.under(body), printer.listed(ends_of(domain))
    return f"integral({inner.show(body.args[0], text.OR)}, {inner.bound[-1]}, {ends})", text.ATOM


def as_latex(printer: latex.Printer, term: Term) -> Printed:
    domain, body = term.args
    inner, (start, end) = printer.under(body), map(printer.show, ends_of(domain))
    integrand = inner.show(body.args[0], latex.PRODUCT)
    return rf"\int_{{{start}}}^{{{end}}} {integrand} \, \mathrm{{d}}{inner.variable}", latex.OPEN


def existence_text(printer: text.Printer, term: Term) -> Printed:
    return f"{as_text(printer, term)[0]} < {printer.show(INFINITY)}", text.RELATION


def existence_latex(printer: latex.Printer, term: Term) -> Printed:
    return as_latex(printer, term)[0] + r" \text{ exists}", latex.RELATION


def to_sympy(writer: Writer, term: Term) -> Any:
    variable, _, body = writer.opened(*term.args)
    head = "integrals:Integral" if writer.by_name else "Integral"
    return writer.head(head)(body, (variable, *map(writer.write, ends_of(term.args[0]))))


def from_sympy(reader: Reader, expr: Any, done: int = 0) -> Term:
    if done == len(expr.limits):
        return reader.value(expr.function)
    variable, *limits = expr.limits[-1 - done]
    if len(limits) != 2 or (limits[0] == limits[1] and limits[0].is_infinite):
        raise reader.error(f"{expr} needs two ends, as in Integral(t, (x, 0, oo))")
    reader.refuse_assumed(expr, variable, Sort.REAL, *limits)
    reader.refuse_moved_piecewise(expr)
    infinite = {reader.head("oo"): INFINITY, -reader.head("oo"): -INFINITY}
    start, end = (infinite[e] if e in infinite else reader.value(e) for e in limits)
    body = reader.function(variable, Sort.REAL, lambda r: from_sympy(r, expr, done + 1))
    return _oriented(start, end, body)
