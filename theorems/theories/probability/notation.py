"""How `P`, `E` and `Var` are read and printed. Each binds an outcome of its own."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import bind
from theorems.terms.operators import Printed
from theorems.terms.term import INFINITY, Symbol, Term, conjunction, make

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.notation.tokens import Token
    from theorems.symbolic.reading import Reader
    from theorems.symbolic.writing import Writer

_HEADS = {"E": r"\mathbb{E}", "P": r"\mathbb{P}", "Var": r"\operatorname{Var}"}


def is_average(terms: Elaborator, node: Node) -> bool:
    name, scope = node.token.text, terms.scope
    if name == "P":
        return terms.is_condition(node.children[0]) or (node.kind == "call" and bool(scope.randoms))
    return node.kind == "index" or name == "Var" or (bool(scope.randoms) and name not in scope.free)


def read_integrable(terms: Elaborator, node: Node) -> Term:
    size = replace(node, token=replace(node.token, text="abs"))
    mean = replace(node, token=replace(node.token, text="E"), children=(size,))
    return make("lt", read(terms, mean), INFINITY)


def read(terms: Elaborator, node: Node) -> Term:
    token, (body, *rest) = node.token, node.children
    name, scope = token.text, terms.scope
    if not (scope.randoms or scope.reals):
        raise token.error(f"nothing here is random: declare it above {name}, as in `random X`")
    if [extra.kind for extra in rest] not in ([], ["given"]):
        raise token.error(f"{name} takes one argument: join events with `and`")
    sources = rest[0].children if rest else ()
    with scope.new_outcome() as outcome:
        value = terms.condition(body) if name == "P" else terms.real(body)
        _refuse_averaged_parameter(terms, token, value)
        terms.note_averaged(token, value, is_source=False)
        if any(map(terms.is_condition, sources)):
            events = terms.conditions(sources)
            for event in events:
                terms.note_averaged(token, event, is_source=True)
            event = conjunction(*events)
            _refuse_averaged_parameter(terms, token, event)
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
    _refuse_averaged_parameter(terms, average, value)
    terms.note_averaged(average, value, is_source=True)
    return scope.single(value)


def _refuse_averaged_parameter(terms: Elaborator, average: Token, part: Term) -> None:
    """Read as it stands, `define V(T) = E[T^2] - E[T]^2` would make every V(X) equal to 0."""
    scope = terms.scope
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


def as_text(printer: text.Printer, term: Term) -> Printed:
    body, *given = term.args
    inner = replace(printer.under_outcome(), averaged=len(printer.bound) + 1)
    shown = inner.show(body.args[0])
    if given:
        shown += " given " + ", ".join(map(inner.source, given[0].args[0].args))
    return (f"P({shown})" if term.op == "P" else f"{term.op}[{shown}]"), text.ATOM


def as_latex(printer: latex.Printer, term: Term) -> Printed:
    body, given = term.args[0].args[0], term.args[1:]
    inner = printer.under_outcome()
    shown = inner.show(body)
    if given:
        shown += r" \mid " + inner.listed(given[0].args[0].args)
    shown = _HEADS[term.op] + latex.fenced(shown, *("()" if term.op == "P" else "[]"))
    # In E[1 + X]^2, the power could be taken for that of what is averaged.
    is_clear = (
        term.op == "P" or body.op in ("symbol", "bound") or (term.op, body.op) == ("E", "mul")
    )
    level = latex.ATOM if is_clear else latex.POWER
    return printer.marked(shown, given[1]) if given else shown, level


def templates(name: str) -> tuple[str, str]:
    """How its node prints in sympy, as text and in LaTeX."""
    left, right = "()" if name == "P" else "[]"
    head = _HEADS[name].replace("{", "{{").replace("}", "}}")
    return f"{name}{left}{{0}}{right}", rf"{head}\left{left}{{0}}\right{right}"


def to_sympy(writer: Writer, term: Term, head: str) -> Any:
    def write(outer: Writer) -> Any:
        sources = term.args[1].args[0].args if term.args[1:] else ()
        return writer.head(head)(
            outer.averaged(term.args[0]), *map(outer.under_outcome().write, sources)
        )

    return writer.drawn(term, write) if term.args[1:] else write(writer)


def from_sympy(reader: Reader, expr: Any) -> Term:
    inner, (first, *rest) = reader.under_outcome(), expr.args
    outcome = inner.outcomes[-1]
    body = bind(outcome, (inner.condition if expr.op == "P" else inner.value)(first), "ω")
    sources = [*map(inner.vector, rest)]
    for part in (body, *sources):
        reader.names.refuse_averaged_constants(part, expr)
    if not rest:
        return make(expr.op, body)
    return make(expr.op, body, bind(outcome, make("tuple", *sources), "ω"), reader.outcomes[-1]())
