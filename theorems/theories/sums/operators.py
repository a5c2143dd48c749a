"""Sums and products over a finite set, and the values of a sample."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex
from theorems.terms.binding import apply, fresh
from theorems.terms.formulas import both
from theorems.terms.functions import is_integer
from theorems.terms.operators import Printed, Signature
from theorems.terms.term import Term, element_sort
from theorems.theories import constructors as c
from theorems.theories.constructors import R, S, V
from theorems.theories.reals import arithmetic

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.writing import Writer


def _has_integer_terms(term: Term) -> bool:
    domain, body = term.args
    return is_integer(apply(body, fresh("i", element_sort(domain), body)()))


def _defined(meaning: Meaning, term: Term) -> Term:
    return both(c.defined_on_its_set(meaning, term), meaning.is_finite(term.args[0]))


def _to_sympy(writer: Writer, term: Term) -> Any:
    if term.args[0].op != "range":
        return c.sympy_binder(writer, term)
    return writer.repeated("Sum" if term.op == "sum" else "Product", *term.args)


SUM = replace(
    c.formal("sum", c.over_a_set(R, gives=R)),
    is_integer=_has_integer_terms,
    meaning=c.with_its_body,
    defined=_defined,
    value=lambda walk, term, scope: walk.folded(arithmetic.SUM, term, scope),
    text=c.aggregate_text,
    latex=c.aggregate_latex,
    to_sympy=_to_sympy,
)
PRODUCT = replace(
    SUM, name="prod", value=lambda walk, term, at: walk.folded(arithmetic.PRODUCT, term, at)
)


def _lists_a_range(sorts: Sorts, term: Term) -> bool:
    match term.args:
        case Term("range") as indices, entry:
            return sorts.are((indices,), S) and sorts.of_body(entry, R) in (R, V)
    return False


def _vector_latex(printer: latex.Printer, term: Term) -> Printed:
    """A whole sample is shown by its name."""
    inner, entry = printer.under(term.args[1]), term.args[1].args[0]
    if entry.op == "symbol" and entry.args[:1] == (Term("bound", (), 0),):
        return inner.marked(printer.name(entry.data.name), entry.args[-1]), latex.ATOM
    return inner.parts(entry)


VECTOR = replace(
    c.formal("vector", Signature(_lists_a_range, V, c.NoData, c.first_argument)),
    meaning=c.with_its_body,
    defined=_defined,
    text=c.aggregate_text,
    latex=_vector_latex,
    to_sympy=c.sympy_binder,
)
TUPLE = c.formal(
    "tuple",
    Signature(lambda sorts, term: all(sorts.of(a) in (R, V) for a in term.args), V, c.NoData, None),
)

OPERATORS = (SUM, PRODUCT, VECTOR, TUPLE)
