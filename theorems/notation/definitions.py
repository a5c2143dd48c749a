"""A `definition`, or a `define` of a condition: its text, with the arguments in place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from theorems.notation import limits
from theorems.notation.errors import NotationError
from theorems.notation.forms import AVERAGES, FORMS, GIVES
from theorems.notation.miscalls import product_or_call, require_arguments
from theorems.notation.scope import Scope
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import Token
from theorems.terms import spelling
from theorems.terms.binding import substitute
from theorems.terms.term import Symbol, Term

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator

_NAMING = ("name", "call", "index", "binder")
# The built-in names to which a block may give a meaning of its own.
_HIDEABLE = frozenset({*GIVES, "oo"})


@dataclass(frozen=True, eq=False)
class Definition:
    """In the `body`, `h#` is the file's definition h, whatever a block calls h."""

    name: Token
    parameters: tuple[str, ...]
    body: Node
    bound: frozenset[str]
    free: tuple[Token, ...]  # the built-in names, and those that are left to the block
    needs: tuple[Definition, ...]  # the definitions that it uses itself
    is_condition: bool
    is_set: bool
    lines: tuple[tuple[int, str], ...] = ()

    @cached_property
    def averaged(self) -> frozenset[str]:
        """The names that stand under a P, an E or a Var, or that may be passed on to one."""
        averages = {*AVERAGES, *(f"{d.name.text}#" for d in self.needs if d.averaged)}
        means = (n for n in _nodes(self.body) if n.children and n.token.text in averages)
        return frozenset(n.token.text for mean in means for n in _nodes(mean))

    @cached_property
    def mentioned(self) -> frozenset[Token]:
        """Its free names, and those of the definitions that it uses."""
        return frozenset(self.free).union(*(other.mentioned for other in self.needs))

    @property
    def takes_numbers(self) -> bool:
        """Whether it is a term that only computes with its parameters."""
        applied = {n.token.text for n in _nodes(self.body) if n.kind in ("call", "index")}
        is_plain = not (self.is_condition or self.is_set or self.averaged)
        return is_plain and applied.isdisjoint(self.parameters)


def heading(parser: Parser, keyword: str) -> tuple[Token, list[Token]]:
    """The name and the parameters, up to the `=`."""
    name, parameters = parser.name(), []
    if parser.next.text in ("(", "["):
        closing = ")" if parser.take().text == "(" else "]"
        parameters = parser.names()
        parser.expect(closing)
    if len({token.text for token in parameters}) < len(parameters):
        raise name.error("two parameters have the same name: rename one")
    parser.expect("==", f"write `{keyword} {name.text} = ...`")
    return name, parameters


def definition_of(
    name: Token, parameters: list[Token], body: Node, visible: Mapping[str, Definition | str]
) -> Definition:
    own = tuple(token.text for token in parameters)
    bound = frozenset(token.text for token in bound_in(body))
    for token in parameters:
        if token.text in bound:
            raise token.error(f"{token.text} is both a parameter and bound: rename one of the two")
    named = [n for n in _nodes(body) if n.kind in _NAMING and n.token.text not in {*own, *bound}]
    needs: dict[str, Definition] = {}
    for token in (node.token for node in named if node.token.text in visible):
        if isinstance(found := visible[token.text], str):
            raise token.error(f"{token.text} cannot be used: {found}")
        needs[token.text] = found
    free = [node for node in named if node.token.text not in needs]
    for node in free:
        token = node.token
        if token.text == name.text:
            raise token.error(f"{name.text} is defined by itself: use another name on the right")
        index = spelling.index_in(token.text, [*bound, *own], bool(node.children))
        if index and token.raw not in spelling.GREEK:
            raise token.error(
                f"{token.raw} is one name, which does not vary with {index}:"
                f" put {index} in brackets, or rename it"
            )
    body = _renamed(body, {used: f"{used}#" for used in needs})
    head = needs.get(body.token.text[:-1]) if body.kind in _NAMING else None
    is_condition = body.is_condition or bool(head and head.is_condition)
    tokens = tuple(node.token for node in free)
    is_set = body.is_set or bool(head and head.is_set)
    return Definition(name, own, body, bound, tokens, tuple(needs.values()), is_condition, is_set)


def used_by(scope: Scope, node: Node) -> Definition | None:
    """The definition that `node` is a use of."""
    if node.kind not in _NAMING[:3]:
        return None
    name = node.token.text
    if name not in scope and isinstance(why := scope.definitions.get(name), str):
        raise node.token.error(f"{name} cannot be used: {why}")
    return scope.definition_named(name)


def is_condition(scope: Scope, node: Node) -> bool:
    if used := used_by(scope, node):
        return used.is_condition
    if node.kind in _NAMING[:2] and node.token.text in scope.predicates:
        return node.token.text not in scope.locals
    return node.is_condition and not (node.kind == "call" and node.token.text in scope)


def is_set(scope: Scope, node: Node) -> bool:
    name = node.token.text
    if used := used_by(scope, node):
        return used.is_set
    if node.kind not in _NAMING[:3] or name not in scope:
        return node.is_set
    if name in scope.locals:
        return scope.locals[name].kind == "set"
    return name in scope.classes or name in scope.concrete or name in scope.sets


def expand(terms: Elaborator, node: Node, used: Definition, read: Callable[[Node], Term]) -> Term:
    """What `node`, a use of the definition, stands for."""
    scope, site, name = terms.scope, node.token, used.name.text
    if node.children and not used.parameters:
        raise product_or_call(replace(site, text=name), declared=True)
    require_arguments(replace(node, token=replace(site, text=name)), len(used.parameters))
    scope.expansions += 1
    if scope.expansions > limits.EXPANSIONS:
        raise site.error(
            f"unfolded, this uses definitions over {limits.EXPANSIONS} times: split it"
        )
    _refuse_capture(terms, site, used)
    # A name with a `#` cannot be typed, so those that the definition binds are its own.
    suffix = f"#{scope.expansions}"
    body = _renamed(used.body, {own: own + suffix for own in (*used.bound, *used.parameters)})
    if used is scope.conditions.get(name):  # the block's own, where its declarations apply
        for names in (scope.integers, scope.vectors):
            names.update(own + suffix for own in used.bound & names)
    arguments = dict(zip(used.parameters, node.children, strict=True))
    # As for a `define`, a mean in the definition does not average a learned function.
    learned = {p: terms.member(a) for p, a in arguments.items() if _is_learned(terms, a)}
    _refuse_two_readings(
        terms, site, used, {p: a for p, a in arguments.items() if p not in learned}
    )
    noted = len(scope.ambiguities)
    with ExitStack() as stack:
        values: dict[Symbol, Term] = {}
        for parameter, member in learned.items():
            kind = terms.class_of(argument := arguments.pop(parameter))
            token = replace(argument.token, text=parameter + suffix)
            values[stack.enter_context(scope.binding(token, kind))] = member
        try:
            term = read(_with_arguments(body, {p + suffix: a for p, a in arguments.items()}, site))
        except NotationError as error:
            raise site.error(f"in {name}, {_as_written(error.message)}") from None
    scope.ambiguities[noted:] = [
        replace(a, token=site, message=f"in {name}, {_as_written(a.message)}", edits=())
        for a in scope.ambiguities[noted:]
    ]
    scope.borrowed += [replace(token, line=site.line, column=site.column) for token in used.free]
    if used is scope.definitions.get(name):
        scope.used.setdefault(name, used)
    return substitute(term, values)


def _as_written(message: str) -> str:
    return re.sub(r"#\d*", "", message)


def _refuse_capture(terms: Elaborator, site: Token, used: Definition) -> None:
    scope = terms.scope
    for name in (token.text for token in used.free):
        is_later = name in scope.definitions and name not in scope
        is_hidden = name in _HIDEABLE and name in scope.declared and used.lines
        if name in scope.locals or is_hidden or (is_later and used.lines):
            raise site.error(
                f"{used.name.text} mentions {name}, which has another meaning here:"
                f" make {name} a parameter of {used.name.text}, or rename one of the two"
            )


def _is_learned(terms: Elaborator, node: Node) -> bool:
    name, scope = node.token.text, terms.scope
    is_whole_sequence = node.kind == "name" and name in scope.indexed_learners
    return terms.names_member(node) and name not in scope.locals and not is_whole_sequence


def _refuse_two_readings(
    terms: Elaborator, site: Token, used: Definition, arguments: Mapping[str, Node]
) -> None:
    """In `E[(X - c)^2]`, a random c may be meant to be averaged, or to be drawn first."""
    averaged = {p: argument for p, argument in arguments.items() if p in used.averaged}
    random = [p for p, argument in averaged.items() if _is_random(terms, argument)]
    others = [
        name
        for name in used.averaged - {*used.parameters, *used.bound}
        if _is_random(terms, Node("name", replace(site, text=name)))
    ]
    for parameter in random if len(random) + len(others) > 1 else ():
        if not parameter[0].isupper():
            raise site.error(
                f"the {parameter} of {used.name.text} is random here, which has two readings: name"
                " that parameter with a capital if the mean averages it, or else use `define`"
            )


def _is_drawn(scope: Scope, name: str) -> bool:
    is_defined = name in scope.defined and scope.defined[name][0].is_random
    return is_defined or name in scope.randoms or name in scope.learners


def _is_random(terms: Elaborator, node: Node) -> bool:
    scope, name = terms.scope, node.token.text
    if node.kind in _NAMING and name not in scope.locals:
        if _is_drawn(scope, name):
            return True
        if name in AVERAGES and name not in scope:
            return node.children[-1].kind == "given" if node.children else False
        inner = scope.definition_named(name)
        if inner and any(_is_drawn(scope, token.text) for token in inner.mentioned):
            return True
    return any(_is_random(terms, child) for child in node.children)


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _nodes(child)


def bound_in(body: Node) -> Iterator[Token]:
    for node in _nodes(body):
        if node.kind == "binder":
            yield node.token
        elif node.kind in ("call", "index") and node.token.text in FORMS:
            place = FORMS[node.token.text].bound_at
            yield from (
                n.token for k, n in enumerate(node.children) if (k, n.kind) == (place, "name")
            )


def _renamed(node: Node, names: Mapping[str, str]) -> Node:
    token = node.token
    if node.kind in _NAMING and token.text in names:
        token = replace(token, text=names[token.text])
    return replace(node, token=token, children=tuple(_renamed(c, names) for c in node.children))


def _with_arguments(node: Node, arguments: Mapping[str, Node], site: Token) -> Node:
    """The result stands at `site`, where a message will point."""
    token = replace(node.token, line=site.line, column=site.column)
    children = tuple(_with_arguments(child, arguments, site) for child in node.children)
    if node.kind in _NAMING and (argument := arguments.get(token.text)):
        if node.kind == "name":
            return replace(
                argument, tokens=argument.tokens or node.tokens, following=node.following
            )
        if argument.kind == "arrow":
            return _applied(argument, children, site)
        if argument.kind != "name":
            raise site.error(
                f"{token.raw} is a function or a sequence: give its name alone, or write u -> ..."
            )
        token = argument.token
    return replace(node, token=token, children=children)


def _applied(function: Node, values: tuple[Node, ...], site: Token) -> Node:
    *parameters, body = function.children
    if len(parameters) != len(values) or any(binder.children for binder in parameters):
        raise function.token.error(f"this function must take {len(values)} plain argument(s)")
    names = (binder.token.text for binder in parameters)
    return _with_arguments(body, dict(zip(names, values, strict=True)), site)
