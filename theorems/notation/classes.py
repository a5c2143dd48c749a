"""Concrete classes, `{z -> t for a in D, b}`, and the class that a member belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation.definitions import expand, used_by
from theorems.notation.syntax import Node
from theorems.terms.binding import bind
from theorems.terms.classes import Members, coded
from theorems.terms.term import REALS, Term, make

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
        if terms.scope.may_bind(name.text) or name.text in (b.token.text for b in binders):
            raise name.error(f"{name.text} has another meaning, but a point is any real: rename it")
    with terms.bound(binders, of_class=True) as parameters:
        for (_, _, domain), binder in zip(parameters, binders, strict=True):
            terms.of_reals(binder.token, domain)
        with terms.bound(points, of_class=True) as variables:
            member = terms.real(body)
    for symbol, name, domain in reversed(variables):
        if domain != REALS:
            raise arrow.token.error(f"a member takes every real {name}: write {name} -> if(...)")
        member = bind(symbol, member, name)
    return make("tuple", *coded(parameters, member))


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
