"""Orders of growth, and `t -> c as n -> oo`, as the conditions that they stand for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.terms import latex, text
from theorems.terms.binding import mentions_first, shift
from theorems.terms.formulas import exists, no, over
from theorems.terms.operators import Form, Printed, Shorthand
from theorems.terms.term import INFINITY, REALS, ZERO, Term, is_infinite, make
from theorems.theories.analysis import notation
from theorems.theories.analysis.filters import target_of

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node

_POSITIVE = Term("interval", (ZERO, INFINITY), "()")


def of_order(letter: str, limit: Term, is_signed: bool = False) -> Term:
    """`limit` has the set, the growing function, and the pair of a and b in `a == O(b)`.

    Near a point, only where both have values counts, as for a limit. The size of b is
    taken unless the variable grows, since a b such as x has both signs near 0.
    """
    domain, pair, growing = limit.args
    a, b = pair.args[0].args
    point, goes_on = target_of(growing), []
    size = b if point == INFINITY else make("abs", b)
    if point is not None and not is_infinite(point):
        has_values = make("and", make("lt", a, INFINITY), make("lt", b, INFINITY))
        goes_on = [no(make("eventually", domain, pair.with_args((no(has_values),)), growing))]
        domain = make("filter", domain, pair.with_args((has_values,)))

    def within(c: Term) -> Term:
        bound = make("le", a if is_signed else make("abs", a), c * size)
        return make("eventually", domain, pair.with_args((bound,)), growing)

    claim = (
        exists(REALS, within, "C") if letter == "O" else over("forall", _POSITIVE, within, "eps")
    )
    return make("and", *goes_on, claim) if goes_on else claim


def _order(term: Term) -> tuple[str, Term] | None:
    """The inverse of `of_order`, for an equation."""
    claim = term.args[-1] if term.op == "and" and term.args else term
    match claim:
        case Term("not", (Term("forall", (_, Term(_, (Term("not", (late,)),)))),)):
            letter = "O"
        case Term("forall", (_, Term(_, (late,)))):
            letter = "o"
        case _:
            return None
    match late:
        case Term("eventually", (domain, Term(_, (Term("le", (small, large)),)) as f, growing)):
            if (small.op, large.op) == ("abs", "mul"):
                size = large.args[-1]
                b = size.args[0] if size.op == "abs" and target_of(growing) != INFINITY else size
                pair = f.with_args((make("tuple", *small.args, b),))
                base = domain.args[0] if term.op == "and" and domain.op == "filter" else domain
                limit = make("lim", base, pair, growing)
                if not mentions_first(limit) and target_of(growing) is not None:
                    limit = shift(limit, -1)
                    return (letter, limit) if of_order(letter, limit) == term else None
    return None


def _read(terms: Elaborator, node: Node) -> Term:
    claim, approach = node.children
    if claim.token.text == "->":
        return _read_limit(terms, claim, approach)
    left, *links = claim.children if claim.kind == "chain" else (claim,)
    right = links[0].children[0] if len(links) == 1 else claim
    *rest, order = right.children if right.kind == "add" and not right.is_bracketed else (right,)
    letter = order.token.text
    is_order = order.kind == "call" and letter in ("O", "o") and len(order.children) == 1
    if not (is_order and len(links) == 1 and links[0].token.text in ("==", "<=")):
        raise node.token.error(
            "`as` follows `t -> c`, `a == O(b)` or `a <= c + o(b)`:"
            " for another condition, write eventually(A, n -> oo)"
        )
    if letter in terms.scope.functions or letter in terms.scope.defined:
        raise order.token.error(f"{letter} is a function of this block: rename that one")

    def sides() -> Term:
        gap = make("add", terms.real(left), *(-terms.real(part) for part in rest))
        return make("tuple", gap if rest else gap.args[0], terms.real(*order.children))

    limit = make("lim", *notation.along(terms, node, [approach], sides))
    _refuse_random(terms, node, limit, "the constant could depend on the outcome or not")
    if not limit.args[1].args[0].loose:
        raise approach.token.error(f"nothing here depends on {limit.args[1].hint}: write it out")
    return of_order(letter, limit, links[0].token.text == "<=")


def _read_limit(terms: Elaborator, claim: Node, approach: Node) -> Term:
    body, value = claim.children
    limit = make("lim", *notation.along(terms, claim, [approach], lambda: terms.real(body)))
    _refuse_random(terms, claim, limit, "add `in probability` or `almost surely` before `as`")
    if terms.is_infinite(value):
        return notation.diverges(limit, -1 if value.kind == "neg" else 1)
    return make("eq", limit, terms.real(value))


def _refuse_random(terms: Elaborator, node: Node, term: Term, advice: str) -> None:
    if terms.scope.outcome in term.symbols:
        raise node.token.error(f"this term is random: {advice}")


def _text(printer: text.Printer, term: Term) -> Printed | None:
    if not (found := _order(term)):
        return None
    letter, limit = found
    inner, (a, b) = printer.under(limit.args[1]), limit.args[1].args[0].args
    approach = notation.approach_text(printer, inner, limit)
    return f"{inner.show(a, text.SUM)} == {letter}({inner.show(b)}) as {approach}", text.RELATION


def _latex(printer: latex.Printer, term: Term) -> Printed | None:
    if not (found := _order(term)):
        return None
    letter, limit = found
    inner, (a, b) = printer.under(limit.args[1]), limit.args[1].args[0].args
    claim = rf"{inner.show(a)} = {letter}\left({inner.show(b)}\right)"
    return rf"{claim} \text{{ as }} {notation.approach_latex(printer, inner, limit)}", latex.FOR


SHORTHANDS = (
    Shorthand("not", (Form("as ->", _read),), _text, _latex),
    Shorthand("forall", (), _text, _latex),
    Shorthand("and", (), _text, _latex),
)
