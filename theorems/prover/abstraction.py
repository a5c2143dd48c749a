"""Keeping defined names folded. A step often needs only the sign of `s`, and not its formula."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from theorems.kernel import Proof
from theorems.kernel.meaning import Meaning
from theorems.prover import families, goals, limits, trimming
from theorems.prover.algebra import all_atoms, has_binder
from theorems.prover.context import Context
from theorems.prover.proofs import discharge, generalize, instance, is_cited, logic
from theorems.terms.binding import replace
from theorems.terms.formulas import le, lt
from theorems.terms.functions import is_integer
from theorems.terms.statement import Statement
from theorems.terms.term import INTEGERS, REALS, Sort, Symbol, Term

# A symbol for each of some closed terms, which may be functions.
Names = Mapping[Term, Symbol]


def fold(term: Term, names: Names) -> Term:
    for value, name in names.items():
        term = families.named(term, value, name) if name.arguments else term
    numbers = {value: name() for value, name in names.items() if not name.arguments}
    return replace(term, numbers) if numbers else term


def choices(statement: Statement, goal: Term) -> Iterator[Names]:
    """All the defined numbers that the conclusion uses, then just its sums and means."""
    meaning, offered = Meaning(statement), []
    numbers = {
        meaning.value(value): symbol
        for symbol, value in statement.definitions.items()
        if not symbol.arguments and symbol.sort == Sort.REAL and value.args and value.op != "some"
    }
    heavy = {value: name for value, name in numbers.items() if has_binder(value)}
    innermost = {v: n for v, n in heavy.items() if heavy.keys().isdisjoint([*v.subterms()][1:])}
    for names in (numbers, innermost):
        folded = fold(goal, names)
        used = {value: name for value, name in names.items() if name in folded.symbols}
        if used and used not in offered:
            offered.append(used)
            yield used


def is_bulky(value: Term) -> bool:
    """Whether `value` divides by a sum, a mean or a supremum."""
    return any(part.op == "div" and has_binder(part.args[1]) for part in value.subterms())


def _signs(context: Context, value: Term) -> Iterator[Proof]:
    # That a sum is positive takes a look at its terms.
    sums = (lt(0, atom) for atom in all_atoms(value) if atom.op == "sum" and atom != value)
    looks = (
        context.effort.race([partial(goals.deepening, context, s, 1)], limits.SIGN_WORK)
        for s in sums
    )
    context = context.knowing(list(filter(None, looks)))
    for options in ((lt(0, value), le(0, value), le(value, 0)), (le(value, 1),)):
        found = (goals.quickly(context.shallow(), option) for option in options)
        yield from [proof] if (proof := next(filter(None, found), None)) else []


def finite_means(context: Context) -> list[Proof]:
    return [fact for above in context.ancestors() for fact in above.finite_means]


def facts_about(known: Context, names: Names) -> list[Proof]:
    """All that is known, and the signs of the values."""
    with known.effort.on_the_side():
        signs = [proof for value in names for proof in _signs(known, value)]
    return [*known.facts, *known.universals, *finite_means(known), *signs]


class Folded:
    """`context` and `goal` speak of the names, and assume what is known of their values."""

    def __init__(self, root: Context, goal: Term, names: Names, known: Iterable[Proof]):
        self.names, self.goal, self.effort = names, fold(goal, names), root.effort
        self.reasons: dict[Term, Proof] = {}
        facts = []
        for fact in known:
            formula = fold(fact.conclusion, names)
            if formula != fact.conclusion:
                self.reasons[formula] = fact
                fact = Proof("assume", formula, label="cited" * is_cited(fact))
            facts.append(fact)
        self.context = root.knowing(facts)

    def unfolded(self, proof: Proof, laws: Sequence[Proof] = ()) -> Proof:
        """What holds for any values of the names holds for the ones that they have."""
        proof = trimming.without_unused_results(proof, self.effort)
        assumed = dict.fromkeys(node.conclusion for node in proof.nodes() if node.rule == "assume")
        used = [formula for formula in assumed if formula in self.reasons]
        for formula in reversed(used):
            proof = discharge(formula, proof)
        functions = {name: value for value, name in self.names.items() if name.arguments}
        numbers = {value: name() for value, name in self.names.items() if not name.arguments}
        proof = families.instantiated(proof, functions, laws) if functions else proof
        for name in reversed(numbers.values()):
            proof = generalize(name, INTEGERS if is_integer(name) else REALS, proof)
        for value in numbers:
            proof = instance("specialize", proof.conclusion, value, given=[proof])
        if numbers:
            proof = dataclasses.replace(proof, label="naming")
        for formula in used:
            proof = logic(proof.conclusion.args[1], proof, self.reasons[formula])
        return proof
