"""Means, probabilities and variances.

Each takes a lambda over outcomes. A conditional one also takes a lambda that gives its sources,
and the outcome at which they are read.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from theorems.terms import latex, text
from theorems.terms.binding import apply
from theorems.terms.formulas import both, eq, every, implies
from theorems.terms.operators import Printed, Signature
from theorems.terms.term import OUTCOMES, Term, make
from theorems.theories import constructors as c
from theorems.theories.constructors import C, R, S, V, W
from theorems.theories.probability import laws

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts
    from theorems.symbolic.writing import Writer

_HEADS = {"E": r"\mathbb{E}", "P": r"\mathbb{P}", "Var": r"\operatorname{Var}"}


def _outcomes(_: Term) -> Term:
    return OUTCOMES


def _averages(sorts: Sorts, term: Term) -> bool:
    match term.args:
        case (body,):
            return sorts.of_body(body, W) == R
        case body, sources, outcome if sorts.are((outcome,), W):
            return (sorts.of_body(body, W), sorts.of_body(sources, W)) == (R, V)
    return False


def _draws(sorts: Sorts, term: Term) -> bool:
    return len(term.args) == 1 and sorts.of_body(term.args[0], W) == V


def _mean(meaning: Meaning, term: Term) -> Term:
    functions = (meaning.under(OUTCOMES, f, meaning.value) for f in term.args[:2])
    return make("E", *functions, *term.args[2:])


def _probability(meaning: Meaning, term: Term) -> Term:
    indicator = meaning.under(OUTCOMES, term.args[0], lambda t: make("indicator", t))
    return meaning.value(make("E", indicator, *term.args[1:]))


def _variance(meaning: Meaning, term: Term) -> Term:
    square = meaning.under(OUTCOMES, term.args[0], lambda t: (t - make("E", *term.args)) ** 2)
    return meaning.value(make("E", square, *term.args[1:]))


def _defined(meaning: Meaning, term: Term) -> Term:
    body, defined = term.args[0], meaning.defined
    if not term.args[1:]:
        return meaning.almost_surely(meaning.for_all(OUTCOMES, body, defined), body, defined)
    _, sources, outcome = term.args
    surely = _defined_given(meaning, *term.args)
    given = meaning.under(OUTCOMES, sources, meaning.value), outcome
    inside = meaning.almost_surely(surely, body, defined, *given)
    return both(inside, meaning.for_all(OUTCOMES, sources, defined))


def _defined_given(meaning: Meaning, body: Term, sources: Term, outcome: Term) -> Term:
    """That `body` is defined wherever the sources have the values they have at `outcome`."""

    def agree(first: Term, second: Term) -> Term:
        return every(
            first.args[0], lambda i: eq(apply(first.args[1], i), apply(second.args[1], i)), "i"
        )

    def at(other: Term) -> Term:
        needed = meaning.defined(apply(body, other))
        if other.data not in needed.symbols:
            return needed
        here, there = (meaning.value(apply(sources, w)).args for w in (outcome, other))
        return implies(both(*map(agree, there, here)), needed)

    return every(OUTCOMES, at, body.hint)


def _text(printer: text.Printer, term: Term) -> Printed:
    body, *given = term.args
    inner = replace(printer.under_outcome(), averaged=len(printer.bound) + 1)
    shown = inner.show(body.args[0])
    if given:
        shown += " given " + ", ".join(map(inner.source, given[0].args[0].args))
    return (f"P({shown})" if term.op == "P" else f"{term.op}[{shown}]"), text.ATOM


def _latex(printer: latex.Printer, term: Term) -> Printed:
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


def _to_sympy(writer: Writer, term: Term) -> Any:
    return writer.drawn(term) if term.args[1:] else writer.average(term)


MEAN = replace(
    c.formal("E", Signature(_averages, R, c.NoData, _outcomes)),
    meaning=_mean,
    defined=_defined,
    in_world=lambda evaluator, term, scope: evaluator.kept(laws.average, term, scope),
    text=_text,
    latex=_latex,
    to_sympy=_to_sympy,
)

OPERATORS = (
    MEAN,
    replace(MEAN, name="P", signature=c.abbreviation(R), meaning=_probability),
    replace(MEAN, name="Var", signature=c.abbreviation(R), meaning=_variance),
    c.formal("outcomes", c.takes(gives=S)),
    c.formal("integrable", Signature(_averages, C, c.NoData, _outcomes)),
    c.formal("independent", Signature(_draws, C, c.NoData, _outcomes)),
    c.formal("identical", Signature(_draws, C, c.NoData, _outcomes)),
)
