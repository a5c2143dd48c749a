"""How `X ~ LAW` and `density(LAW, x)` are read and printed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import bind
from theorems.terms.operators import Printed
from theorems.terms.term import Term, make
from theorems.theories.laws.families import FAMILIES, validity

if TYPE_CHECKING:
    from theorems.notation.elaboration import Elaborator
    from theorems.notation.syntax import Node
    from theorems.symbolic.reading import Reader

ON_A_RANGE = "Uniform{"
WORDS = {name: ON_A_RANGE if name == "DiscreteUniform" else name for name in FAMILIES}
_NAMES = {word: name for name, word in WORDS.items()}


def refuse_as_number(terms: Elaborator, node: Node) -> Term:
    usage = FAMILIES[_NAMES[node.token.text]].usage
    raise node.token.error(f"a law is not a number: declare `random X ~ {usage}`, and use X")


def _law(terms: Elaborator, node: Node) -> Term:
    if node.kind != "call" or node.token.text not in _NAMES:
        known = ", ".join(family.usage for family in FAMILIES.values())
        raise node.token.error(f"expected one of the laws {known}")
    family, parameters = FAMILIES[_NAMES[node.token.text]], node.children
    if node.token.text == ON_A_RANGE:
        inside = parameters[0].children
        parameters = inside[0].children if [n.kind for n in inside] == ["range"] else ()
    if len(parameters) != family.arity:
        raise node.token.error(f"write {family.usage}")
    whole, real = parameters[: family.integers], parameters[family.integers :]
    return make(family.name, *map(terms.index, whole), *map(terms.real, real))


def read_distributed(terms: Elaborator, node: Node) -> Term:
    name, named = node.children
    scope, law = terms.scope, _law(terms, named)
    if scope.outcome in law.symbols:
        raise named.token.error("a law's parameters cannot be random: state a conditional mean")
    with scope.new_outcome() as outcome:
        read = terms.real(name)
    is_name = read.op == "symbol" and name.token.text in scope.randoms and read.data.is_random
    if not is_name or any(outcome in index.symbols for index in read.args[:-1]):
        raise name.token.error(
            "only a random name has a law: write `random X ~ ...`, or X[i] ~ ..."
        )
    scope.needs[law] = validity(law)
    return make("distributed", bind(outcome, read, "ω"), law)


def assumed_by(hypotheses: Sequence[Term]) -> Iterator[str]:
    """What their laws need of numbers that no plain hypothesis speaks of."""
    plain = (h for h in hypotheses if not any(symbol.is_random for symbol in h.symbols))
    limited = {symbol for hypothesis in plain for symbol in hypothesis.symbols}
    laws = (t.args[1] for h in hypotheses for t in h.subterms() if t.op == "distributed")
    for law in dict.fromkeys(laws):
        if not law.loose and validity(law).symbols - limited:
            yield f"{law} is a law only if {validity(law)}, which is assumed"


def read_density(terms: Elaborator, node: Node) -> Term:
    law, x = terms.arguments(node, 2)
    return make("density", _law(terms, law), terms.real(x))


def law_from_sympy(reader: Reader, expr: Any) -> Term:
    for name, family in FAMILIES.items():
        if type(expr) is reader.head(name):
            args = reader.arguments(expr, family.arity)
            whole = (reader.integer(arg, expr) for arg in args[: family.integers])
            return make(name, *whole, *map(reader.value, args[family.integers :]))
    raise reader.error(
        f"{expr} is not a law: import one of {', '.join(FAMILIES)} from theorems.symbolic"
    )


def density_from_sympy(reader: Reader, expr: Any) -> Term:
    law, x = reader.arguments(expr, 2)
    return make("density", law_from_sympy(reader, law), reader.value(x))


def refuse_in_sympy(reader: Reader, expr: Any) -> Term:
    raise reader.error(f"{expr} is a law, not a number: give Distributed(X, {expr}), and use X")


def law_text(printer: text.Printer, term: Term) -> Printed:
    if WORDS[term.op] != ON_A_RANGE:
        return printer.call(term)
    return f"{ON_A_RANGE}{printer.show(make('range', *term.args))}}}", text.ATOM


def law_latex(printer: latex.Printer, term: Term) -> Printed:
    if WORDS[term.op] == ON_A_RANGE:
        return rf"\operatorname{{Uniform}} {printer.show(make('range', *term.args))}", latex.POWER
    head = r"\mathcal{N}" if term.op == "Normal" else rf"\operatorname{{{term.op}}}"
    return head + printer.arguments(term.args), latex.ATOM


def _variable(printer: text.Printer, term: Term) -> str:
    inner = replace(printer.under_outcome(), averaged=len(printer.bound) + 1)
    return inner.show(term.args[0].args[0], text.SUM)


def distributed_text(printer: text.Printer, term: Term) -> Printed:
    return f"{_variable(printer, term)} ~ {printer.show(term.args[1])}", text.RELATION


def distributed_latex(printer: latex.Printer, term: Term) -> Printed:
    variable = printer.under_outcome().show(term.args[0].args[0])
    return rf"{variable} \sim {printer.show(term.args[1])}", latex.RELATION


def has_density_text(printer: text.Printer, term: Term) -> Printed:
    _, domain, f = term.args
    inner = printer.under(f)
    where = printer.bounded(inner.bound[-1], domain)
    return f"{_variable(printer, term)} has density {inner.show(f.args[0])} at {where}", text.FOR
