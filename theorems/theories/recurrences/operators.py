"""An entry of a recurrence. The line `sequence` names one for each index."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import bind
from theorems.terms.functions import is_integer
from theorems.terms.operators import Form, Printed, Trait
from theorems.terms.recurrences import Parts
from theorems.terms.term import REALS, Term
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.recurrences import meaning

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader


def _are_steps(domain: Term) -> bool:
    return domain.op in ("range", "onward") and all(map(is_integer, domain.args))


def _read(terms: Elaborator, node: Node) -> Term:
    step, over, start, index = terms.arguments(node, 4)
    advice = node.token.error("write recurrence(x -> b, t in 0..oo, a, n), or a `sequence` line")
    if step.kind != "arrow" or len(step.children) != 2 or over.kind != "binder":
        raise advice
    last, body = step.children[0].token, step.children[1]
    with (
        terms.bound([over]) as ((t, name, steps),),
        terms.scope.binding(last, "real", may_hide=True) as x,
    ):
        function = bind(t, bind(x, terms.real(body), last.text), name)
    if not _are_steps(steps):
        raise advice
    return Parts(steps, function, terms.real(start), terms.index(index)).term


def _from_sympy(reader: Reader, expr: Any) -> Term:
    update, start, index = reader.arguments(expr, 3)
    match reader.value(update):
        case Term("update", (steps, Term(_, (Term("update", (values, _)),)))) as step if (
            _are_steps(steps) and values == REALS
        ):
            return Term("recurrence", (step, reader.value(start), reader.integer(index, expr)))
    raise reader.error(f"{expr} needs a range of integers for its steps")


def _sets_from_sympy(reader: Reader, expr: Any) -> Term:
    update, start, index = reader.arguments(expr, 3)

    def inside(outer: Reader, inner: Any) -> Term:
        return outer.binder(inner, type(reader).domain)

    parts = reader.binder(update, inside), reader.domain(start), reader.integer(index, expr)
    return Term("set_recurrence", parts)


def _text(printer: text.Printer, term: Term) -> Printed:
    steps, step, start, index, _ = Parts.of(term)
    inner = printer.under(step)
    over = printer.bounded(inner.bound[-1], steps)
    shown = inner.show(step.args[0]), over, printer.listed((start, index))
    return f"recurrence({', '.join(shown)})", text.ATOM


def _latex(printer: latex.Printer, term: Term) -> Printed:
    steps, step, start, index, _ = Parts.of(term)
    inner = printer.under(step)
    head = rf"\operatorname{{recurrence}}_{{{inner.variable} \in {printer.show(steps)}}}"
    shown = f"{inner.show(step.args[0])}, {printer.listed((start, index))}"
    return head + latex.fenced(shown), latex.ATOM


# It binds the index of a step, and inside that the last value.
UPDATE = replace(
    c.binder("update", "Update"), forms=(), signature=c.abbreviation(c.R, c.first_argument)
)
RECURRENCE = replace(
    c.formal("recurrence", c.abbreviation(c.R)),
    forms=(Form("recurrence", _read, bound_at=1),),
    meaning=meaning.value,
    defined=meaning.defined,
    value=lambda walk, term, scope: walk.iterated(Parts.of(term), scope),
    text=_text,
    latex=_latex,
    to_sympy=forms.sympy_node("Iterate"),
)
SET_RECURRENCE = replace(
    c.formal("set_recurrence", c.abbreviation(c.S)),
    traits=Trait.QUANTIFIES,
    meaning=meaning.value,
    defined=meaning.defined,
    in_world=lambda evaluator, term, scope: iter(evaluator.iterated(Parts.of(term), scope)),
    text=_text,
    latex=_latex,
    to_sympy=forms.sympy_node("SetIterate"),
)
OPERATORS = (
    UPDATE,
    forms.with_node(SET_RECURRENCE, "SetIterate", _sets_from_sympy),
    forms.with_node(RECURRENCE, "Iterate", _from_sympy),
)
