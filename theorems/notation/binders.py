"""Bound names and the sets that they range over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from theorems.notation import ambiguities, limits
from theorems.notation.forms import GIVES
from theorems.notation.scope import Kind
from theorems.notation.syntax import Node
from theorems.notation.tokens import Token
from theorems.terms.binding import bind
from theorems.terms.operators import Trait, having
from theorems.terms.term import (
    INFINITY,
    INTEGERS,
    REALS,
    SPACE,
    Sort,
    Symbol,
    Term,
    element_sort,
    holds_members,
    is_infinite,
    make,
)

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator

# A bound variable, its name and its domain.
Binder = tuple[Symbol, str, Term]


def quantify(condition: Term, binders: Sequence[Binder], *beside: Term) -> Term:
    """Put `condition` under those binders that it, or a link `beside` it in a chain, mentions."""
    for symbol, name, domain in reversed(binders):
        if any(symbol in term.symbols for term in (condition, *beside)):
            condition = make("forall", domain, bind(symbol, condition, name))
    return condition


@contextmanager
def bound(terms: Elaborator, binders: Sequence[Node]) -> Iterator[list[Binder]]:
    """With the names of `for`, `sum` or `sup` in scope."""
    if len(binders) > limits.BRACKETS:
        raise binders[limits.BRACKETS].token.error(
            f"over {limits.BRACKETS} names are bound here: use a sequence, as in a[i]"
        )
    with ExitStack() as stack:
        entered = []
        for node in binders:
            domain, kind = _range_of(terms, node)
            variable = stack.enter_context(terms.scope.binding(node.token, kind))
            entered.append((variable, node.token.text.partition("#")[0], domain))
        ambiguities.of_binders(terms.scope, binders, entered)
        yield entered


def _range_of(terms: Elaborator, node: Node) -> tuple[Term, Kind]:
    name = node.token.text
    bare = {"integer": INTEGERS, "vector": SPACE}.get(terms.scope.kind_of(name), REALS)
    domain = domain_of(terms, node.children[0]) if node.children else bare
    domain = bare if domain == REALS else domain  # (-oo, oo)
    if bare == SPACE != domain:
        raise node.token.error(f"{name} is a vector: write it bare, for all vectors")
    if domain.op == "range" and bare == REALS and name in terms.scope.reals:
        raise node.token.error(f"{name} is real: give it an interval such as [0, 1]")
    if element_sort(domain) == Sort.INTEGER:
        return domain, "integer"
    if name in terms.scope.integers:
        raise node.token.error(f"{name} is an integer: give it a range such as 1..n")
    return domain, "member" if holds_members(domain) else "real"


def domain_of(terms: Elaborator, node: Node) -> Term:
    match node:
        case Node("range", _, (low, high)):
            ends = terms.end_of_range(low), terms.end_of_range(high)
            ambiguities.of_range(terms.scope, (low, high), ends)
            return make("range", *ends)
        case Node("interval", opening, (low, high, closing)):
            ends = _end(terms, low, opening), _end(terms, high, closing.token)
            if all(map(is_infinite, ends)):
                return REALS
            return Term("interval", ends, opening.text + closing.token.text)
        case Node("call", word) if GIVES.get(word.text) == Sort.SET and terms.is_built_in(node):
            return terms.built_in(node)
    return class_named(terms, node)


def _end(terms: Elaborator, node: Node, bracket: Token) -> Term:
    is_lower = bracket.text in "(["
    if (node.kind == "neg") != is_lower or not terms.scope.is_infinity(
        node.children[0] if is_lower else node
    ):
        return terms.real(node)
    if bracket.text in "[]":
        message = "an infinite end is open: write it as in [0, oo) or (-oo, 0]"
        return ambiguities.of_infinity(terms.scope, (*node.children, node)[0].token, message)
    return -INFINITY if is_lower else INFINITY


def class_named(terms: Elaborator, node: Node) -> Term:
    name, scope = node.token.text, terms.scope
    if node.kind != "name" or name not in scope.classes or name in scope.locals:
        raise node.token.error(
            "expected a class or a range: declare `class F`, or write 1..n or [a, b]"
        )
    ambiguities.of_name(scope, node, members := Symbol(name, Sort.SET)())
    return members


def finite_domain(terms: Elaborator, node: Node, domain: Term) -> Term:
    named = domain.op == "symbol"
    if not (terms.scope.classes[domain.data.name] if named else domain.op in having(Trait.FINITE)):
        advice = f"declare `finite class {domain.data.name}`" if named else "give a range 1..n"
        raise node.token.error(f"{node.token.text} needs a finite set: {advice}")
    return domain


def aggregate(
    terms: Elaborator, node: Node, read: Callable[[Node], Term], finite: bool
) -> tuple[Term, Term]:
    """The set and the lambda of `sum(body, f in F)` or `sum(body, i, lo, hi)`."""
    name = node.token.text
    match node.children:
        case (body, Node("name", index), low, high):
            over = Node("binder", index, (Node("range", index, (low, high)),))
        case (body, Node("binder" | "name") as over) | (Node("for", _, (body, over)),):
            pass
        case _:
            raise node.token.error(f"write {name}(body, i, lo, hi) or {name}(body, f in F)")
    with bound(terms, [over]) as ((variable, spelled, domain),):
        if finite:
            finite_domain(terms, node, domain)
        function = bind(variable, read(body), spelled)
        if not finite and len(node.children) == 4:
            ambiguities.of_extremum(terms.scope, node, function)
        if not function.args[0].loose:
            ambiguities.of_sum(terms.scope, node, spelled)
    return domain, function
