"""Goals that z3 closes from the hypotheses and from standard facts about their atoms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.prover import hypotheses, limits, normal, relaxation
from theorems.prover.algebra import (
    BINDERS,
    Factors,
    all_atoms,
    atoms_of,
    factored,
    has_binder,
    product,
    tidy,
)
from theorems.prover.context import Context
from theorems.prover.proofs import Stuck, derive, goal_of, instance, need, right, transfer
from theorems.prover.table import Premises
from theorems.terms.formulas import le, lt, nonzero
from theorems.terms.term import Term


def closes(
    context: Context,
    goal: Term,
    steps: int = limits.Z3_QUICK,
    tangents: bool = False,
    wide: bool = False,
) -> Proof | None:
    """`goal`, whose atoms are in normal form, by polynomial arithmetic."""
    if goal in context.known:
        return context.known[goal]
    for premises, groups in problems(context, goal, wide):
        if same := next((fact for fact in premises if fact.conclusion == goal), None):
            return same
        extra = [fact for group in groups for fact in group] * tangents
        if extra and relaxation.leave_room(context, [*premises, *extra], goal):
            continue
        if (extra or not tangents) and (proof := ask(context, goal, [*premises, *extra], steps)):
            return proof
    return None


def as_written(context: Context, goal: Term) -> Proof | None:
    """From facts that share its atoms, before normal forms take their likeness apart."""
    own = {atom for atom in all_atoms(goal) if atom.args}
    if not any(own.intersection(all_atoms(fact.conclusion)) for fact in context.facts):
        return None
    chosen = selections(context.facts, goal)[-1]
    basic, _ = _premises(context.shallow(), [goal, *(fact.conclusion for fact in chosen)])
    return ask(context, goal, [*chosen, *basic], limits.Z3_QUICK)


def problems(
    context: Context, goal: Term, wide: bool = False
) -> Iterator[tuple[list[Proof], list[Sequence[Proof]]]]:
    facts = hypotheses.usable(context, goal, wide)
    for chosen in selections([*facts, *hypotheses.bounds_in(context, facts if wide else ())], goal):
        basic, groups = _premises(context, [goal, *(f.conclusion for f in chosen)])
        yield [*chosen, *basic], groups


def _premises(context: Context, formulas: Sequence[Term]) -> Premises:
    found = [about(context, formulas) for about in context.table.premises]
    return [f for facts, _ in found for f in facts], [g for _, groups in found for g in groups]


def ask(context: Context, goal: Term, premises: Sequence[Proof], steps: int) -> Proof | None:
    distinct = {premise.conclusion: premise for premise in premises}
    if context.effort.follows(list(distinct), goal, steps):
        return Proof("arithmetic", goal, tuple(distinct.values()), label="leaf")
    return None


def selections(facts: Sequence[Proof], goal: Term) -> list[list[Proof]]:
    """First the facts that bring in no new function of the variables, then all connected ones."""
    own = set(all_atoms(goal))
    close, connected = set(own), set(own)

    def is_plain(atom: Term) -> bool:
        return atom in own or atom.op in ("symbol", "card") or not atom.symbols

    found = []
    for reached, allowed in ((close, is_plain), (connected, lambda _: True)):
        candidates = [f for f in facts if not own or all(map(allowed, atoms_of(f.conclusion)))]
        chosen: set[Proof] = set()
        for _ in range(limits.FACT_DISTANCE):
            for fact in candidates:
                atoms = all_atoms(fact.conclusion)
                if not own or not atoms or not reached.isdisjoint(atoms):
                    chosen.add(fact)
                    reached.update(atoms)
        found.append([fact for fact in candidates if fact in chosen])
    return found[:1] if found[0] == found[1] else found


def plausible(context: Context, goal: Term) -> bool:
    """Drawing samples costs as much as a few questions to z3, so the first few go without."""
    asked = context.cache["asked"] = context.cache.get("asked", 0) + 1
    return asked <= limits.UNSAMPLED_QUESTIONS or not hypotheses.samples(context, goal).refute(goal)


def is_hopeless(context: Context, term: Term) -> bool:
    """Whether `term` relates several sums, means or suprema of which nothing is said."""
    atoms = {atom for atom in all_atoms(term) if atom.op in BINDERS}
    if len(atoms) < 2 and not any(atom.op == "sup" for atom in atoms):
        return False
    return not any(
        atoms.intersection(all_atoms(f.conclusion)) for f in hypotheses.usable(context, term)
    )


def at_least(context: Context, term: Term, strict: bool) -> Proof | None:
    """0 <= term or 0 < term, for a term in normal form, with little effort."""
    goal = (lt if strict else le)(0, term)
    if term.op == "number":
        return derive(goal) if term.data > 0 or (term.data == 0 and not strict) else None
    if term.op == "exp":
        return derive(goal, instance("exp_positive", term.args[0]))
    found = evident_sign(context, term) if term.op in ("abs", "indicator", *BINDERS) else None
    if found and (is_strict(found) or not strict):
        return derive(goal, found, opaque=(term,))
    if goal in context.known:
        return context.known[goal]
    if is_hopeless(context, term):
        return None
    inherited = context.parent and context.parent.cache.get(("sign", goal))
    return context.once(
        ("sign", goal),
        lambda: inherited or (closes(context, goal) if plausible(context, goal) else None),
    )


def sign(context: Context, term: Term, weak: bool = True) -> tuple[int, bool, Proof] | None:
    """(s, strict, proof of 0 <= s*term) for a term in normal form. s*term is `term` or `-term`."""
    for strict in (True, False)[: 1 + weak]:
        for s, signed in ((1, term), (-1, -term)):
            if proof := at_least(context, signed, strict):
                return s, strict, proof
    return None


def by_factors(context: Context, term: Term, strict: bool) -> Proof | None:
    """0 <= term or 0 < term, for any term, by its normal form and the signs of its factors."""
    goal = (lt if strict else le)(0, term)
    if goal in context.known:
        return context.known[goal]

    def search() -> Proof | None:
        with suppress(Stuck):
            reduced = normal.normal(context, term)
            constant, factors = factored(right(reduced))
            found_signs = (
                [sign(context, f, not strict) for f, _ in factors] if len(factors) > 1 else [None]
            )
            known = [found for found in found_signs if found]
            if len(known) < len(found_signs):
                return transfer(goal, need(at_least(context, right(reduced), strict)), reduced)
            flips = sum(k for (s, _, _), (_, k) in zip(known, factors, strict=True) if s < 0)
            if (constant > 0) == (flips % 2 == 0):
                whole = normal.by_ring(context, right(reduced), product(factors, constant))
                return transfer(
                    goal,
                    of_product(context, right(whole), strict, [k[2] for k in known]),
                    reduced,
                    whole,
                )
        return None

    return context.once(("by factors", goal), search)


def of_product(context: Context, term: Term, strict: bool, found_signs: Sequence[Proof]) -> Proof:
    """The sign of a product, from those of its factors."""
    factors = factored(term)[1]
    if any(abs(k) > limits.LARGEST_POWER for _, k in factors):
        return _of_high_powers(context, term, strict, found_signs)
    divisors = [need(is_nonzero(context, factor)) for factor, k in factors if k < 0]
    opaque = tuple(factor for factor, _ in factors)
    return derive((lt if strict else le)(0, term), *found_signs, *divisors, opaque=opaque)


def _of_high_powers(context: Context, term: Term, strict: bool, signs: Sequence[Proof]) -> Proof:
    """Arithmetic takes a high power for an unknown, so even powers are set apart as a square."""
    constant, factors = factored(term)
    halves = [(factor, int(k / 2)) for factor, k in factors if abs(k) > 1]
    odd = [(factor, 1 if k > 0 else -1) for factor, k in factors if k % 2]
    root, rest = product(halves), product(odd, constant)
    facts = [
        normal.by_ring(context, term, root**2 * rest),
        of_product(context, rest, strict, signs),
    ]
    facts += [need(is_nonzero(context, root))] if strict else []
    return Proof("arithmetic", goal_of(term, strict), tuple(facts), (term, root, rest))


def is_nonzero(context: Context, term: Term) -> Proof | None:
    goal = nonzero(term)
    if goal in context.known:
        return context.known[goal]

    def search() -> Proof | None:
        match term:
            case Term("number", _, value):
                return derive(goal) if value else None
            case Term("exp", (x,)):
                return derive(goal, instance("exp_positive", x))
            case Term("mul" | "neg" | "div", parts):
                return derive(goal, *(need(is_nonzero(context, p)) for p in parts), opaque=parts)
            case Term("pow", (base, Term("number", _, k))) if (
                k.denominator == 1 and 0 < k <= limits.LARGEST_POWER
            ):
                return derive(goal, need(is_nonzero(context, base)), opaque=(base,))
            case Term("pow", (base, Term("number", _, k))) if is_algebraic(term) and k > 0:
                parts = base ** (k // 2), base ** (k - k // 2)
                split = normal.by_ring(context, term, parts[0] * parts[1])
                halves = (need(is_nonzero(context, part)) for part in parts)
                return Proof("arithmetic", goal, (split, *halves), parts)
        reduced = normal.normal(context, term)
        constant, factors = factored(right(reduced))
        if [k for _, k in factors] == [1] or any(abs(k) > limits.LARGEST_POWER for _, k in factors):
            return transfer(goal, need(closes(context, nonzero(right(reduced)))), reduced)
        whole = normal.by_ring(context, right(reduced), product(factors, constant))
        return transfer(goal, need(is_nonzero(context, right(whole))), reduced, whole)

    def guarded() -> Proof | None:
        with suppress(Stuck):
            return search()
        return None

    inherited = context.parent and context.parent.cache.get(("nonzero", term))
    return context.once(("nonzero", term), lambda: inherited or guarded())


def is_strict(proof: Proof) -> bool:
    return proof.conclusion.op == "lt"


def evident_sign(context: Context, term: Term) -> Proof | None:
    """0 < term, or else 0 <= term."""

    def search() -> Proof | None:
        context.effort.spend(limits.GOAL_COST)
        if by_shape := context.table.signs.get(term.op):
            with suppress(Stuck):
                return by_shape(context, term)
        if has_binder(term):
            return None
        weak = by_factors(context, term, False)
        return weak and (by_factors(context, term, True) or weak)

    return context.once(("evident sign", term), search)


def signed_factors(context: Context, x: Term, weak: bool) -> tuple[Fraction, Factors, Factors]:
    """x as a constant, factors known to be positive (or nonnegative), and the other factors."""
    constant, factors = factored(x)
    known, others = [], []
    for factor, k in factors:
        if found := sign(context, factor, weak):
            known.append((factor if found[0] > 0 else tidy(-factor), k))
            constant *= found[0] ** abs(k)
        else:
            others.append((factor, k))
    return constant, known, others
