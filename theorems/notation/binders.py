"""Bound names and the sets that they range over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from theorems.notation import ambiguities, classes, limits
from theorems.notation.definitions import expand, used_by
from theorems.notation.scope import Kind, ParameterKind
from theorems.notation.syntax import Node
from theorems.notation.tokens import Token
from theorems.terms.binding import bind
from theorems.terms.classes import Binder
from theorems.terms.term import (
    ENDLESS,
    INFINITY,
    INTEGERS,
    REALS,
    SPACE,
    Sort,
    Symbol,
    Term,
    element_sort,
    is_infinite,
    make,
)
from theorems.theories.linear.vectors import holds_vectors

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator


def quantify(condition: Term, binders: Sequence[Binder], *beside: Term) -> Term:
    """Put `condition` under those binders that it, or a link `beside` it in a chain, mentions."""
    for symbol, name, domain in reversed(binders):
        if any(symbol in term.symbols for term in (condition, *beside)):
            condition = make("forall", domain, bind(symbol, condition, name))
    return condition


@contextmanager
def bound(
    terms: Elaborator,
    binders: Sequence[Node],
    defaults: Mapping[str, Term] | None = None,
    of_class: bool = False,
) -> Iterator[list[Binder]]:
    """With the names of `for`, `sum` or `sup` in scope. A bare one may have a default set.

    Those `of_class`, its parameters and points, may hide other names of the block.
    """
    if len(binders) > limits.BRACKETS:
        raise binders[limits.BRACKETS].token.error(
            f"over {limits.BRACKETS} names are bound here: use a sequence, as in a[i]"
        )
    with ExitStack() as stack:
        entered: list[tuple[Symbol, str, Term]] = []
        for node in binders:
            kind: Kind
            if of_class and node.children and (members := classes.concrete(terms, *node.children)):
                domain, kind = members.domain, members
            else:
                domain, kind = _range_of(terms, node, (defaults or {}).get(node.token.text))
            if of_class and node.token.text in (
                other.token.text for other in binders[: len(entered)]
            ):
                raise node.token.error(f"{node.token.text} is bound twice: rename one")
            variable = stack.enter_context(terms.scope.binding(node.token, kind, may_hide=of_class))
            if kind == "set" and terms.scope.holds_members(domain):
                terms.scope.subclasses.add(variable)
            entered.append((variable, node.token.text.partition("#")[0], domain))
        ambiguities.of_binders(terms.scope, binders, entered)
        yield entered


@contextmanager
def as_integer(terms: Elaborator, name: Token) -> Iterator[Symbol]:
    """With a name bound that is an index by its place, whether or not it is declared one."""
    if name.text in terms.scope.reals and name.text not in terms.scope.integers:
        raise name.error(f"{name.text} is real: write {name.text} -> oo")
    with terms.scope.binding(name, "integer") as symbol:
        yield symbol


def _half_line(terms: Elaborator, node: Node, is_integer: bool) -> Term:
    """The set of `x > a`, after `forall` or `exists`."""
    sign, (end,) = node.token.text, node.children
    if not is_integer:
        low, bracket = sign[0] == ">", {">": "()", ">=": "[)", "<": "()", "<=": "(]"}[sign]
        ends = (terms.real(end), INFINITY) if low else (-INFINITY, terms.real(end))
        return Term("interval", ends, bracket)
    if sign[0] == "<":
        raise node.token.error("give the integer a range such as 1..n, or write `when` after it")
    return make("onward", terms.index(end) + 1 if sign == ">" else terms.index(end))


def _set_of(terms: Elaborator, node: Node, is_integer: bool) -> Term:
    if node.kind == "half-line":
        return _half_line(terms, node, is_integer)
    if node.kind != "sequences":
        return domain_of(terms, node)
    over, *values = node.children
    inside = _plain(terms, node.token, _set_of(terms, values[0], False)) if values else REALS
    return make("sequences", indices(terms, node.token, domain_of(terms, over)), inside)


def _range_of(terms: Elaborator, node: Node, default: Term | None) -> tuple[Term, Kind]:
    name = node.token.text
    whole: dict[Kind, Term] = {"integer": INTEGERS, "vector": SPACE}
    bare = whole.get(terms.scope.kind_of(name), REALS)
    domain = bare if default is None or any("#" in s.name for s in default.symbols) else default
    domain = _set_of(terms, node.children[0], bare == INTEGERS) if node.children else domain
    domain = bare if domain == REALS else domain  # (-oo, oo)
    if bare == SPACE and not holds_vectors(domain.args[1] if domain.op == "sequences" else domain):
        raise node.token.error(f"{name} is a vector: write it bare, for all vectors, or in ball(r)")
    if domain.op in ("range", "onward") and bare == REALS and name in terms.scope.reals:
        raise node.token.error(f"{name} is real: give it an interval such as [0, 1]")
    if element_sort(domain) == Sort.INTEGER:
        return domain, "integer"
    if name in terms.scope.integers:
        raise node.token.error(f"{name} is an integer: give it a range such as 1..n")
    if members := terms.scope.concrete_class_of(domain):
        return domain, members
    kinds: dict[str, Kind] = {"subsets": "set", "sequences": "sequence"}
    return domain, kinds.get(domain.op, "member" if terms.scope.holds_members(domain) else "real")


def domain_of(terms: Elaborator, node: Node) -> Term:
    if (used := used_by(terms.scope, node)) and used.is_set:
        return expand(terms, node, used, terms.domain)
    name, scope = node.token.text, terms.scope
    match node:
        case Node("name") if name in scope.locals and scope.locals[name].kind == "set":
            return scope.locals[name].symbol()
        case Node("name") if (local := scope.locals.get(name)) and local.is_parameter:
            if local.kind == "real":
                raise ParameterKind(local, "set")
        case Node("name" | "index") if name in scope.sets and name not in scope.locals:
            args = tuple(map(terms.index, node.children))
            return scope.use(node.token, Symbol(name, Sort.SET, (Sort.INTEGER,) * len(args)))(*args)
        case Node("range", _, (low, high)) if scope.is_infinity(high):
            if low.kind == "neg" and terms.is_infinite(low):
                return INTEGERS
            return make("onward", terms.index(low))
        case Node("range", _, (low, high)):
            ends = terms.end_of_range(low), terms.end_of_range(high)
            ambiguities.of_range(terms.scope, (low, high), ends)
            return make("range", *ends)
        case Node("interval", opening, (low, high, closing)):
            ends = _end(terms, low, opening), _end(terms, high, closing.token)
            if all(map(is_infinite, ends)):
                return REALS
            return Term("interval", ends, opening.text + closing.token.text)
        case Node("call") if node.is_set and terms.is_built_in(node):
            return terms.built_in(node)
    return class_named(terms, node)


def of_reals(_: Elaborator, token: Token, domain: Term) -> Term:
    """A set, as opposed to the subsets of one or all the vectors."""
    if domain.op in ("subsets", "space"):
        raise token.error("this takes a set of numbers, points or members, not of sets or vectors")
    return domain


def _plain(terms: Elaborator, token: Token, domain: Term) -> Term:
    if terms.scope.concrete_class_of(domain):
        raise token.error("a concrete class cannot stand here: bind its members, as in `f in F`")
    return of_reals(terms, token, domain)


def set_of(terms: Elaborator, node: Node) -> Term:
    return _plain(terms, node.token, domain_of(terms, node))


def sets_of_one_kind(terms: Elaborator, token: Token, nodes: Sequence[Node]) -> list[Term]:
    sets = [set_of(terms, node) for node in nodes]
    if len(set(map(terms.scope.holds_members, sets))) > 1:
        raise token.error("one of these sets holds members of a class, and the other numbers")
    return sets


def indices(_: Elaborator, token: Token, domain: Term) -> Term:
    if domain.op not in ("range", "onward"):
        raise token.error("a sequence's indices are a range, such as 1..n or 1..oo")
    return domain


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
    is_indexed = name in scope.indexed_classes and name not in scope.locals
    if is_indexed and node.kind in ("name", "index"):
        if len(node.children) != 1:
            raise node.token.error(f"{name} is a sequence of classes: write {name}[j]")
        return Symbol(name, Sort.SET, (Sort.INTEGER,))(terms.index(*node.children))
    is_class = name in scope.classes or name in scope.concrete
    if node.kind != "name" or not is_class or name in scope.locals:
        raise node.token.error(
            "expected a class or a range: declare `class F`, or write 1..n or [a, b]"
        )
    ambiguities.of_name(scope, node, members := Symbol(name, Sort.SET)())
    return members


def finite_domain(terms: Elaborator, node: Node, domain: Term) -> Term:
    """Any other set is finite as part of the claim that its sum or size is defined."""
    base = domain
    while base.op == "filter":
        base = base.args[0]
    if base.op == "symbol" and base.data.name in terms.scope.concrete:
        raise node.token.error(
            f"two parameters may give one member of {base.data.name}: take {node.token.text} over"
            " the parameters, or over a trace"
        )
    named = domain.op == "symbol" and not terms.scope.classes.get(domain.data.name, True)
    if named or domain.op in ENDLESS:
        advice = f"declare `finite class {domain.data.name}`" if named else "give a range 1..n"
        raise node.token.error(f"{node.token.text} needs a finite set: {advice}")
    return domain


def aggregate(
    terms: Elaborator,
    node: Node,
    read: Callable[[Node], Term],
    finite: bool,
    or_series: bool = False,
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
        if finite and not (or_series and domain.op == "onward"):
            finite_domain(terms, node, domain)
        function = bind(variable, read(body), spelled)
        if not (finite or or_series) and len(node.children) == 4:
            ambiguities.of_extremum(terms.scope, node, function)
        if not function.args[0].loose:
            ambiguities.of_sum(terms.scope, node, spelled)
    return domain, function
