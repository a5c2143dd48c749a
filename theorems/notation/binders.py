"""Bound names and the sets that they range over: `for`, sums, suprema and covers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from theorems.notation import ambiguities, limits
from theorems.notation.scope import Kind, Scope
from theorems.notation.syntax import Node
from theorems.notation.tokens import Token
from theorems.terms.binding import bind
from theorems.terms.term import (
    INFINITY,
    INTEGERS,
    REALS,
    SPACE,
    Sort,
    Symbol,
    Term,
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


def enter(terms: Elaborator, stack: ExitStack, binders: Sequence[Node]) -> list[Binder]:
    """Bring the names of `for`, `sum` or `sup` into scope until `stack` closes."""
    if len(binders) > limits.BRACKETS:
        raise binders[limits.BRACKETS].token.error(
            f"over {limits.BRACKETS} names are bound here: use a sequence, as in a[i]"
        )
    entered = []
    for node in binders:
        name = node.token.text
        bare = {"integer": INTEGERS, "vector": SPACE}.get(terms.scope.kind_of(name), REALS)
        domain = domain_of(terms, node.children[0]) if node.children else bare
        domain = bare if domain == REALS else domain  # (-oo, oo)
        kind: Kind = "member" if domain.op in ("symbol", "trace") else "real"
        if bare == SPACE != domain:
            raise node.token.error(f"{name} is a vector: write it bare, for all vectors")
        if domain.op == "range" and bare == REALS and name in terms.scope.reals:
            raise node.token.error(f"{name} is real: give it an interval such as [0, 1]")
        if domain.op in ("range", "integers"):
            kind = "integer"
        elif name in terms.scope.integers:
            raise node.token.error(f"{name} is an integer: give it a range such as 1..n")
        variable = stack.enter_context(terms.scope.binding(node.token, kind))
        entered.append((variable, name.partition("#")[0], domain))
    ambiguities.of_binders(terms.scope, binders, entered)
    return entered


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
        case Node("call", Token(text="trace"), (members, *points)) if points:
            vectors = [terms.scope.vector(point.token) for point in points]
            sizes = {vector.args[0] for vector in vectors}
            if len(sizes) > 1 or any(point.kind != "name" for point in points):
                raise node.token.error("a trace is taken on one whole sample: write trace(F, Z)")
            values = terms.values_of_members(node.token, len(points))
            return make("trace", class_named(terms.scope, members), values, *vectors)
    return class_named(terms.scope, node)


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


def class_named(scope: Scope, node: Node) -> Term:
    name = node.token.text
    if node.kind != "name" or name not in scope.classes or name in scope.locals:
        raise node.token.error(
            "expected a class or a range: declare `class F`, or write 1..n or [a, b]"
        )
    ambiguities.of_name(scope, node, members := Symbol(name, Sort.SET)())
    return members


def finite_domain(scope: Scope, node: Node, domain: Term) -> Term:
    named = domain.op == "symbol"
    if not (scope.classes[domain.data.name] if named else domain.op in ("range", "trace")):
        advice = f"declare `finite class {domain.data.name}`" if named else "give a range 1..n"
        raise node.token.error(f"{node.token.text} needs a finite set: {advice}")
    return domain


def aggregate(terms: Elaborator, node: Node) -> Term:
    name = node.token.text
    match node.children:
        case (body, Node("name", index), low, high):
            over = Node("binder", index, (Node("range", index, (low, high)),))
        case (body, Node("binder" | "name") as over) | (Node("for", _, (body, over)),):
            pass
        case _:
            raise node.token.error(f"write {name}(body, i, lo, hi) or {name}(body, f in F)")
    with ExitStack() as stack:
        ((variable, spelled, domain),) = enter(terms, stack, [over])
        if name in ("sum", "prod"):
            finite_domain(terms.scope, node, domain)
        function = bind(variable, terms.real(body), spelled)
        if name in ("sup", "inf") and len(node.children) == 4:
            ambiguities.of_extremum(terms.scope, node, function)
        if not function.args[0].loose:
            ambiguities.of_sum(terms.scope, node, spelled)
        return make(name, domain, function)


def cover(terms: Elaborator, node: Node) -> Term:
    name = node.token.text
    place = ["j", "k"] * (name == "center")
    match node.children:
        case (
            body,
            Node("binder") as over,
            Node("binder", _, (along,)) as index,
            size,
            *at,
        ) if along.kind == "range" and len(at) == len(place):
            pass
        case _:
            form = ", ".join(["body, f in F, i in 1..n, eps", *place])
            raise node.token.error(f"write {name}({form}), or declare a {name} of your own")
    with ExitStack() as stack:
        (f, f_name, members), (i, i_name, indices) = enter(terms, stack, [over, index])
        if f in indices.symbols:
            raise along.token.error(f"the vectors need one length: keep {f_name} out of it")
        vector = make("vector", indices, bind(i, terms.real(body), i_name))
    return make(name, members, bind(f, vector, f_name), terms.real(size), *map(terms.index, at))
