"""Inequalities with sums, products, means or suprema in them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from theorems.kernel import Proof, Refused
from theorems.prover import binders, goals, hypotheses, inequalities, limits, normal
from theorems.prover.algebra import BINDERS, all_atoms, has_binder, put
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, right, transfer
from theorems.prover.table import Method, Stage, Table
from theorems.terms.term import ZERO, Symbol, Term


def _with_binders(context: Context, goal: Term, depth: int) -> Proof | None:
    """The binders are taken as they are written, which is cheap, and in normal form."""
    if context.is_shallow:
        return _as_written(context, goal, depth)
    informed = goals.prepared(context, Stage.BINDER, goal.args[1])
    shares = [share * depth for share in limits.BINDER_SHARES if depth]
    return goals.race(informed, Stage.BINDER, goal, depth, shares or limits.QUICK_BINDER_SHARES)


def _as_written(context: Context, goal: Term, depth: int) -> Proof | None:
    return inequalities.of_reals(context.shallow(), goal.args[1], goal.op == "lt", depth, True)


def _in_normal_form(context: Context, goal: Term, depth: int) -> Proof | None:
    return inequalities.of_reals(context, goal.args[1], goal.op == "lt", depth, depth > 0)


def _by_bodies(context: Context, goal: Term, depth: int, is_written: bool = False) -> Proof | None:
    """Split on a condition if there is one, and else look inside the binders."""
    term, where = goal.args[1], context.shallow() if is_written else context
    reduced = normal.normal(where, term)
    form = right(reduced)
    if not is_written and form == right(normal.normal(context.shallow(), term)):
        return goals.first_of(context, Stage.NORMAL_BODY, goal, depth)
    if (split := next(goals.splits(where, form), None)) is not None:
        return goals.by_cases(context, goal, split, partial(goals.prove, goal=goal, depth=depth))
    stage = Stage.BODY | (Stage.WRITTEN_BODY if is_written else Stage.NORMAL_BODY)
    proof = goals.race(context, stage, goal.with_args((ZERO, form)), depth, favors=is_written)
    return proof and transfer(goal, proof, reduced)


def _with_facts(
    context: Context, facts: list[Proof], term: Term, strict: bool, depth: int
) -> Proof | None:
    if all(fact.conclusion in context.known for fact in facts):
        return None
    return inequalities.by_numbers(context.knowing(facts), term, strict, depth)


def _by_likeness(context: Context, goal: Term, depth: int) -> Proof | None:
    """A fact often speaks of a mean that is the goal's, written in another way."""
    return _compared(context, goal.args[1], goal.op == "lt", depth, only_facts=True)


def _by_comparison(context: Context, goal: Term, depth: int) -> Proof | None:
    return _compared(context, goal.args[1], goal.op == "lt", depth - 1, only_facts=False)


def _compared(
    context: Context, term: Term, strict: bool, depth: int, only_facts: bool
) -> Proof | None:
    """Compare the goal's atoms with each other and with those of the facts, body by body."""
    own = [atom for atom in all_atoms(term) if atom.op in BINDERS]
    relations = [
        f.conclusion for f in reversed(context.facts) if f.conclusion.op in ("le", "lt", "eq")
    ]
    others = [atom for formula in relations for atom in all_atoms(formula) if atom.op in BINDERS]
    atoms = list(dict.fromkeys([*own, *others]))[: limits.COMPARED_ATOMS]
    effects = {atom: _effects(context, term, atom) for atom in own}
    facts = [] if only_facts else list(_congruences(context, term, depth))
    for small, large in permutations(atoms, 2):
        helps = -1 in effects.get(small, {-1}) and 1 in effects.get(large, {1})
        pair = context.table.alias(small), context.table.alias(large)
        is_own = (small in own) + (large in own)
        if only_facts and (is_own > 1 or (small in others and large in others)):
            continue
        if helps and small.op == large.op and is_own and (is_own > 1 or _are_alike(*pair)):
            with suppress(Stuck, Refused):
                if proof := context.once(
                    ("compared", *pair, depth),
                    partial(context.table.comparisons[small.op], context, *pair, depth),
                ):
                    facts.append(proof)
                    if proof := _with_facts(context, facts, term, strict, 0):
                        return proof
    return _with_facts(context, facts, term, strict, depth)


def _congruences(context: Context, term: Term, depth: int) -> Iterator[Proof]:
    """One function takes equal values at two expressions for the same mean."""
    applied = [atom for atom in all_atoms(term) if atom.op == "symbol" and has_binder(atom)]
    for first, second in combinations(applied[: limits.COMPARED_CALLS], 2):
        with suppress(Stuck):
            yield goals.by_rule(context, "congruence", first, second, depth=depth + 1)


def _effects(context: Context, term: Term, atom: Term) -> set[int]:
    """The ways in which the goal is seen to move as one atom grows."""
    points = hypotheses.samples(context.shallow(), term)
    value, step = points.values(atom)[0], Symbol("moved~0")()
    moved = points.at(step, value + 1e-3 * (1 + abs(value)))
    ways = zip((1, -1), moved.signs(put(term, atom, step) - term), strict=True)
    return {way for way, seen in ways if seen.any()} or {1, -1}


def _are_alike(first: Term, second: Term) -> bool:
    """Whether one atom's functions, variables and outcomes are among the other's."""
    a, b = ({s for s in t.symbols if s.arguments or "~" in s.name} for t in (first, second))
    return a <= b or b <= a


def _is_cheap(context: Context, goal: Term) -> bool:
    return binders.is_cheap(goal.args[1])


_STAGE, _BY_WRITTEN_BODIES = Stage.BINDER, partial(_by_bodies, is_written=True)
TABLE = Table(
    [
        Method(
            "binders",
            Stage.RELATION,
            50,
            _with_binders,
            ("le", "lt"),
            binders.occur_in,
            is_final=True,
        ),
        Method("binders as numbers", _STAGE, 10, _as_written),
        Method("likeness to a fact", _STAGE, 20, _by_likeness, least_depth=1),
        Method(
            "written bodies",
            _STAGE,
            30,
            _BY_WRITTEN_BODIES,
            least_depth=1,
            is_favored=lambda *_: True,
        ),
        Method("normal binders as numbers", _STAGE, 40, _in_normal_form, fits=_is_cheap),
        Method(
            "normal binders as numbers",
            _STAGE,
            40,
            _in_normal_form,
            fits=lambda *at: not _is_cheap(*at),
            least_depth=1,
        ),
        Method("normal bodies", _STAGE, 50, _by_bodies, least_depth=1),
        Method("comparison", _STAGE, 60, _by_comparison, least_depth=2),
        Method("impossible cases", Stage.BODY, 50, inequalities.by_contradiction),
    ]
)
