"""`argmin` and `argmax` abbreviate a choice, and have a value where there is only one to make."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from theorems.terms.binding import apply, shift
from theorems.terms.formulas import both, eq, implies, le, member, over
from theorems.terms.operators import Form, Operator, Trait
from theorems.terms.term import Sort, Term, element_sort, make
from theorems.theories import constructors as c
from theorems.theories.minimizers import values

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node

# That the first point is at least as good as the second.
Order = Callable[[Term, Term], Term]


def is_best(domain: Term, beats: Order, point: Term, hint: str) -> Term:
    return over("forall", domain, partial(beats, point), hint)


def is_alone(domain: Term, beats: Order, point: Term, hint: str) -> Term:
    return over("forall", domain, lambda v: implies(beats(v, point), eq(v, point)), hint)


def _order(name: str, cost: Term) -> Order:
    way = 1 if name == "argmin" else -1
    return lambda *points: le(*(apply(cost, w) for w in points[::way]))


def _compared(meaning: Meaning, term: Term) -> tuple[Term, Order, str]:
    cost = meaning.under(term.args[0], term.args[1], meaning.value)
    return meaning.value(term.args[0]), _order(term.op, cost), cost.hint


def _chosen(meaning: Meaning, term: Term) -> Term:
    domain, beats, hint = _compared(meaning, term)
    return over("some", domain, lambda w: is_best(domain, beats, w, hint), hint)


def _is_unique(meaning: Meaning, term: Term) -> Term:
    (domain, beats, hint), point = _compared(meaning, term), meaning.value(term)
    return both(
        c.defined_on_its_set(meaning, term),
        member(point, domain),
        is_best(domain, beats, point, hint),
        is_alone(domain, beats, point, hint),
    )


def as_written(chosen: Term) -> Term | None:
    """The `argmin` or `argmax` that a choice is the meaning of, if it is one."""
    domain, wanted = chosen.args
    match wanted.args[0]:
        case Term("forall", (_, Term(_, (Term("le", (low, high)),)))):
            w = Term("bound", (), 0)
            for name, side in (("argmin", low), ("argmax", high)):
                cost = wanted.with_args((apply(Term("lambda", (side,)), w),))
                beats = _order(name, shift(cost, 1))
                if is_best(shift(domain, 1), beats, w, "") == wanted.args[0]:
                    return make(name, domain, cost)
    return None


def _read(terms: Elaborator, node: Node) -> Term:
    token = node.token
    domain, function = terms.aggregate(node, terms.real, finite=False)
    if terms.scope.concrete_class_of(domain):
        raise token.error(
            f"two parameters may give one member: take {token.text} over a parameter, or `choose`"
        )
    if node.children[-1].kind != "binder" and terms.scope.holds_members(domain):
        raise token.error(f"write {token.text}(t, f in F)")
    if domain.op in ("space", "ball", "sequences") or any(
        part.op == "trace" for part in domain.subterms()
    ):
        raise token.error(f"{token.text} is over numbers or a class: use `obtain` for this one")
    return make(token.text, terms.of_reals(token, domain), function)


def _operator(name: str, head: str) -> Operator:
    return replace(
        c.binder(name, head, tex=rf"\operatorname*{{arg\,{name[3:]}}}"),
        forms=(Form(name, _read, bound_at=1),),
        traits=Trait.PICKS,
        signature=c.abbreviation(c.R, c.first_argument),
        is_integer=lambda term: element_sort(term.args[0]) == Sort.INTEGER,
        meaning=_chosen,
        defined=_is_unique,
        in_world=lambda evaluator, term, scope: evaluator.kept(values.best, term, scope),
    )


OPERATORS = c.quantifying(_operator("argmin", "Minimizer"), _operator("argmax", "Maximizer"))
