"""`X ~ LAW` and `density(LAW, x)`, which the kernel sees written out by `families.py`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from theorems.terms import latex
from theorems.terms.binding import apply
from theorems.terms.formulas import both, contains, either, eq, every, function
from theorems.terms.operators import Form, Operator, Signature, Trait
from theorems.terms.term import OUTCOMES, Sort, Term, element_sort, make
from theorems.theories import constructors as c
from theorems.theories import forms
from theorems.theories.constructors import C, R, S, W
from theorems.theories.laws import notation, values
from theorems.theories.laws.families import (
    FAMILIES,
    density,
    density_everywhere,
    is_discrete,
    support,
    validity,
)

if TYPE_CHECKING:
    from theorems.kernel.meaning import Meaning
    from theorems.kernel.sorts import Sorts


def _law(name: str) -> Operator:
    operator = replace(
        c.formal(name, c.abbreviation(R)),
        forms=(Form(notation.WORDS[name], notation.refuse_as_number),),
        defined=lambda m, law: both(*map(m.defined, law.args), m.true(validity(law))),
        text=notation.law_text,
        latex=notation.law_latex,
        to_sympy=forms.sympy_node(name),
    )
    return forms.with_node(operator, name, notation.refuse_in_sympy, base="Distribution")


def _written_out(meaning: Meaning, term: Term) -> Term:
    """Its density says it all. That the values lie in the support spares each proof a step."""
    variable, law = meaning.under(OUTCOMES, term.args[0], meaning.value), term.args[1]
    domain = meaning.value(support(law))

    def at(x: Term) -> Term:
        return meaning.value(density(law, x))

    def is_inside(outcome: Term) -> Term:
        x = apply(variable, outcome)
        return either(eq(x, 0), eq(x, 1)) if law.op == "Bernoulli" else contains(domain, x)

    def has_mass(j: Term) -> Term:
        event = function(Sort.OUTCOME, lambda w: make("indicator", eq(apply(variable, w), j)), "ω")
        return eq(make("E", event), at(j))

    parts = [make("has_density", variable, domain, function(element_sort(domain), at))]
    parts += [every(OUTCOMES, is_inside, "ω")]
    return both(*parts, *[every(domain, has_mass, "j")] * is_discrete(law))


def _is_stated(meaning: Meaning, term: Term) -> Term:
    variable, law = term.args
    return both(meaning.defined(law), meaning.for_all(OUTCOMES, variable, meaning.defined))


_NODE = "laws:Distributed"
DISTRIBUTED = replace(
    c.formal("distributed", c.abbreviation(C, lambda _: OUTCOMES)),
    forms=(Form("~", notation.read_distributed),),
    traits=Trait.LAW,
    meaning=_written_out,
    defined=_is_stated,
    in_world=values.has_law,
    text=notation.distributed_text,
    latex=notation.distributed_latex,
    to_sympy=lambda w, term: w.head(_NODE)(w.averaged(term.args[0]), w.write(term.args[1])),
    sympy_forms={_NODE: lambda reader, expr: expr.read(reader, expr)},
)


DENSITY = replace(
    c.formal("density", c.abbreviation(R)),
    forms=(Form("density", notation.read_density),),
    latex=lambda p, t: (f"p_{{{p.show(t.args[0])}}}{p.arguments(t.args[1:])}", latex.POWER),
    meaning=lambda meaning, term: meaning.value(density_everywhere(term)),
    value=lambda walk, term, scope: walk.real(density_everywhere(term), scope),
    in_world=lambda evaluator, term, scope: values.if_valid(
        evaluator, term.args[0], density_everywhere(term), scope
    ),
    to_sympy=forms.sympy_node("Density"),
)


def _gives_a_density(sorts: Sorts, term: Term) -> bool:
    match term.args:
        case variable, domain, f if sorts.are((domain,), S):
            return (sorts.of_body(variable, W), sorts.of_body(f, R)) == (R, R)
    return False


# Only the kernel's formulas have it: a variable, the set of its values, and its density there.
HAS_DENSITY = replace(
    c.formal("has_density", Signature(_gives_a_density, C, c.NoData, None)),
    text=notation.has_density_text,
)

OPERATORS = (
    *map(_law, FAMILIES),
    DISTRIBUTED,
    forms.with_node(DENSITY, "Density", notation.density_from_sympy),
    HAS_DENSITY,
)
