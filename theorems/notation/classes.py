"""Concrete classes, `{z -> t for a in D, b}`, and the class that a member belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from theorems.notation.definitions import expand, used_by
from theorems.notation.syntax import Node
from theorems.terms.binding import apply, bind, substitute
from theorems.terms.classes import Members, coded
from theorems.terms.functions import lacks_value
from theorems.terms.term import REALS, SPACE, Symbol, Term, make

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator


def is_written_out(terms: Elaborator, node: Node) -> bool:
    while (used := used_by(terms.scope, node)) and used.is_set:
        node = used.body
    return node.kind == "call" and [child.kind for child in node.children] == ["class"]


def concrete(terms: Elaborator, node: Node) -> Members | None:
    """The concrete class that `node` names or writes out."""
    scope = terms.scope
    if not is_written_out(terms, node):
        is_name = node.kind == "name" and node.token.text not in scope.locals
        return scope.concrete.get(node.token.text) if is_name else None
    return Members(*_read(terms, node).args)


def _read(terms: Elaborator, node: Node) -> Term:
    if used := used_by(terms.scope, node):
        return expand(terms, node, used, lambda body: _read(terms, body))
    arrow, *binders = node.children[0].children
    *points, body = arrow.children
    for name in (point.token for point in points):
        if name.text in terms.scope.integers or name.text in (b.token.text for b in binders):
            raise name.error(f"{name.text} has another meaning, but a point is any real: rename it")
    with terms.bound(binders, of_class=True) as parameters:
        for (_, _, domain), binder in zip(parameters, binders, strict=True):
            terms.of_reals(binder.token, REALS if domain == SPACE else domain)
            # Coded as a condition, a set without a value would only make the class empty.
            if binders[1:] and (part := lacks_value(domain)) is not None:
                advice = "give it a name, and say in a `given` line what that equals"
                raise binder.token.error(f"{part} may have no value: {advice}")
        with terms.bound(points, of_class=True) as variables:
            member = terms.real(body)
    codes = {x: Symbol(x.name) for x, _, domain in (*parameters, *variables) if domain == SPACE}
    vectors = {x: make("decoded", code()) for x, code in codes.items()}
    member = substitute(member, vectors)
    for symbol, hint, _ in reversed(variables):
        member = bind(codes.get(symbol, symbol), member, hint)
    parameters = [
        (codes[x], name, REALS) if x in codes else (x, name, substitute(domain, vectors))
        for x, name, domain in parameters
    ]
    return make("tuple", *coded(parameters, member))


def applied(terms: Elaborator, members: Members, member: Term, points: Sequence[Term]) -> Term:
    """A member's value at its points, or at one whose entries they are."""
    if len(points) < members.arity:
        return apply(members.of_one_point, member, *points)
    vectors = terms.scope.vector_points.get(members.values, ())
    codes = (make("coded", z) if k in vectors else z for k, z in enumerate(points))
    return apply(members.values, member, *codes)


def vector_points(members: Members) -> list[int]:
    """The places at which a member takes a vector."""
    member, *points = (Symbol(f"#point{k}")() for k in range(members.arity + 1))
    parts = set(apply(members.values, member, *points).subterms())
    return [k for k, z in enumerate(points) if make("decoded", z) in parts]


def class_with_values(terms: Elaborator, node: Node, arity: int = 1) -> tuple[Term, Term]:
    """A class or subclass and its (f, z) -> f(z). As one point, several are its entries."""
    if (members := concrete(terms, node)) is None:
        domain = terms.of_reals(node.token, terms.domain(node))
        if (whole := terms.scope.concrete_class_of(domain)) is None:
            domain = domain if terms.scope.holds_members(domain) else terms.class_named(node)
            return domain, terms.values_of_members(node.token, arity)
        members = Members(domain, whole.values)
    if arity not in (1, members.arity):
        raise node.token.error(f"members of this class take {members.arity} argument(s)")
    return members.domain, members.of_one_point if arity == 1 else members.values
