"""Covering and packing numbers, and the centers of a least cover.

Each takes a set, a lambda from its members to vectors, and a radius; `center` two indices more.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import apply
from theorems.terms.formulas import both, member, require, variable
from theorems.terms.operators import Operator, Printed, Signature
from theorems.terms.term import Term, element_sort, make
from theorems.theories import constructors as c
from theorems.theories.constructors import R, S, V
from theorems.theories.covers import values

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.writing import Writer


def _accepts(sorts: Sorts, term: Term) -> bool:
    if len(term.args) != (5 if term.op == "center" else 3):
        return False
    members, vectors, *numbers = term.args
    return (
        sorts.of_body(vectors, R) == V
        and vectors.args[0].op == "vector"
        and sorts.under(R).of_body(vectors.args[0].args[1], R) == R
        and sorts.are((members, *numbers), S, *[R] * len(numbers))
    )


def _defined(meaning: Meaning, term: Term) -> Term:
    """The vectors have a covering number, and a center's indices are in range."""
    inside = both(c.defined_on_its_set(meaning, term), *map(meaning.defined, term.args[2:]))
    members, vectors, radius, *place = meaning.value(term).args
    covering, f = make("covering", members, vectors, radius), variable(element_sort(members))
    indices = apply(vectors, f).args[0]
    require(f.data not in indices.symbols, "one range of indices")
    ranges = make("range", 1, covering), indices
    return both(inside, make("defined", covering), *map(member, place, ranges))


def _text(printer: text.Printer, term: Term) -> Printed:
    members, vectors, *numbers = term.args
    indices, entry = vectors.args[0].args
    outer = printer.under(vectors)
    inner = outer.under(entry)
    over = f"{printer.binder(outer.bound[-1], members)}, {outer.binder(inner.bound[-1], indices)}"
    value = inner.show(entry.args[0], text.OR)
    return f"{term.op}({value}, {over}, {printer.listed((*numbers,))})", text.ATOM


def _latex(printer: latex.Printer, term: Term) -> Printed:
    members, function, radius, *place = term.args
    indices, entry = function.args[0].args
    outer = printer.under(function)
    inner = outer.under(entry)
    low, high = map(outer.show, indices.args)
    vector = f"{inner.arguments(entry.args)}_{{{inner.variable}={low}}}^{{{high}}}"
    each = rf"{vector} : {outer.variable} \in {printer.show(members)}"
    vectors = latex.fenced(each, r"\{", r"\}")
    head = rf"\operatorname{{{term.op}}}" + (f"_{{{printer.listed((*place,))}}}" if place else "")
    return head + latex.fenced(f"{printer.show(radius)}, {vectors}"), latex.ATOM


def _of_vectors(name: str, head: str) -> Operator:
    def to_sympy(writer: Writer, term: Term) -> Any:
        numbers = map(replace(writer, pinned=True).write, term.args[2:])
        return writer.head(head)(writer.binder("vectors", *term.args[:2]), *numbers)

    return replace(
        c.formal(name, Signature(_accepts, R, c.NoData, c.first_argument)),
        is_integer=c.always,
        meaning=c.with_its_body,
        defined=_defined,
        in_world=lambda evaluator, term, scope: evaluator.kept(values.value, term, scope),
        text=_text,
        latex=_latex,
        to_sympy=to_sympy,
    )


OPERATORS = (
    _of_vectors("covering", "CoveringNumber"),
    _of_vectors("packing", "PackingNumber"),
    replace(_of_vectors("center", "CoverCenter"), is_integer=c.never),
)
