"""Written powers and products that are better not multiplied out."""

from functools import partial
from itertools import permutations

from theorems.kernel import Proof
from theorems.kernel.equality import is_algebraic
from theorems.prover import goals, hypotheses, limits, normal
from theorems.prover.algebra import Factors, all_atoms, has_binder
from theorems.prover.context import Context
from theorems.prover.memory import remembered
from theorems.prover.proofs import chain, derive, instance, need, rewritten, right, transfer
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import eq, le, lt
from theorems.terms.term import ZERO, Term, make, number


def _exponent(term: Term) -> int:
    """That of a power with a written integer, or else 0."""
    is_written = term.op == "pow" and term.args[1].op == "number"
    return int(term.args[1].data) if is_written and term.args[1].data.denominator == 1 else 0


@remembered
def _large_powers(term: Term) -> list[Term]:
    if abs(_exponent(term)) > limits.EXPANDED_POWER and term.symbols:
        return [term]
    is_open = is_algebraic(term) or term.op in ("le", "lt")
    return [power for arg in term.args if is_open for power in _large_powers(arg)]


def _without_exponent(context: Context, power: Term) -> Proof | None:
    """The power by exp and log, or as 0, if the sign of its base is known."""
    base, k = power.args
    if positive := goals.quickly(context, lt(0, base)):
        return instance("power_by_exp", base, k, given=[positive])
    if k.data > 0 and (zero := goals.by_arithmetic(context, eq(base, 0))):
        return chain(rewritten(power, zero), instance("compute", ZERO**k))
    if positive := goals.quickly(context, lt(0, -base)):
        sign = number((-1) ** (k.data % 2))
        by_exp = instance("power_by_exp", -base, k, given=[positive])
        flipped = normal.by_ring(context, power, sign * (-base) ** k)
        return chain(flipped, rewritten(right(flipped), by_exp))
    return None


def _replaced(term: Term, equations: dict[Term, Proof]) -> Proof:
    inner = (_replaced(arg, equations) for arg in term.args if _large_powers(arg))
    return equations.get(term) or rewritten(term, *inner)


def _by_large_powers(context: Context, goal: Term, depth: int) -> Proof | None:
    """b^k is exp(k*log(b)), as it is for a k that is not written out."""
    equations = {}
    for power in dict.fromkeys(_large_powers(goal)):
        if not (equation := _without_exponent(context, power)):
            base, again = power.args[0], partial(_by_large_powers, goal=goal, depth=depth)
            cuts = (c for c in (lt(0, base), eq(base, 0)) if Term("not", (c,)) not in context.known)
            cut = next(cuts, None)
            return None if cut is None else goals.by_cases(context, goal, cut, again)
        equations[power] = equation
    sides = [_replaced(side, equations) for side in goal.args]
    proof = goals.deepening(context, goal.with_args(tuple(map(right, sides))), depth)
    return proof and transfer(goal, proof, *sides)


def _has_large_powers(context: Context, goal: Term) -> bool:
    return bool(_large_powers(goal)) and not has_binder(goal)


def _factors(term: Term, k: int = 1) -> Factors:
    """As they are written."""
    if term.op in ("mul", "div"):
        signs = [1] * len(term.args) if term.op == "mul" else [1, -1]
        return [f for arg, s in zip(term.args, signs, strict=True) for f in _factors(arg, s * k)]
    return _factors(term.args[0], k * _exponent(term)) if _exponent(term) else [(term, k)]


def _by_logarithms(context: Context, goal: Term, depth: int) -> Proof:
    """Between products of powers of positive terms, which keep their form under the log."""
    facts, sums = [], []
    for side in goal.args:
        factors = _factors(side)
        signs = [need(goals.quickly(context, lt(0, base))) for base, _ in factors]
        equal = normal.by_ring(context, side, make("mul", *(u**k for u, k in factors)))
        pairs = (term for base, k in factors for term in (k, base))
        logs = instance("log_of_product", side, *pairs, given=[equal, *signs])
        facts += [logs, need(goals.quickly(context, lt(0, side)))]
        sums.append(right(logs))
    proof = need(goals.quickly(context, goal.with_args(tuple(sums))))
    order = instance("log_increasing", *goal.args[::-1])
    return derive(goal, proof, order, *facts, opaque=goal.args, label="logarithms")


def _are_powers(context: Context, goal: Term) -> bool:
    sides = [[abs(k) for base, k in _factors(side) if base.op == "add"] for side in goal.args]
    return all(sides) and 2 < max(map(max, sides)) <= limits.LARGEST_POWER and not has_binder(goal)


def _paired_factors(context: Context, goal: Term) -> list[Term]:
    """Inequalities between the factors of two products, that hold at the sample points."""
    if {side.op for side in goal.args} != {"mul"} or has_binder(goal):
        return []
    small, large = map(_multiplied, goal.args)
    hard = [a for a in all_atoms(goal) if a.op in _GROWING and a.symbols]
    if len(small) != len(large) or len(small) > limits.PAIRED_FACTORS or len(hard) < 3:
        return []
    points = hypotheses.samples(context, goal)
    for order in permutations(large) if points.size else ():
        pairs = list(map(le, small, order))
        if not any(points.refute(pair) or points.refute(le(0, pair.args[0])) for pair in pairs):
            return pairs
    return []


def _multiplied(term: Term) -> list[Term]:
    return [f for arg in term.args for f in _multiplied(arg)] if term.op == "mul" else [term]


def _by_factors(context: Context, goal: Term, depth: int) -> Proof:
    """Inequalities between nonnegative terms can be multiplied."""
    pairs = _paired_factors(context, goal)
    proof, *others = (need(goals.deepening(context, pair, depth + 1)) for pair in pairs)
    for other in others:
        (a, b), (c, d) = proof.conclusion.args, other.conclusion.args
        signs = (need(goals.deepening(context, le(0, factor), depth)) for factor in (a, c))
        proof = derive(le(a * c, b * d), proof, other, *signs, opaque=(a, b, c, d))
    hidden = tuple(side for pair in pairs for side in pair.args)
    return derive(goal, proof, opaque=hidden, label="factor by factor")


def _are_roots(_: Context, goal: Term) -> bool:
    return all(side.op == "sqrt" for side in goal.args) and not has_binder(goal)


def _under_roots(context: Context, goal: Term, depth: int) -> Proof | None:
    """The normal form would split each root into those of its factors."""
    squares = tuple(side.args[0] for side in goal.args)

    def attempt() -> Proof:
        roots = [goals.by_rule(context, "square_root", square) for square in squares]
        inside = need(goals.deepening(context, goal.with_args(squares), depth))
        return derive(goal, inside, *roots, opaque=squares)

    return context.effort.race([attempt], limits.FIRST_SHARE)


_GROWING = ("exp", "log", "pow", "binomial", "factorial")
_STAGE, _ORDER = Stage.RELATION, ("le", "lt")
TABLE = Table(
    [
        Method("logs of powers", _STAGE, 17, _by_logarithms, _ORDER, _are_powers, least_depth=1),
        Method("large powers", _STAGE, 18, _by_large_powers, _ORDER, _has_large_powers, 1),
        Method("under the roots", _STAGE, 28, _under_roots, _ORDER, _are_roots, 1),
        Method("factor by factor", _STAGE, 28, _by_factors, ("le",), _paired_factors, 1),
    ]
)
