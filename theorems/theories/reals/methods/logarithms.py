"""exp and log: taking logarithms, tangents, and subtracting a multiple of a hypothesis."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import permutations

from theorems.kernel import Proof
from theorems.prover import arithmetic, goals, hypotheses, inequalities, limits, normal, relaxation
from theorems.prover.algebra import all_atoms, atoms_of, has_binder, product, quotient, total
from theorems.prover.context import Context
from theorems.prover.proofs import derive, instance, need, right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import lt
from theorems.terms.functions import is_integer
from theorems.terms.term import ZERO, Symbol, Term, make


def _sides(term: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to write `term` as a sum of two, where a power of one exp multiplies the first."""
    q = quotient(term)
    for atom in q.names:
        powers = q.powers_of(atom)
        if atom.op == "exp" and atom.symbols and len(powers) == 2:
            part = product([(q.expanded(powers[max(powers)]), 1), (atom, max(powers))])
            yield part, product([(q.expanded(powers[min(powers)]), 1), (atom, min(powers))])
    monomials = q.monomials(q.top)
    if sum(atom.op == "exp" for atom in q.names) > 1:
        yield tuple(
            total(product(f, c) for c, f in monomials if (c > 0) == s) for s in (True, False)
        )  # type: ignore[misc]


def _weight(term: Term) -> tuple[int, int]:
    exps = [atom for atom in all_atoms(term) if atom.op == "exp" and atom.symbols]
    return sum(atom.size for atom in exps), term.size


def _by_logarithms(context: Context, goal: Term, depth: int) -> Proof | None:
    term, strict = goal.args[1], goal.op == "lt"
    points = hypotheses.samples(context, term)
    options = []
    for first, second in _sides(term):
        for large, small in ((first, -second), (second, -first)):
            if (
                small == ZERO
                or points.signs(large)[1].any()
                or (points.size and not points.signs(small)[0].any())
            ):
                continue
            if not goals.quickly(context, lt(0, small)):
                if points.signs(small)[1].any() or len(atoms_of(term)) < 3:
                    options.append(((1 << 30, 0), large, small))
            elif goals.quickly(context, lt(0, large)):
                gap = right(normal.normal(context, make("log", large) - make("log", small)))
                options.append((_weight(gap), large, small))
    best = dict(sorted(((w, pair) for w, *pair in options), key=lambda option: option[0])[:2])
    for weight, (large, small) in best.items():
        # Logarithms that remove every exp cost no depth.
        inner = depth - (weight[0] > 0)

        def compare(
            case: Context, large: Term = large, small: Term = small, inner: int = inner
        ) -> Proof | None:
            if not (positive := goals.quickly(case, lt(0, small))):
                return goals.quickly(case, goal)
            also = need(goals.quickly(case, lt(0, large)))
            gap = make("log", large) - make("log", small)
            logs = inequalities.at_least(case, gap, strict, inner)
            parts = normal.by_ring(case, term, large - small)
            order = instance("log_increasing", large, small, given=[also])
            hidden = term, large, small
            return logs and derive(
                goal, logs, order, positive, parts, opaque=hidden, label="logarithms"
            )

        known = goals.quickly(context, lt(0, small))
        if (
            proof := compare(context)
            if known
            else goals.by_cases(context, goal, lt(0, small), compare)
        ):
            return proof
    return None


def _has_no_binomial(context: Context, goal: Term) -> bool:
    """One is first written by factorials, which would lead to the same goal."""
    return not any(a.op == "binomial" and all(map(is_integer, a.args)) for a in atoms_of(goal))


def _by_exponentials(context: Context, goal: Term, depth: int) -> Proof | None:
    """A combination of logs with constant coefficients is the log of an algebraic term."""
    term, strict = goal.args[1], goal.op == "lt"
    q = quotient(term)
    shapes = [[(atom.op, k) for atom, k in factors] for _, factors in q.monomials(q.top)]
    if any(shape != [("log", 1)] for shape in shapes):
        return None
    proof = inequalities.at_least(context, make("exp", term) - 1, strict, depth - 1)
    facts = instance("exp_increasing", term, 0), instance("compute", make("exp", 0))
    return proof and derive(goal, proof, *facts, opaque=(term,))


def _by_hypothesis(context: Context, goal: Term, depth: int) -> Proof | None:
    """A hypothesis can be forgotten if the goal exceeds a multiple of it everywhere."""
    term, strict = goal.args[1], goal.op == "lt"
    for fact in hypotheses.usable(context, term) if depth > 1 else ():
        formula = fact.conclusion
        if formula.op not in ("le", "lt") or not any(
            a.op in ("exp", "log") and a.symbols for a in all_atoms(formula)
        ):
            continue
        slack = formula.args[1] - formula.args[0]
        if not slack.symbols <= term.symbols:
            continue
        rest = context.forgetting(partial(_is_transcendental_in, slack.symbols))
        for share in (Fraction(1), Fraction(1, 2), Fraction(2), Fraction(1, 4)):
            if proof := inequalities.at_least(rest, term - share * slack, strict, depth - 1):
                return derive(goal, proof, fact, opaque=(term, *formula.args), label="hypothesis")
    return None


def _is_transcendental_in(symbols: frozenset[Symbol], formula: Term) -> bool:
    return formula.symbols == symbols and any(atom.args for atom in all_atoms(formula))


def _by_one_tangent(context: Context, goal: Term, depth: int) -> Proof | None:
    """All the tangents at once can be too much for z3 where a single one is enough."""
    term = goal.args[1]
    q = quotient(term)
    if any(sum(k for a, k in factors if a.args) > 1 for _, factors in q.monomials(q.top)):
        return None
    premises, groups = next(arithmetic.problems(context, goal))
    if relaxation.leave_room(
        context, [fact for facts in (premises, *groups) for fact in facts], goal
    ):
        return None
    attempts = (
        arithmetic.ask(context, goal, [*premises, *group], 2 * limits.Z3_QUICK)
        for group in groups[: limits.SINGLE_TANGENTS]
    )
    return next(filter(None, attempts), None)


def _are_exps(context: Context, goal: Term) -> bool:
    return all(side.op == "exp" for side in goal.args)


def _by_exponents(context: Context, goal: Term, depth: int) -> Proof:
    exponents = tuple(side.args[0] for side in goal.args)
    inner = need(goals.prove(context, goal.with_args(exponents), depth))
    order = [instance("exp_increasing", *pair) for pair in permutations(exponents)]
    return derive(goal, inner, *order, opaque=exponents)


def _is_mixture(context: Context, goal: Term) -> bool:
    """A sum of exps against one exp, as in a bound on a moment generating function."""
    small, large = goal.args
    is_sum = small.op == "add" and sum(a.op == "exp" for a in atoms_of(small)) > 1
    return is_sum and large.op == "exp" and not has_binder(goal)


def _by_log_of_sum(context: Context, goal: Term, depth: int) -> Proof:
    small, large = goal.args
    positive = need(goals.quickly(context, lt(0, small)))
    logs = goal.with_args((make("log", small), *large.args))
    inner = need(goals.prove(context, logs, depth))
    order = instance("log_increasing", large, small, given=[instance("exp_positive", *large.args)])
    facts = order, positive, instance("log_of_exp", *large.args)
    return derive(goal, inner, *facts, opaque=(small, *large.args), label="logarithms")


TABLE = Table(
    [
        Method("log of a sum", Stage.RELATION, 25, _by_log_of_sum, ("le", "lt"), _is_mixture, 1),
        Method(
            "exponents", Stage.RELATION, 24, _by_exponents, ("le", "lt"), _are_exps, least_depth=1
        ),
        Method("exponentials", Stage.REAL, 20, _by_exponentials),
        Method("logarithms", Stage.REAL, 40, _by_logarithms, fits=_has_no_binomial),
        Method("one tangent", Stage.REAL, 60, _by_one_tangent),
        Method("multiple of a hypothesis", Stage.REAL, 80, _by_hypothesis),
    ]
)
