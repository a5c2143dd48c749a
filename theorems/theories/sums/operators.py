"""Sums and products over a finite set, and the values of a sample."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from theorems.terms import latex
from theorems.terms.binding import apply, fresh
from theorems.terms.formulas import both, function
from theorems.terms.functions import Fold, is_integer
from theorems.terms.operators import Form, Operator, Printed, Signature, Trait
from theorems.terms.term import INTEGERS, ONE, ZERO, Sort, Term, element_sort, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.analysis.filters import UPWARD
from theorems.theories.constructors import R, S, V
from theorems.theories.reals import arithmetic

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer


def _has_integer_terms(term: Term) -> bool:
    domain, body = term.args
    return is_integer(apply(body, fresh("i", element_sort(domain), body)()))


def _defined(meaning: Meaning, term: Term) -> Term:
    return both(c.defined_on_its_set(meaning, term), meaning.is_finite(term.args[0]))


def _to_sympy(writer: Writer, term: Term, head: str, over_a_set: str) -> Any:
    variable, over, body = writer.opened(*term.args)
    if term.args[0].op != "range":
        return writer.head(over_a_set)(variable, over, body)
    low, high = over.args
    low = low if low.is_integer else writer.held("ceiling", low)
    high = high if high.is_integer else writer.held("floor", high)
    if not writer.runs_forward(low, high):
        before = writer.evaluated("Add", low, writer.head("S").NegativeOne)
        high = writer.head("Max")(high, before, evaluate=False)
    return writer.head(f"sums:{head}" if writer.by_name and head == "Sum" else head)(
        body, (variable, low, high)
    )


def _from_sympy(op: str, reader: Reader, expr: Any, done: int = 0) -> Term:
    """By Karr's convention, sympy inverts a sum or product whose range runs backward."""
    if done == len(expr.limits):
        return reader.value(expr.function)
    index, low, high = expr.limits[-1 - done]
    infinity, ends = reader.head("oo"), (low, high)
    reader.refuse_assumed(expr, index, Sort.INTEGER, *ends)
    reader.refuse_moved_piecewise(expr)

    def terms(least: Any = None) -> Term:
        return reader.function(
            index, Sort.INTEGER, lambda r: _from_sympy(op, r, expr, done + 1), least
        )

    if low is infinity or high is -infinity:
        raise reader.error(f"{expr} runs backward from or to infinity: exchange its ends")
    if low is -infinity or high is infinity:
        first, last = (None if end.is_infinite else reader.integer(end, expr) for end in ends)
        return _endless(op, terms(low), first, last)
    first, last = reader.integer(low, expr), reader.integer(high, expr)
    if isinstance(high, reader.head("Max")) and len(high.args) == 2 and low - 1 in high.args:
        end = high.args[high.args[0] == low - 1]
        return make(op, make("range", first, reader.integer(end, expr)), terms(low))
    if reader.runs_forward(low, high):
        return make(op, make("range", first, last), terms(low))
    forward = make(op, make("range", first, last), body := terms())
    backward = make(
        op, make("range", *(reader.integer(end, expr) for end in (high + 1, low - 1))), body
    )
    inverse = -backward if op == "sum" else 1 / backward
    return make("if", make("ge", last + 1, first), forward, inverse)


def _endless(op: str, body: Term, first: Term | None, last: Term | None) -> Term:
    """Toward -oo the index changes sign. With two infinite ends, each half must converge."""
    if first is not None:
        if op == "sum":
            return make("series", make("onward", first), body)
        products = function(Sort.INTEGER, lambda n: make(op, make("range", first, n), body), "N")
        return make("lim", INTEGERS, products, UPWARD)
    mirrored = function(Sort.INTEGER, lambda k: apply(body, -k), body.hint)
    if last is not None:
        return _endless(op, mirrored, last if last == ZERO else -last, None)
    halves = _endless(op, body, ZERO, None), _endless(op, mirrored, ONE, None)
    return make("add" if op == "sum" else "mul", *halves)


def _repeated(name: str, fold: Fold, over_a_set: str, *heads: str) -> Operator:
    """Over a range it is written as the first of sympy's `heads`, and is read from each."""
    binder = c.binder(name, over_a_set, finite=True, tex=f"\\{name}")
    return replace(
        binder,
        is_integer=_has_integer_terms,
        defined=_defined,
        value=lambda walk, term, scope: walk.folded(fold, term, scope),
        to_sympy=lambda writer, term: _to_sympy(writer, term, heads[0], over_a_set),
        sympy_forms={**binder.sympy_forms, **dict.fromkeys(heads, partial(_from_sympy, name))},
    )


def _read_sum(terms: Elaborator, node: Node) -> Term:
    domain, body = terms.aggregate(node, terms.real, finite=True, or_series=True)
    return make("series" if domain.op == "onward" else "sum", domain, body)


SUM = _repeated("sum", arithmetic.SUM, "SetSum", "Sum", "sums:Sum")
SUM = replace(SUM, forms=(Form("sum", _read_sum, bound_at=1),))
PRODUCT = _repeated("prod", arithmetic.PRODUCT, "SetProduct", "sums:Product", "Product")
PRODUCT = replace(PRODUCT, traits=Trait.MULTIPLIES)


def _lists_a_range(sorts: Sorts, term: Term) -> bool:
    match term.args:
        case Term("range" | "onward" | "integers") as indices, entry:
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
    text=forms.aggregate_text,
    latex=_vector_latex,
    to_sympy=forms.sympy_binder("Vector"),
)
TUPLE = c.formal(
    "tuple",
    Signature(lambda sorts, term: all(sorts.of(a) in (R, V) for a in term.args), V, c.NoData, None),
)

OPERATORS = (SUM, PRODUCT, VECTOR, TUPLE)
