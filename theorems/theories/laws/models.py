"""Worlds in which variables have the laws that a statement names."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

from flint import fmpq

from theorems.evaluation.exact import Evaluator, OutOfWork
from theorems.evaluation.world import Factor, Joint, Law, World, law_of
from theorems.numbers import fraction
from theorems.refuter.models import Model, Stage
from theorems.refuter.plan import Clause, Plan, clauses
from theorems.terms.statement import Names, Statement
from theorems.theories.laws.named import Named
from theorems.theories.laws.values import named
from theorems.theories.probability.infinite import Atom


def hypotheses_on_laws(statement: Statement) -> list[Clause]:
    found = (clause for term in statement.unfolded.hypotheses for clause in clauses(term))
    return [clause for clause in found if clause.condition.op == "distributed"]


def laws_in(statement: Statement, world: World, index: int | None = None) -> dict[str, Named]:
    """By name, at the world's numbers. A law that depends on the index is taken at this one."""
    numbers = Statement(tuple(d for d in statement.declarations if isinstance(d, Names)), (), ())
    found = {}
    for clause in hypotheses_on_laws(statement):
        variable, law = clause.condition.args
        scope = (fmpq(1 if index is None else index),) * len(clause.domains)
        with suppress(ArithmeticError, OutOfWork):
            evaluator = Evaluator(numbers, World(world.values))
            found[variable.args[0].data.name] = named(evaluator, law, scope)
    return found


def _quantiles(masses: dict[Fraction, Fraction]) -> Iterator[tuple[Fraction, Fraction, Fraction]]:
    values = sorted(masses)
    levels = accumulate((masses[value] for value in values), initial=Fraction(0))
    return ((value, *ends) for value, ends in zip(values, pairwise(levels), strict=True))


def _with_marginal(law: Law, place: int, wanted: Named) -> Law:
    """Values are matched by quantile, which keeps how the variables depend on each other."""
    atoms = [part for part in wanted.parts() if isinstance(part, Atom)]
    new = list(_quantiles({Fraction(atom.value): fraction(atom.mass) for atom in atoms}))
    masses: dict[Fraction, Fraction] = defaultdict(Fraction)
    for atom, weight in law.weights.items():
        masses[atom[place]] += weight
    old = {value: (low, high) for value, low, high in _quantiles(masses)}
    found = []
    for atom, weight in law.weights.items():
        low, high = old[atom[place]]
        for value, start, end in new:
            if (share := (min(high, end) - max(low, start)) / (high - low)) > 0:
                found.append(((*atom[:place], value, *atom[place + 1 :]), weight * share))
    return law_of(found) if found else law


def _with_named_laws(plan: Plan, world: World, _: object) -> World:
    def fitted(factor: Factor) -> Factor:
        draws = factor.variables if isinstance(factor, Joint) else [(n, None) for n in factor.names]
        law = factor.law
        for place, (name, index) in enumerate(draws):
            if wanted := laws_in(plan.statement, world, index).get(name):
                law = _with_marginal(law, place, wanted)
        return replace(factor, law=law)

    if hypotheses_on_laws(plan.statement):
        with suppress(ArithmeticError):
            return replace(world, factors=tuple(map(fitted, world.factors)))
    return world


MODELS = (Model(Stage.RULES, _with_named_laws),)
