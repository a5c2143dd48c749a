"""Where the sides of a relation meet, as terms in the other variables.

A root is only a place to look: it may be spurious or have no value, and some are missed.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, zip_longest

from theorems.evaluation.floats import compile_float
from theorems.refuter.scalar.simplest import meant, rounded
from theorems.terms.functions import functions
from theorems.terms.operators import Trait, having
from theorems.terms.term import ONE, RELATIONS, ZERO, Symbol, Term, make, number

_STEPS = sorted({k / 8 for k in range(1, 81)} | {2 ** (k / 2) for k in range(-40, 61)})
_GRID = [*(-x for x in reversed(_STEPS)), 0.0, *_STEPS]


def _plus(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return number(a.data + b.data)
    return b if a == ZERO else a if b == ZERO else a + b


def _times(a: Term, b: Term) -> Term:
    if a.op == b.op == "number":
        return number(a.data * b.data)
    return ZERO if ZERO in (a, b) else b if a == ONE else a if b == ONE else a * b


def _over(a: Term, b: Term) -> Term:
    return _times(number(1 / b.data), a) if b.op == "number" and b.data else a / b


def _sum(p: list[Term], q: list[Term]) -> list[Term]:
    return [_plus(a, b) for a, b in zip_longest(p, q, fillvalue=ZERO)]


@lru_cache(maxsize=4096)
def coefficients(term: Term, x: Symbol) -> list[Term] | None:
    """`term` as a polynomial in x of degree at most 2, the constant first."""
    if x not in term.symbols:
        return [term]
    match term:
        case Term("symbol"):
            return [ZERO, ONE]
        case Term("neg", (inner,)):
            return coefficients(number(-1) * inner, x)
        case Term("pow", (base, Term("number", _, 2))):
            return coefficients(base * base, x)
        case Term("div", (top, bottom)) if x not in bottom.symbols:
            found = coefficients(top, x)
            return found and [_over(c, bottom) for c in found]
        case Term("add" | "mul", args):
            total = [ZERO if term.op == "add" else ONE]
            for arg in args:
                if (part := coefficients(arg, x)) is None:
                    return None
                if term.op == "add":
                    total = _sum(total, part)
                    continue
                before, total = total, []
                for degree, c in enumerate(part):
                    total = _sum(total, [ZERO] * degree + [_times(c, b) for b in before])
            return total if len(total) <= 3 else None
    return None


def solve(term: Term, target: Term, x: Symbol, ways: int = 16) -> list[Term]:
    """Values of x at which `term` equals `target`. Each `abs` or power on the way doubles them, so
    only so many `ways` are followed."""
    if x in target.symbols:
        term, target = (term - target, ZERO) if x in term.symbols else (target, term)
    inside = [arg for arg in term.args if x in arg.symbols]
    others = tuple(arg for arg in term.args if x not in arg.symbols)
    if target == ZERO and term.op in ("mul", "div"):
        return [root for factor in inside for root in solve(factor, ZERO, x, ways)]
    match coefficients(term - target, x):
        case [c, b] | [c, b, Term("number", _, 0)]:
            return [_over(_times(number(-1), c), b)]
        case [c, b, a] if len(inside) > 1:
            spread = make("sqrt", b * b - 4 * a * c)
            return [(spread - b) / (2 * a), (-spread - b) / (2 * a)]
    if term.op in having(Trait.SELECTS):
        return [root for arg in inside for root in solve(arg, target, x, ways)]
    if len(inside) != 1:
        if term.op != "div":
            return []
        return solve(term.args[0] - target * term.args[1], ZERO, x, ways)
    first = inside[0] is term.args[0]
    match term.op:
        case "add":
            targets = [target - Term("add", others)]
        case "mul":
            targets = [target / Term("mul", others)]
        case "div":
            targets = [target * others[0] if first else others[0] / target]
        case "pow" if first:
            size = make("abs", target) ** (1 / others[0])
            targets = [size, -size]
        case "pow":
            targets = [make("log", target) / make("log", others[0])]
        case _:
            targets = [*functions()[term.op].inverses(target)] if term.op in functions() else []
    share = max(1, ways // max(1, len(targets)))
    return [root for value in targets[:ways] for root in solve(inside[0], value, x, share)]


def bisected(term: Term, x: Symbol) -> list[Term]:
    """A few of the sign changes nearest 0 of a term in x alone, as rationals close to them."""
    value = compile_float(term, [x])
    samples = [(point, value([point])) for point in _GRID]
    brackets = [
        (low, high, below)
        for (low, below), (high, above) in pairwise(samples)
        if below * above < 0 or (below == 0) != (above == 0)
    ]
    roots = []
    for low, high, below in sorted(brackets, key=lambda bracket: abs(bracket[0]))[:8]:
        for _ in range(60):
            middle = (low + high) / 2
            there = value([middle])
            same = there * below > 0 or there == below
            low, high = (middle, high) if same else (low, middle)
        roots.append(number(meant(rounded(high, max(8 * math.ulp(high), 1e-18)))))
    return roots


def edges(term: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs of terms at whose meeting `term` may jump, bend, or lose its value."""
    for part in term.subterms():
        if part.loose:
            continue
        match part:
            case Term("lt", (_, Term("oo"))):
                pass
            case Term(op, (left, right)) if op in RELATIONS:
                yield left, right
            case Term(op, args) if op in functions():
                yield from functions()[op].edges(*args)
