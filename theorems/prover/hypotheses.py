"""The facts that bear on a goal: in normal form, with bounds on atoms, and as sample points."""

from collections.abc import Iterable
from contextlib import suppress

from theorems.kernel import Proof, Refused
from theorems.prover import limits, normal
from theorems.prover.algebra import BINDERS, all_atoms, has_binder, tidy
from theorems.prover.context import Context
from theorems.prover.effort import Effort
from theorems.prover.memory import remembered
from theorems.prover.proofs import Stuck, logic, right, transfer
from theorems.prover.samples import Samples, meeting
from theorems.terms.term import Sort, Symbol, Term


@remembered
def _subject(term: Term) -> tuple[frozenset[Symbol], int]:
    """The functions and bound variables that a term speaks of, and how deeply it nests binders."""
    depth = 0 if term.op == "some" else max((_subject(arg)[1] for arg in term.args), default=0)
    symbols = frozenset(s for s in term.symbols if s.arguments or "~" in s.name)
    return symbols, depth + (term.op in BINDERS)


def bears_on(formula: Term, term: Term) -> bool:
    """Whether `formula` is about the same outcomes and members as `term`, or about none."""
    return all(
        s in term.symbols for s in formula.symbols if "~" in s.name and s.sort == Sort.OUTCOME
    )


def usable(context: Context, about: Term, wide: bool = False) -> list[Proof]:
    """The facts, with their atoms in normal form.

    Normalizing under a binder asks questions in turn. So a fact with binders is left alone unless
    the search is `wide` or `about` is on the same subject, and while another fact is worked on.
    """
    symbols, depth = _subject(about) if has_binder(about) else (frozenset(), 0)
    key = "usable", wide or (symbols, depth)
    if key in context.cache:
        settled: list[Proof] = context.cache[key]
        return settled
    found, complete = [], True
    for fact in sorted(context.facts, key=lambda f: has_binder(f.conclusion) * f.conclusion.size):
        formula = fact.conclusion
        heavy = has_binder(formula)
        if heavy and not (
            wide or (_subject(formula)[0] <= symbols and _subject(formula)[1] <= depth)
        ):
            continue
        if not context.values and all(a.op == "symbol" and not a.args for a in all_atoms(formula)):
            found.append(fact)
            continue
        home = context.home(formula) if heavy else context
        if ("fact", fact) not in home.cache and not (heavy and context.effort.nesting):
            with home.working_on(("fact", fact), None), normal.nested(context):
                home.cache["fact", fact] = in_normal_form(home, fact)
        done = home.cache.get(("fact", fact))
        complete &= done is not None
        found.append(done or fact)
    if complete:
        context.cache[key] = found
    return found


def restated(context: Context, formula: Term) -> tuple[Term, list[Proof]]:
    """The formula with its atoms in normal form, and the equations that lead there."""
    equations: list[Proof] = []
    done: dict[int, Term] = {}

    def walk(part: Term) -> Term:
        if part.op in ("and", "or", "not", "implies"):
            if id(part) not in done:
                done[id(part)] = part.with_args(tuple(map(walk, part.args)))
            return done[id(part)]
        if part.op not in ("le", "lt", "eq"):
            return part
        sides = []
        for side in part.args:
            with suppress(Stuck):
                if not normal.is_settled(context, side):
                    equations.append(normal.normal(context, side))
                    side = right(equations[-1])
            sides.append(side)
        return part.with_args(tuple(sides))

    return walk(formula), equations


def in_normal_form(context: Context, fact: Proof) -> Proof:
    formula, equations = restated(context, fact.conclusion)
    return transfer(formula, fact, *equations)


def samples(context: Context, about: Term, wide: bool = False) -> Samples:
    """Points that meet the facts. There are none when pruning is off."""
    # The points know nothing of how two values of the growth function compare.
    if not context.effort.pruning or sum(atom.op == "growth" for atom in all_atoms(about)) > 1:
        return Samples(0, {})
    conditions = tuple(fact.conclusion for fact in usable(context, about, wide))
    opaque = (a for c in (about, *conditions) for a in all_atoms(c) if a.op in context.table.bounds)
    standard = [fact for atom in dict.fromkeys(opaque) for fact in bounds_on(context, atom)]
    return points(context.effort, conditions + tuple(fact.conclusion for fact in standard))


def points(effort: Effort, conditions: tuple[Term, ...]) -> Samples:
    """The same for formulas as they are written."""
    if not effort.pruning:
        return Samples(0, {})
    if conditions not in effort.samples:
        effort.spend(limits.SAMPLES_COST + limits.SAMPLES_FACT_COST * len(conditions))
        effort.samples[conditions] = meeting(conditions, effort.spend)
    return effort.samples[conditions]


def bounds_on(context: Context, atom: Term) -> list[Proof]:
    """What is quickly known of an atom in normal form that z3 cannot look into."""
    home = context.home(atom)
    if home.is_shallow and home.parent and not home.parent.is_shallow:
        home = home.parent.home(atom).shallow()
    context = home
    key = "standard", atom
    if key not in context.cache:
        found: list[Proof] = []
        with context.working_on(key, found), context.effort.on_the_side(), suppress(Stuck, Refused):
            for attempt in context.table.bounds[atom.op](context, atom):
                with suppress(Stuck, Refused):
                    fact = in_normal_form(context, attempt())
                    found += [logic(part, fact) for part in conjuncts(fact.conclusion)]
    facts: list[Proof] = context.cache[key]
    return facts


def bounds_in(context: Context, facts: Iterable[Proof]) -> list[Proof]:
    """The standard facts of every opaque atom in these."""
    atoms = (
        atom
        for fact in facts
        for atom in all_atoms(fact.conclusion)
        if atom.op in context.table.bounds
    )
    return [fact for atom in dict.fromkeys(atoms) for fact in bounds_on(context, atom)]


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def values_of(context: Context, atom: Term) -> tuple[list[Term], Proof] | None:
    """The values that a hypothesis such as `Y == 1 or Y == -1` allows an atom."""
    for fact in usable(context, atom):
        formula = fact.conclusion
        if (
            formula.op == "or"
            and formula.args
            and all(option.op == "eq" for option in formula.args)
        ):
            values = [tidy(o.args[o.args[0] == atom]) for o in formula.args if atom in o.args]
            if len(values) == len(formula.args):
                return values, fact
    return None
