"""The chapter's statements, judged exactly on what the SVM returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import isqrt
from random import Random

from flint import fmpq_mat

from theorems import library, numbers
from theorems.evaluation.judgement import Status, judge
from theorems.evaluation.world import Point, Rule, Sample, Value, World
from theorems.library.bounds import chance
from theorems.library.experiments import Trial
from theorems.library.svm_consistency.solutions import (
    Example,
    FiniteLaw,
    Solution,
    Space,
    Vector,
    every_solution,
    gaussian_cube,
    linear_space,
    population_solution,
    sample_solution,
)
from theorems.library.variants import Variant
from theorems.library.worlds import family, pair, table, vectors, world
from theorems.terms.statement import Statement

LARGEST_GAP = Fraction(1, 10**6)
_SEGMENT, _SQUARE = gaussian_cube(1), gaussian_cube(2)
# These runs fit the SVM on every sample of a law, so they stop after a few laws.
_LAWS = 8


@cache
def _statement(block: str, *edits: tuple[str, str]) -> Statement:
    entry = library.get(block)
    statement, text = entry.main.statement, entry.texts[block]
    for old, new in edits:
        edited = Variant(old, new, "").of(block, {block: text})
        statement, text = edited.statement, edited.text
    return statement


def _trial(statement: Statement, case: World, gap: Fraction, /, **shown: object) -> Trial:
    """A case is built to meet the hypotheses, so one that leaves them fails too."""
    judged = judge(statement, case)
    holds = judged.status in (Status.HOLDS, Status.AGREES) and 0 <= gap <= LARGEST_GAP
    return Trial(holds, {**shown, "gap": float(gap), "status": judged.status}, judged.informative)


def _space(random: Random) -> Space:
    plane = list(product(range(-1, 3), repeat=2))
    return random.choice((_SQUARE, linear_space(random.sample(plane, 4))))


def _law(random: Random, atoms: int) -> dict[Example, Fraction]:
    chosen = random.sample(list(product(range(4), (-1, 1))), atoms)
    counts = {atom: random.randint(1, 6) for atom in chosen}
    return {atom: Fraction(count, sum(counts.values())) for atom, count in counts.items()}


def _features(space: Space) -> dict[str, Value]:
    return vectors(Phi=dict(enumerate(space.features)))


def _least_hinge_risk(weights: FiniteLaw) -> Fraction:
    noise = (min(p, weights.get((x, -y), Fraction(0))) for (x, y), p in weights.items())
    return sum(noise, Fraction(0))


def sample_norms(random: Random, edit: tuple[str, str] | None = None) -> Iterator[Trial]:
    """No finite world confirms a hypothesis on every vector: the duality gap stands for it."""
    edits = [("Jn(g) <= Jn(v) + gap for v", ""), *([edit] if edit else [])]
    statement = _statement("svm-norm-bound/approximate", *edits)
    while True:
        space, lam = _space(random), Fraction(1, 2 ** random.randint(0, 6))
        sample = random.choices(list(_law(random, 4)), k=random.randint(2, 12))
        if random.randrange(4) == 0:
            # Two opposite examples, as far from 0 as attains the bound.
            far = random.randint(1, 3)
            space, sample = linear_space([(far,), (-far,)]), [(0, 1), (1, -1)]
            lam = Fraction(far**2, 2)
        found = sample_solution(space, sample, lam)
        x, y = (table(dict(enumerate(column, 1))) for column in zip(*sample, strict=True))
        values = _features(space) | vectors(g=found.g)
        case = world(**values, x=x, y=y, n=len(sample), lam=lam, gap=found.gap)
        yield _trial(statement, case, found.gap, points=space.points, sample=sample, lam=lam)


def population_norms(random: Random) -> Iterator[Trial]:
    statement = _statement("svm-norm-bound/population", ("J(g) <= J(v) + gap for v", ""))
    while True:
        space, weights = _space(random), _law(random, random.randint(1, 5))
        lam = Fraction(1, 2 ** random.randint(0, 6))
        found = population_solution(space, weights, lam)
        values = _features(space) | vectors(g=found.g)
        case = world(pair(weights), **values, lam=lam, gap=found.gap)
        yield _trial(statement, case, found.gap, points=space.points, law=weights, lam=lam)


def _interpolant(space: Space, values: list[int]) -> Vector:
    features = fmpq_mat([list(map(numbers.rational, row)) for row in space.features])
    return tuple(map(numbers.fraction, features.solve(fmpq_mat(len(values), 1, values)).entries()))


def vanishing_penalties(random: Random) -> Iterator[Trial]:
    statement = _statement("regularization-vanishes/interpolant")
    while True:
        weights, lam = _law(random, random.randint(2, 8)), Fraction(1, 4 ** random.randint(1, 6))
        found = population_solution(_SQUARE, weights, lam)
        rule = [1 if weights.get((x, 1), 0) >= weights.get((x, -1), 0) else -1 for x in range(4)]
        values = _features(_SQUARE) | vectors(g=found.g, u=_interpolant(_SQUARE, rule))
        case = world(pair(weights), **values, lam=lam, gap=found.gap)
        yield _trial(statement, case, found.gap, law=weights, lam=lam)


@dataclass(frozen=True)
class _Learner:
    """The SVM as a function of the sample."""

    space: Space
    weights: FiniteLaw
    n: int
    lam: Fraction
    solutions: Mapping[tuple[Example, ...], Solution]

    @classmethod
    def fitted(cls, space: Space, weights: FiniteLaw, n: int, lam: Fraction) -> "_Learner":
        return cls(space, weights, n, lam, every_solution(space, weights, n, lam))

    @property
    def gap(self) -> Fraction:
        return max(found.gap for found in self.solutions.values())

    @property
    def scores(self) -> list[Vector]:
        return [self.space.scores(found.g) for found in self.solutions.values()]

    def trial(self, statement: Statement, **values: int | Value) -> Trial:
        rows = {sample: row for row, sample in enumerate(self.solutions)}

        def pick(sources: tuple[Point, ...]) -> int:
            return rows[tuple(sorted((int(x), int(y)) for x, y in zip(*sources, strict=True)))]

        outputs = vectors(w={row: self.solutions[sample].g for sample, row in rows.items()})
        learner = {"F": family(*self.scores), "h": Rule(pick, "the SVM"), **outputs}
        settings = {"n": Fraction(self.n), "lam": self.lam, "gap": self.gap}
        sample = Sample(("X", "Y"), pair(self.weights).law)
        case = world(sample, **(_features(self.space) | learner | settings | values))
        shown = {k: v for k, v in (settings | values).items() if isinstance(v, Fraction)}
        return _trial(statement, case, self.gap, law=self.weights, **shown)


def _two_inputs(p: Fraction) -> dict[Example, Fraction]:
    return {(0, 1): 1 - p, (1, -1): p}


def _distance(u: Vector, v: Vector) -> Fraction:
    return max(abs(a - b) for a, b in zip(u, v, strict=True))


def deviations(random: Random) -> Iterator[Trial]:
    """Only a sample of the rare example deviates enough to bring the bound below 1."""
    for _ in range(_LAWS // 2):
        weights = _two_inputs(Fraction(1, random.randint(8, 20)))
        learner = _Learner.fitted(_SEGMENT, weights, random.randint(24, 36), Fraction(1, 2))
        eps = Fraction(random.randint(130, 138), 100)
        centers: list[Vector] = []
        for scores in learner.scores:
            if all(_distance(scores, center) > eps / 3 for center in centers):
                centers.append(scores)
        c = table({(j, x): s for j, row in enumerate(centers, 1) for x, s in enumerate(row)})
        # The norm's bound is attained, so the ball must allow for the solver's gap.
        lam = learner.lam * (1 - Fraction(1, 250))
        statement = _statement("svm-deviation/ball")
        yield learner.trial(statement, c=c, N=len(centers), eps=eps, kappa=1, lam=lam)


def _rivals(random: Random) -> Iterator[tuple[_Learner, dict[str, Value], Fraction]]:
    """The SVM, the population SVM u, and the least eps for which u is within eps/3."""
    for turn in range(_LAWS):
        lam = Fraction(1, 2 ** random.randint(4, 6))
        space, weights, n = _space(random), _law(random, 3), random.randint(2, 4)
        if turn % 2:
            # A short sample of noisy labels sometimes points the wrong way.
            noise = Fraction(1, random.randint(6, 12))
            space, weights, n = _SQUARE, {(0, 1): 1 - noise, (0, -1): noise}, random.randint(3, 9)
        u = population_solution(space, weights, lam).g
        slack = space.objective(u, weights, lam) - _least_hinge_risk(weights)
        yield _Learner.fitted(space, weights, n, lam), vectors(u=u), 3 * slack


def oracle_chains(random: Random) -> Iterator[Trial]:
    for learner, rival, least in _rivals(random):
        best, d = _least_hinge_risk(learner.weights), max(least, Fraction(3, 4))
        yield learner.trial(_statement("svm-oracle-chain"), **rival, Astar=best, d=d)


def excess_tails(random: Random) -> Iterator[Trial]:
    for learner, rival, least in _rivals(random):
        eps = max(least, Fraction(13, 20))
        yield learner.trial(_statement("svm-excess-tail"), **rival, eps=eps)


def missed_bayes_risks(random: Random, lam: int | None = None) -> Iterator[Trial]:
    """The labels have no noise, so the Bayes risk is missed when either sign is wrong."""
    n = 64
    penalty = Fraction(lam) if lam else Fraction(1, isqrt(n))
    solutions = every_solution(_SEGMENT, _two_inputs(Fraction(1, 2)), n, penalty)
    scores = {sample.count((1, -1)): _SEGMENT.scores(s.g) for sample, s in solutions.items()}
    missed = [k for k, (first, second) in scores.items() if first < 0 or second >= 0]
    for p in random.sample([Fraction(k, 20) for k in range(6, 15)], _LAWS):
        miss = chance(missed, n, p)
        yield Trial(miss < Fraction(1, 10), {"law": _two_inputs(p), "missed": float(miss)})
