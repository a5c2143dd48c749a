"""`P`, `E` and `Var`, each of which binds an outcome of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theorems.notation import ambiguities
from theorems.notation.definitions import is_condition
from theorems.notation.scope import Scope
from theorems.notation.syntax import Node
from theorems.notation.tokens import Token
from theorems.terms.binding import bind
from theorems.terms.term import AVERAGES, Symbol, Term, conjunction, make

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator


def is_average(scope: Scope, node: Node) -> bool:
    name = node.token.text
    if name not in AVERAGES or name in scope.locals or name in scope.declared:
        return False
    if name == "P":
        return is_condition(scope, node.children[0]) or (
            node.kind == "call" and bool(scope.randoms)
        )
    return node.kind == "index" or name == "Var" or (bool(scope.randoms) and name not in scope.free)


def average(terms: Elaborator, node: Node) -> Term:
    token, (body, *rest) = node.token, node.children
    name, scope = token.text, terms.scope
    if not (scope.randoms or scope.reals):
        raise token.error(f"nothing here is random: declare it above {name}, as in `random X`")
    if [extra.kind for extra in rest] not in ([], ["given"]):
        raise token.error(f"{name} takes one argument: join events with `and`")
    sources = rest[0].children if rest else ()
    with scope.new_outcome() as outcome:
        value = terms.condition(body) if name == "P" else terms.real(body)
        _refuse_averaged_parameter(scope, token, value)
        ambiguities.of_average(scope, token, value, is_source=False)
        if any(is_condition(scope, source) for source in sources):
            events = [*map(terms.condition, sources)]
            ambiguities.of_items(scope, sources, events)
            for event in events:
                ambiguities.of_average(scope, token, event, is_source=True)
            event = conjunction(*events)
            _refuse_averaged_parameter(scope, token, event)
            return _given_event(token, outcome, value, event)
        known = make("tuple", *(_source(terms, token, source) for source in sources))
    if not sources:
        return make(name, bind(outcome, value, "ω"))
    return make(name, bind(outcome, value, "ω"), bind(outcome, known, "ω"), scope.outcome())


def _source(terms: Elaborator, average: Token, node: Node) -> Term:
    scope = terms.scope
    if node.kind == "name" and node.token.text in scope.randoms:
        return scope.vector(node.token)
    value = terms.real(node)
    _refuse_averaged_parameter(scope, average, value)
    ambiguities.of_average(scope, average, value, is_source=True)
    return scope.single(value)


def _refuse_averaged_parameter(scope: Scope, average: Token, part: Term) -> None:
    """Read as it stands, `define V(T) = E[T^2] - E[T]^2` would make every V(X) equal to 0."""
    for name, local in scope.locals.items():
        looks_random = name in scope.randoms or scope.outcome not in part.symbols
        if local.is_parameter and local.symbol in part.symbols and looks_random:
            raise average.error(
                f"the parameter {name} stands for a value, which {average.text} does not average:"
                f" write {average.text} out for each random variable"
                + ", or rename the parameter"
                * (name in scope.randoms)
            )


def _given_event(token: Token, outcome: Symbol, value: Term, event: Term) -> Term:
    """Conditioning on an event is the elementary quotient. Off the event, nothing needs a value."""
    if token.text == "Var":
        raise token.error("Var takes variables after `given`, not an event: expand it with E")
    joint = make("and", value, event) if token.text == "P" else make("if", event, value, 0)
    return make(token.text, bind(outcome, joint, "ω")) / make("P", bind(outcome, event, "ω"))
