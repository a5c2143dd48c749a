"""Means, probabilities and variances.

Each takes a lambda over outcomes. A conditional one also takes a lambda that gives its sources,
and the outcome at which they are read.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms.binding import apply
from theorems.terms.formulas import both, eq, every, implies
from theorems.terms.operators import Form, Operator, Signature, Trait
from theorems.terms.term import OUTCOMES, Term, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, S, V, W
from theorems.theories.probability import convergence, laws, notation

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts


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


def _average(
    name: str, head: str, meaning: Callable[[Meaning, Term], Term], signature: Signature
) -> Operator:
    operator = replace(
        c.formal(name, signature),
        forms=(Form(name, notation.read, fits=notation.is_average),),
        traits=Trait.AVERAGE | (Trait.PROBABILITY if name == "P" else Trait.NONE),
        meaning=meaning,
        defined=_defined,
        in_world=lambda evaluator, term, scope: evaluator.kept(laws.average, term, scope),
        text=notation.as_text,
        latex=notation.as_latex,
        to_sympy=lambda writer, term: notation.to_sympy(writer, term, head),
    )
    plain, typeset = notation.templates(name)
    return forms.with_node(
        operator, head, notation.from_sympy, base="Mean", plain=plain, typeset=typeset
    )


_INTEGRABLE = Form(
    "integrable",
    notation.read_integrable,
    signs=("integrable",),
    parse=lambda parser: [parser.sum()] if parser.at_factor() else None,
)

OPERATORS = (
    _average("E", "Expectation", _mean, Signature(_averages, R, c.NoData, _outcomes)),
    _average("P", "Probability", _probability, c.abbreviation(R, _outcomes)),
    _average("Var", "Variance", _variance, c.abbreviation(R, _outcomes)),
    c.formal("outcomes", c.takes(gives=S)),
    replace(
        c.formal("integrable", Signature(_averages, C, c.NoData, _outcomes)), forms=(_INTEGRABLE,)
    ),
    c.formal("independent", Signature(_draws, C, c.NoData, _outcomes)),
    c.formal("identical", Signature(_draws, C, c.NoData, _outcomes)),
)
SHORTHANDS = (convergence.SHORTHAND,)
