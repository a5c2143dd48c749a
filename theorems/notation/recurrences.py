"""The line `sequence x[0] = a, x[t + 1] = b for t in 0..T`."""

from dataclasses import replace

from theorems.notation.definitions import is_set
from theorems.notation.elaboration import Elaborator
from theorems.notation.forms import AVERAGES
from theorems.notation.syntax import Node, Parser
from theorems.notation.tokens import Token
from theorems.terms.ambiguity import free_in
from theorems.terms.binding import bind, fresh
from theorems.terms.recurrences import SETS, Parts
from theorems.terms.statement import Recurrence
from theorems.terms.term import REALS, Sort, Symbol, Term, make

_SHAPE = "write `sequence x[0] = a, x[t + 1] = b`"


def read_recurrence(terms: Elaborator, parser: Parser) -> tuple[Token, Recurrence]:
    scope, name = terms.scope, parser.name()
    if name.text in scope.vectors | scope.integers:
        raise name.error(f"{name.text} takes its kind from its values: remove its declaration")
    parser.expect("[", _SHAPE)
    first = terms.index(parser.sum())
    _expect(parser, "]", "==")
    start = parser.anything()
    _expect(parser, ",", name.text, "[")
    if parser.next.kind == "number":
        raise parser.next.error(f"a sequence has one first value: {_SHAPE}")
    index = parser.name()
    _expect(parser, "+", "1", "]", "==")
    following = parser.anything()
    steps = _steps(terms, parser, index, first)
    of_sets = is_set(scope, start)
    read = terms.set if of_sets else terms.real
    value = read(start)
    is_class = of_sets and scope.holds_members(value)
    with (
        scope.binding(index, "integer", may_hide=True) as t,
        scope.binding(name, "set" if of_sets else "real", may_hide=True) as last,
    ):
        scope.subclasses.update([last] * is_class)
        body = read(_with_last(following, name, index))
    if of_sets and scope.holds_members(body) != is_class:
        raise name.error("one of these sets holds members of a class, and the other numbers")
    if name.text in {symbol.name for symbol in value.symbols}:
        raise start.token.error(f"the first value of {name.text} cannot use {name.text}")
    k = scope.new_variable(Sort.INTEGER)
    step = bind(t, bind(last, body, name.text), index.text)
    entry = Parts(steps, step, value, k(), SETS if of_sets else REALS).term
    if index.text in {symbol.name for symbol in free_in(entry, scope.mentions)}:
        raise index.error(
            f"{index.text} counts the steps, but is also a fixed number here: rename one, or make"
            " it a parameter of its `define`"
        )
    is_random = scope.outcome in entry.symbols
    if scope.outcome in steps.symbols:
        raise name.error(f"the indices of {name.text} cannot be random")
    if is_random and of_sets:
        raise name.error("a sequence of sets cannot be random: write a closed form with `define`")
    if is_random and _is_averaged(body, last):
        raise name.error(f"{name.text} is random, so its own step cannot have it inside a mean")
    function = bind(scope.outcome, entry, "ω") if is_random else entry
    symbol = Symbol(name.text, last.sort, (Sort.INTEGER, *[Sort.OUTCOME] * is_random))
    scope.subclasses.update([symbol] * is_class)
    return name, Recurrence(symbol, bind(k, function, fresh("k", Sort.INTEGER, entry).name))


def _expect(parser: Parser, *texts: str) -> None:
    for text in texts:
        parser.expect(text, _SHAPE)


def _steps(terms: Elaborator, parser: Parser, index: Token, first: Term) -> Term:
    if not parser.accept("for"):
        return make("onward", first)
    for text in (index.text, "in"):
        parser.expect(text, f"write `for {index.text} in {first}..T`")
    over = parser.domain()
    if over.kind != "range" or terms.index(over.children[0]) != first:
        raise over.token.error(f"the steps start at the first index: write {first}..T")
    end = over.children[1]
    is_endless = terms.scope.is_infinity(end)
    return make("onward", first) if is_endless else make("range", first, terms.index(end))


def _with_last(node: Node, name: Token, index: Token) -> Node:
    """With the bare name for x[t], which is all that a step may read of x."""
    if node.token.text == name.text and node.kind in ("name", "index", "call", "binder"):
        at = [(child.kind, child.token.text) for child in node.children]
        if node.kind != "index" or at != [("name", index.text)]:
            raise node.token.error(
                f"a step may use only the last value, {name.text}[{index.text}]: state any other"
                " recurrence with `given`"
            )
        return replace(node, kind="name", children=())
    if node.token.text == index.text and node.kind == "binder":
        raise node.token.error(f"{index.text} counts the steps: give this one another name")
    return replace(node, children=tuple(_with_last(c, name, index) for c in node.children))


def _is_averaged(term: Term, last: Symbol) -> bool:
    return any(t.op in AVERAGES and last in t.symbols for t in term.subterms())
