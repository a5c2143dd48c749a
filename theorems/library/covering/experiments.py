"""The dimensions of small classes against what is said of them, and Pollard's long tails."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, product
from math import ceil, floor
from random import Random

from algorithms.capacity.covers import covering_bracket, mean_distance
from algorithms.capacity.halfspaces import separating_halfspace
from algorithms.tables import Table
from theorems.library.bounds import bound_of, chance, claim_with, is_true, tail_trial
from theorems.library.contract import Check
from theorems.library.experiments import Trial
from theorems.terms.binding import transform
from theorems.terms.term import Symbol

_TOP = 6  # a random class has its values in 0.._TOP
_LP_TOLERANCE = Fraction(1, 1000)


def _class(random: Random, most: int) -> list[list[int]]:
    """Up to `most` functions. Those of one class in three are ordered, so its dimension is low."""
    n, size = random.randint(1, 4), random.randint(2, most)
    columns = [random.choices(range(_TOP + 1), k=size) for _ in range(n)]
    if random.randrange(3) == 0:
        columns = [sorted(column) for column in columns]
    return [list(row) for row in zip(*columns, strict=True)]


def _covered(random: Random, size: int, one_in: int) -> Iterator[tuple[Table, Fraction, int]]:
    """Classes of distinct functions, each with a radius and an upper bound on its covering number.

    The bounds exceed the size of most small classes, so some are long chains, at a wide radius.
    """
    for turn in count():
        rows: Table
        if turn % one_in:
            rows = list(dict.fromkeys(map(tuple, _class(random, random.choice((6, 40))))))
            eps = Fraction(random.randint(1, 4 * _TOP), random.choice((4, 32)))
        else:
            chain = sorted(random.sample(range(1000 * _TOP), size))
            rows, eps = (
                [[Fraction(x, 1000)] for x in chain],
                _TOP - Fraction(random.randrange(9), 32),
            )
        yield rows, eps, covering_bracket(rows, eps)[1]


def _bounded(bound: str, rows: Table, balls: int, **values: int | Fraction) -> Trial:
    """A class cannot break a bound that its own size meets."""
    claim = claim_with("covering/dimensions.thm", bound)
    holds, is_idle = (is_true(claim, N=size, B=_TOP, **values) for size in (balls, len(rows)))
    return Trial(holds, {"F": rows, "N": balls, **values}, not is_idle)


def covers_by_pdim(random: Random, check: Check, less: int = 0) -> Iterator[Trial]:
    for rows, eps, balls in _covered(random, 40, 4):
        d = max(0, check.call(rows) - less)
        yield _bounded("within_pdim_bound(N, B, eps, d)", rows, balls, eps=eps, d=d)


def covers_by_fat(random: Random, check: Check) -> Iterator[Trial]:
    bound = "within_fat_bound(N, B, eps, d, n)"
    for rows, eps, balls in _covered(random, 800, 4):
        if d := check.call(rows, eps / 4):
            yield _bounded(bound, rows, balls, eps=eps, d=d, n=len(rows[0]))


def monotone_shattering(_: Random, check: Check) -> Iterator[Trial]:
    """Point i takes one of two values, both between those of its neighbors."""
    for n in range(1, 9):
        rows = [
            [Fraction(2 * i + bit, 2 * n) for i, bit in enumerate(bits)]
            for bits in product((0, 1), repeat=n)
        ]
        are_members = all(f == sorted(f) and f[0] >= 0 and f[-1] <= 1 for f in rows)
        yield Trial(are_members and check.call(rows) == n, {"n": n})


def staircases(random: Random, monotone: bool = True) -> Iterator[Trial]:
    """On each of m runs of points, take the first value, rounded down to a multiple of 1/m.

    There are binomial(2m, m) nondecreasing choices of m such values.
    """
    while True:
        n, m = random.randint(1, 200), random.randint(3, 12)
        levels = [Fraction(random.randint(0, 100), 100) for _ in range(random.randint(1, 20))]
        f = random.choices(levels, k=n)
        f, run = sorted(f) if monotone else f, -(-n // m)
        steps = [Fraction(int(m * value), m) for value in f[::run]]
        gap = mean_distance(f, [steps[i // run] for i in range(n)])
        yield Trial(len(steps) <= m and gap <= Fraction(2, m), {"n": n, "m": m, "distance": gap})


def translations(random: Random, check: Check, shared: bool = True) -> Iterator[Trial]:
    while True:
        rows = _class(random, 30)
        shifts = [[random.randint(-9, 9) for _ in f] for f in rows]
        shifts = shifts[:1] * len(rows) if shared else shifts
        moved = [list(map(sum, zip(*pair, strict=True))) for pair in zip(rows, shifts, strict=True)]
        before, after = check.call(rows), check.call(moved)
        yield Trial(before == after, {"F": rows, "h + F": moved}, any(shifts[0]))


def compositions(random: Random, check: Check, monotone: bool = True) -> Iterator[Trial]:
    while True:
        rows, h = _class(random, 30), random.choices(range(-9, 10), k=_TOP + 1)
        h = sorted(h) if monotone else h
        before, after = check.call(rows), check.call([[h[v] for v in f] for f in rows])
        yield Trial(after <= before, {"F": rows, "h": h}, before < _most_possible(rows))


def linear_models(random: Random, check: Check, less: int = 0) -> Iterator[Trial]:
    while True:
        k = random.randint(1, 3)
        features = _vectors(random, k + random.randint(1, 2), k)
        rows = [
            [sum(a * b for a, b in zip(w, x, strict=True)) for x in features]
            for w in _vectors(random, 24, k)
        ]
        holds = check.call(rows) <= k - less
        yield Trial(holds, {"features": features, "G": rows}, k < _most_possible(rows))


def whole_spaces(random: Random) -> Iterator[Trial]:
    """<w, phi(x)> >= t is a half-space through 0 in (w, s), where s > 0 multiplies t."""
    while True:
        k = random.randint(1, 3)
        points = _vectors(random, k + 1, k + 1)  # the features of a point, and minus its level
        normals = [*points, [*[0] * k, -1]]
        patterns = product((0, 1), repeat=k + 1)
        missed = any(separating_halfspace(normals, (*u, 0), affine=False) is None for u in patterns)
        yield Trial(missed, {"features and minus the level": points})


def _vectors(random: Random, count: int, length: int) -> list[list[int]]:
    return [[random.randint(-3, 3) for _ in range(length)] for _ in range(count)]


def _most_possible(rows: Sequence[Sequence[int]]) -> int:
    """To shatter d points takes d points and 2^d distinct functions."""
    return min(len(rows[0]), len(set(map(tuple, rows))).bit_length() - 1)


def long_tails(random: Random, check: Check, id: str) -> Iterator[Trial]:
    """Pollard's bound is below 1 only once n eps^2 > 266, too long a sample for the evaluator.

    The class is {z, 1 - z} for a coin z. Its two vectors are at distance 1 on every sample.
    """
    bound = transform(bound_of(id), lambda part, _: Symbol("N")() if part.op == "E" else None)
    for _ in range(40):
        n, p = random.randint(400, 900), Fraction(1, random.choice((10, 20, 100)))
        eps = Fraction(random.randint(80, 89), 100)
        far = [*range(ceil(n * (p - eps))), *range(floor(n * (p + eps)) + 1, n + 1)]
        balls = check.call([(0, 1), (1, 0)], eps / 8)
        yield tail_trial(chance(far, n, p), bound, p, n=n, eps=eps, B=1, N=balls)


def fitted_envelopes(random: Random, check: Check) -> Iterator[Trial]:
    """The targets are out of reach, so the fit is on the edge of its ball. Then y is -beta."""
    from theorems.library.learning_algorithms.fitting import takes  # It imports scikit-learn.

    if not takes(check.implementation, p=1, beta=1):
        check.note("the envelope", "it does not take p and beta")
        return
    for _ in range(12):
        p, beta, size = random.choice((1, 2, 3)), random.choice((0.5, 1, 2)), random.randint(1, 3)
        direction = random.choices((-1.0, 1.0), k=size)
        points = [[random.choice((0.25, 0.5)) * x for x in direction] for _ in range(4)]
        fit = check.implementation(p=p, beta=beta).fit(points, [beta] * len(points))
        weights = [Fraction(w) for w in fit.coef_]
        u = sum(w * Fraction(x) for w, x in zip(weights, direction, strict=True))
        loss = abs(u + Fraction(beta)) ** p
        # The best weights put u at beta, where the bound is attained.
        holds = abs(loss / Fraction(2 * beta) ** p - 1) <= _LP_TOLERANCE
        yield Trial(holds, {"p": p, "beta": beta, "points": points, "w": list(fit.coef_)})
