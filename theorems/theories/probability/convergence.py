"""`T[n] -> c in probability` and `T[n] -> c almost surely`, as the conditions that they stand for.

For each eps > 0, the first says that P(abs(T[n] - c) > eps) tends to 0. The second says that with
probability 1 this event happens for only finitely many n.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex, text
from theorems.terms.ambiguity import free_in
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import eq, every, function, no, variable
from theorems.terms.operators import Form, Printed, Shorthand
from theorems.terms.term import INFINITY, INTEGERS, ZERO, Sort, Term, make
from theorems.theories.analysis.filters import UPWARD

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.notation.tokens import Token

IN_PROBABILITY, ALMOST_SURELY = "in probability", "almost surely"
POSITIVE = Term("interval", (ZERO, INFINITY), "()")


def converges(mode: str, gap: Term) -> Term:
    """That `gap`, a function of the index and then of the outcome, tends to 0."""

    def chance(event: Callable[[Term], Term]) -> Term:
        return make("P", function(Sort.OUTCOME, event, "ω"))

    def along(op: str, body: Callable[[Term], Term]) -> Term:
        return make(op, INTEGERS, function(Sort.INTEGER, body, gap.hint), UPWARD)

    def vanishes(eps: Term) -> Term:
        def far(n: Term, w: Term) -> Term:
            return make("gt", make("abs", apply(gap, n, w)), eps)

        if mode == IN_PROBABILITY:
            return eq(along("lim", lambda n: chance(lambda w: far(n, w))), 0)
        return eq(chance(lambda w: no(along("eventually", lambda n: no(far(n, w))))), 0)

    return every(POSITIVE, vanishes, "eps")


def _indices(terms: Elaborator, node: Node, is_index: bool = False) -> Iterator[Token]:
    """The integer names that are not bound outside the term."""
    name, scope = node.token.text, terms.scope
    is_integer = name in scope.integers or (is_index and name not in scope)
    if node.kind == "name" and is_integer and name not in scope.locals:
        yield node.token
    kinds = scope.defined[name][1] if name in scope.defined else ()
    for place, child in enumerate(node.children):
        if node.kind in ("call", "index") and not terms.is_built_in(node):
            is_index = kinds[place : place + 1] == ("integer",) if kinds else node.kind == "index"
        yield from _indices(terms, child, is_index)


def _read(terms: Elaborator, node: Node) -> Term:
    term, limit, *named = node.children
    scope, mode = terms.scope, node.token.text
    unclear = node.token.error(f"say which index grows: write `... {mode} as n -> oo`")
    own = {token.text for token in terms.bound_in(term)}
    found = {t.text: t for t in _indices(terms, term) if t.text not in own}
    if not named and len(found) != 1:
        raise unclear
    index = named[0].token if named else found.popitem()[1]
    with terms.as_integer(index) as n, scope.new_outcome() as outcome:
        value, target = terms.real(term), terms.real(limit)
        terms.note_averaged(node.token, value - target, is_source=False)
    others = (s for s in free_in(value, scope.mentions) if not s.arguments)
    if not named and any(symbol.sort == Sort.INTEGER for symbol in others):
        raise unclear
    if n in target.symbols:
        raise limit.token.error(f"a limit cannot depend on {index.raw}: write a - b -> 0")
    if n not in value.symbols:
        raise index.error(f"this term does not depend on {index.raw}: write it out in it")
    if outcome not in (value - target).symbols and not scope.randoms:
        raise node.token.error("nothing here is random: write lim(t, n -> oo) == c")
    name = index.text.partition("#")[0]
    return converges(mode, bind(n, bind(outcome, value - target, "ω"), name))


def convergence(term: Term) -> tuple[str, Term] | None:
    """The inverse of `converges`, for a gap that is a difference."""
    if term.args[0] != POSITIVE:
        return None
    n, w, eps = variable(Sort.INTEGER), variable(Sort.OUTCOME), variable(Sort.REAL)
    match apply(term.args[1], eps):
        case Term("eq", (Term("lim", (_, Term(_, (Term("P"),)) as along, _)), _)):
            mode, far = IN_PROBABILITY, apply(apply(along, n).args[0], w)
        case Term("eq", (Term("P", (Term(_, (Term("not", (Term("eventually"),)),)) as often,)), _)):
            along = apply(often, w).args[0].args[1]
            near = apply(along, n)
            mode, far = ALMOST_SURELY, near.args[0] if near.op == "not" else near
        case _:
            return None
    match far:
        case Term("gt", (Term("abs", (Term("add", (_, Term("neg", (limit,)))) as size,)), _)):
            gap = bind(n.data, bind(w.data, size, "ω"), along.hint)
            is_plain = eps.data not in size.symbols and n.data not in limit.symbols
            if is_plain and n.data in size.symbols and converges(mode, gap) == term:
                return mode, gap
    return None


def _sides(gap: Term) -> tuple[Term, Term]:
    value, negated = gap.args[0].args[0].args
    return value, negated.args[0]


def _as_text(printer: text.Printer, term: Term) -> Printed | None:
    if not (found := convergence(term)):
        return None
    mode, gap = found
    along = printer.under(gap)
    inner = replace(along.under_outcome(), averaged=len(along.bound) + 1)
    value, limit = (inner.show(side, text.SUM) for side in _sides(gap))
    index = printer.binder(along.bound[-1], INTEGERS)
    return f"{value} -> {limit} {mode} as {index} -> {printer.show(INFINITY)}", text.RELATION


def _as_latex(printer: latex.Printer, term: Term) -> Printed | None:
    if not (found := convergence(term)):
        return None
    mode, gap = found
    along = printer.under(gap)
    value, limit = (along.under_outcome().show(side, latex.SUM) for side in _sides(gap))
    return rf"{value} \to {limit} \text{{ {mode} as }} {along.variable} \to \infty", latex.RELATION


SHORTHAND = Shorthand(
    "forall", (Form(IN_PROBABILITY, _read), Form(ALMOST_SURELY, _read)), _as_text, _as_latex
)
