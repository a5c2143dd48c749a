"""Laws of terms that read an outcome only through sums over independent draws."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, product, starmap
from math import prod
from typing import TYPE_CHECKING

from flint import arb, fmpq, fmpz, fmpz_mpoly_ctx

from theorems import numbers
from theorems.evaluation import sets
from theorems.evaluation.shapes import (
    Scope,
    is_read,
    loose,
    offset_from,
    reads_only_at,
    remembered,
    values_read,
    without_constants,
)
from theorems.evaluation.space import Draw, Outcome
from theorems.evaluation.truth import Truth
from theorems.numbers import ONE, ZERO, Real, Undecided, Undefined
from theorems.terms.term import Term
from theorems.theories.probability import AVERAGES, binomial
from theorems.theories.probability.symmetry import multisets, same_at_every_index
from theorems.theories.sums import AGGREGATES

if TYPE_CHECKING:
    from theorems.evaluation.exact import Evaluator

Key = tuple[Term, Scope]
# Subterms that summarize an outcome, each with the scope that it stands in.
Statistics = dict[Key, Scope]
Vector = tuple[fmpq, ...]
Read = tuple[str, Term]
_MOST_STATISTICS = 48
# A binomial law whose weights have more bits than this is computed in balls.
_EXACT_BINOMIAL_BITS = 4000
_EXACT_MEAN_TRIALS = 300


def statistics(
    evaluator: Evaluator,
    term: Term,
    scope: Scope,
    outcome: int,
    wanted: Callable[[Term, int], bool],
) -> Statistics | None:
    """The `wanted` subterms, if `term` reads the outcome through them alone."""
    found: Statistics = {}
    try:
        return found if _collect(evaluator, wanted, found, term, scope, outcome) and found else None
    except (Undefined, Undecided):
        return None


def _collect(
    evaluator: Evaluator,
    wanted: Callable[[Term, int], bool],
    found: Statistics,
    node: Term,
    scope: Scope,
    outcome: int,
) -> bool:
    if outcome not in loose(node):
        return True
    evaluator.spend(1)
    if wanted(node, outcome):
        read = values_read(node, scope)
        if not all(isinstance(value, fmpq) or value is scope[outcome] for value in read):
            return False
        found[node, numbers.key(read)] = scope
        return len(found) <= _MOST_STATISTICS
    if node.op in AGGREGATES or node.op == "forall":
        domain, body = node.args[0], node.args[1].args[0]
        if domain.op == "reals" and (cuts := sets.thresholds(evaluator, body)):
            inner = ((cut, *scope) for cut in cuts)
            return all(_collect(evaluator, wanted, found, body, at, outcome + 1) for at in inner)
        return (
            domain.op in ("range", "symbol")
            and outcome not in loose(domain)
            and sets.size(evaluator, domain, scope) <= _MOST_STATISTICS
            and all(
                _collect(evaluator, wanted, found, body, (element, *scope), outcome + 1)
                for element in sets.elements(evaluator, domain, scope)
            )
        )
    opaque = node.op in ("bound", "lambda") or node.op in AVERAGES
    return not opaque and all(
        _collect(evaluator, wanted, found, arg, scope, outcome) for arg in node.args
    )


def summarize(outcome: Outcome, found: Statistics, values: tuple[Real, ...]) -> None:
    outcome.atoms, outcome.summarized = {}, True
    outcome.known = dict(zip(found, values, strict=True))


def is_sum(term: Term, outcome: int, op: str = "sum") -> bool:
    return (
        term.op == op
        and term.args[0].op == "range"
        and outcome not in loose(term.args[0])
        and reads_only_at(term.args[1].args[0], outcome + 1, 0)
    )


@dataclass
class Summands:
    """The law of what one index adds to each sum, and how many indices have that law."""

    law: list[tuple[fmpq, tuple[Real, ...]]]
    count: int

    def merged(self) -> dict[Vector, fmpq] | None:
        weights: dict[Vector, fmpq] = defaultdict(fmpq)
        for weight, values in self.law:
            exact = tuple(value for value in values if isinstance(value, fmpq))
            if len(exact) < len(values):
                return None
            weights[exact] += weight
        return weights


def summands(evaluator: Evaluator, found: Statistics, outcome: Outcome) -> list[Summands] | None:
    """None if two indices share a draw, or if a summand may have no value."""
    try:
        return _summands(evaluator, found, outcome)
    except (Undefined, Undecided):
        # A lazy `if` or an `or` may never need that summand.
        return None


def _summands(evaluator: Evaluator, found: Statistics, outcome: Outcome) -> list[Summands] | None:
    parts = [
        (term.args[0], term.args[1].args[0], scope, evaluator.integers(term.args[0], scope))
        for (term, _), scope in found.items()
    ]

    def at(index: int) -> tuple[list[tuple[fmpq, tuple[Real, ...]]], set[Draw]]:
        def values(_: Outcome) -> tuple[Real, ...]:
            return tuple(
                evaluator.real(body, (fmpq(index), *scope)) if index in indices else ZERO
                for _, body, scope, indices in parts
            )

        law, draws = [], set[Draw]()
        for entry in evaluator.space.enumerate(values, outcome):
            law.append(entry)
            draws.update(outcome.atoms)
        return law, draws

    first = parts[0][3]
    if first and all(
        indices == first and same_at_every_index(evaluator, domain, body, scope.index(outcome) + 1)
        for domain, body, scope, indices in parts
    ):
        return [Summands(at(first.start)[0], first.stop - first.start)]
    if runs := _runs(evaluator, [(body, indices) for _, body, _, indices in parts]):
        return [Summands(at(run.start)[0], run.stop - run.start) for run in runs]
    evaluator.spend(sum(max(0, indices.stop - indices.start) for *_, indices in parts))
    groups, used = [], set[Draw]()
    for index in sorted({index for *_, indices in parts for index in indices}):
        law, draws = at(index)
        if used & draws:
            return None
        used |= draws
        groups.append(Summands(law, 1))
    return groups


@remembered
def _shifted_reads(term: Term, index: int, is_averaged: bool = False) -> frozenset[Read] | None:
    """The name and the offset of each X[c + i], if i serves for nothing else.

    A mean that has one may read no other draw, which at some i could be the same.
    """
    if is_read(term):
        offset = offset_from(term.args[0], index) if term.args[1:] else None
        return None if offset is None else frozenset([(term.data.name, offset)])
    if index not in loose(term):
        is_fixed = not is_averaged or not any(symbol.is_random for symbol in term.symbols)
        return frozenset() if is_fixed else None
    inner, is_averaged = index + (term.op == "lambda"), is_averaged or term.op in AVERAGES
    parts = [_shifted_reads(arg, inner, is_averaged) for arg in term.args]
    if term.op == "bound" or None in parts:
        return None
    return frozenset(read for part in parts for read in part or ())


def _runs(evaluator: Evaluator, parts: list[tuple[Term, range]]) -> list[range] | None:
    """Runs of indices with one law, if each index reads draws of its own from whole samples."""
    ends = sorted({end for _, indices in parts if indices for end in (indices.start, indices.stop)})
    runs, used = list(starmap(range, pairwise(ends))), set[tuple[int, int, int, int]]()
    for body, indices in parts:
        reads = _shifted_reads(without_constants(body, evaluator.constant_tables), 0)
        if reads is None:
            return None
        for (name, offset), run in product(reads, (run for run in runs if run.start in indices)):
            place, declared = evaluator.space.sample_of(name), evaluator.space.indices[name]
            shift = numbers.integer(evaluator.real(offset))
            start, stop = run.start + shift, run.stop + shift
            if not (place and declared and start in declared and stop - 1 in declared):
                return None
            used.add((place[0], start, stop, shift))
    overlap = any(a[0] == b[0] and b[1] < a[2] for a, b in pairwise(sorted(used)))
    return None if overlap else runs


def convolution(
    evaluator: Evaluator, groups: list[Summands], width: int
) -> list[tuple[fmpq, Vector]] | None:
    """The law of the sums in order, with weights up to a common factor: a polynomial's terms."""
    laws = [(law, group.count) for group in groups if (law := group.merged())]
    if len(laws) < len(groups):
        return None
    lows = [[min(v[j] for v in law) for j in range(width)] for law, _ in laws]
    offsets, steps = [ZERO] * width, [ZERO] * width
    for (law, count), low in zip(laws, lows, strict=True):
        for j in range(width):
            offsets[j] += count * low[j]
            steps[j] = reduce(_common_step, (v[j] - low[j] for v in law), steps[j])
    steps = [step or ONE for step in steps]
    factors, spans, sparse, bits = [], [1] * width, 1, 0
    for (law, count), low in zip(laws, lows, strict=True):
        scale = reduce(fmpz.lcm, (weight.q for weight in law.values()))
        terms = {
            tuple(int((v[j] - low[j]) / steps[j]) for j in range(width)): (weight * scale).p
            for v, weight in law.items()
        }
        spans = [spans[j] + count * max(powers[j] for powers in terms) for j in range(width)]
        sparse *= multisets(count, len(terms), evaluator.work)
        bits += count * (scale - 1).bit_length()
        factors.append((terms, count))
    effort = sum(len(terms) for terms, _ in factors) * (1 + bits // 2048)
    cost = min(sparse, prod(spans)) * (1 + width + effort // 16 + bits // 1024)
    if cost > evaluator.work or max(spans).bit_length() > 1024:
        return None
    ring = fmpz_mpoly_ctx.get(("x", width), "lex")
    polynomial = ring.constant(1)
    for terms, count in factors:
        polynomial *= ring.from_dict(terms) ** count
    evaluator.spend(len(polynomial) * (1 + width + effort // 16 + bits // 1024))
    return [
        (fmpq(weight), tuple(offsets[j] + powers[j] * steps[j] for j in range(width)))
        for powers, weight in zip(polynomial.monoms(), polynomial.coeffs(), strict=True)
    ][::-1]


def _common_step(a: fmpq, b: fmpq) -> fmpq:
    return fmpq((a.p * b.q).gcd(b.p * a.q), a.q * b.q)


def _hull(first: Vector, last: Vector) -> tuple[Real, ...]:
    return tuple(a if a == b else arb(a).union(arb(b)) for a, b in zip(first, last, strict=True))


def stretches(
    evaluator: Evaluator,
    event: Term,
    scope: Scope,
    found: Statistics,
    last: int,
    sums_at: Callable[[int], Vector],
) -> Iterator[tuple[int, int]]:
    """The runs of k in 0..last at which the event holds. Each sum must be monotone in k.

    An event that is decided on balls around the sums of a whole run is decided at each of them.
    """
    pending, run = [(0, last)], None
    while pending:
        low, high = pending.pop()
        if low == high:
            summarize(scope[0], found, sums_at(low))
            holds = evaluator.decided(event, scope)
        else:
            summarize(scope[0], found, _hull(sums_at(low), sums_at(high)))
            truth = evaluator.truth_on_balls(event, scope)
            if truth not in (Truth.TRUE, Truth.FALSE):
                middle = (low + high) // 2
                pending += [(middle + 1, high), (low, middle)]
                continue
            holds = truth is Truth.TRUE
        if holds:
            run = (run[0] if run else low), high
        elif run:
            yield run
            run = None
    if run:
        yield run


def binomial_average(
    evaluator: Evaluator,
    op: str,
    body: Term,
    scope: Scope,
    found: Statistics,
    groups: list[Summands],
) -> Real | None:
    """P or E of a term about many identical summands that take two values."""
    law = groups[0].merged() if len(groups) == 1 else None
    if law is None or len(law) != 2:
        return None
    (failure, _), (success, p) = law.items()
    n = groups[0].count
    is_short = n * (p.q - 1).bit_length() <= _EXACT_BINOMIAL_BITS // len(found)
    if n <= _EXACT_MEAN_TRIALS if op == "E" else is_short:
        return None

    def sums_at(k: int) -> Vector:
        evaluator.spend(1 + n.bit_length() // 64)
        return tuple((n - k) * a + k * b for a, b in zip(failure, success, strict=True))

    def enclosure(low: int, high: int) -> Real:
        summarize(scope[0], found, _hull(sums_at(low), sums_at(high)))
        with evaluator.using_balls(low < high):
            return evaluator.real(body, scope)

    if op == "E":
        return binomial.mean(n, p, enclosure, evaluator.spend)
    runs = list(stretches(evaluator, body, scope, found, n, sums_at))
    return evaluator.total(binomial.between(n, p, *run, evaluator.spend) for run in runs)


def is_affine(term: Term, outcome: int) -> bool:
    """Whether `term` is a linear function of its sums, plus a constant."""
    random = [arg for arg in term.args if outcome in loose(arg)]
    if outcome not in loose(term) or is_sum(term, outcome):
        return True
    linear = (
        term.op in ("add", "neg")
        or (term.op == "mul" and len(random) == 1)
        or (term.op == "div" and outcome not in loose(term.args[1]))
    )
    return linear and all(is_affine(arg, outcome) for arg in random)


def factorized(evaluator: Evaluator, op: str, body: Term, scope: Scope) -> Real | None:
    """E or Var of an affine term, E of its exponential, and E of a product, index by index."""
    is_product = op == "E" and is_sum(body, 0, "prod")
    is_exponential = op == "E" and body.op == "exp"
    form = body.args[0] if is_exponential else body
    # The width of a ball would be counted once for each index.
    is_wide = evaluator.on_balls and any(isinstance(v, arb) for v in values_read(body, scope))
    if is_wide or not (is_product or is_affine(form, 0)):
        return None
    found = statistics(
        evaluator, form, scope, 0, lambda t, o: is_sum(t, o) or (t is form and is_product)
    )
    groups = summands(evaluator, found, scope[0]) if found else None
    if not found or groups is None:
        return None

    def value(sums: tuple[Real, ...]) -> Real:
        summarize(scope[0], found, sums)
        return evaluator.real(form, scope)

    exp = numbers.exp
    constant = value((ZERO,) * len(found))
    factors: list[Real] = [exp(constant)] if is_exponential else []
    terms: list[Real] = [constant] if op == "E" else []
    for group in groups:
        law = [(weight, value(sums) - constant) for weight, sums in group.law]
        if is_exponential or is_product:
            mean = moment(evaluator, "E", [(w, exp(v)) for w, v in law] if is_exponential else law)
            factors.append(numbers.power(mean, fmpq(group.count)))
        else:
            terms.append(numbers.multiply(fmpq(group.count), moment(evaluator, op, law)))
    return evaluator.product(factors) if is_exponential or is_product else evaluator.total(terms)


def moment(evaluator: Evaluator, op: str, law: list[tuple[fmpq, Real]]) -> Real:
    """The variance for Var and else the mean, from weights up to a common factor."""
    mass = evaluator.total(weight for weight, _ in law)
    mean = evaluator.total(numbers.multiply(weight, value) for weight, value in law) / mass
    if op != "Var":
        return mean
    return moment(evaluator, "E", [(w, numbers.multiply(v - mean, v - mean)) for w, v in law])
